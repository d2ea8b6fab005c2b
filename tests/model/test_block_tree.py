"""Both readers give the same tree for the same page."""

import pytest

ASCIIDOC = """\
= Guide

Read https://example.org[the site].

[[steps]]
== Steps

. Run it:
+
[source,shell]
----
make
----
. Wait.

WARNING: It is slow.

=== Limits

|===
|Name |Value

|size |10
|===

== Pictures

image::a.png[A chart]
"""
RST = """\
Guide
=====

Read `the site <https://example.org>`__.

.. _steps:

Steps
-----

#. Run it:

   .. code-block:: shell

      make

#. Wait.

.. warning:: It is slow.

Limits
~~~~~~

==== =====
Name Value
==== =====
size 10
==== =====

Pictures
--------

.. image:: a.png
   :alt: A chart
"""
TREE = """\
page
 section 1
  heading: Guide
  paragraph: Read the site. -> https://example.org
  section 2
   anchor steps
   heading: Steps
   list numbers 1
    item arabic
     paragraph: Run it:
     code shell: make
    item arabic
     paragraph: Wait.
   admonition warning
    paragraph: It is slow.
   section 3
    heading: Limits
    table
     row header
      cell
       paragraph: Name
      cell 1
       paragraph: Value
     row
      cell
       paragraph: size
      cell 1
       paragraph: 10
  section 2
   heading: Pictures
   image a.png
    alt: A chart
"""


def read(project, name, text):
    opened = project.with_variants().write({name: text}).open()
    return opened.read(opened.as_page(name), opened.settings.variants["upstream"])


def drawn(block, depth=0):
    if block.kind == "anchor" and block.name.startswith("_"):  # Generated from a title.
        return ""
    line = " ".join(str(part) for part in (block.kind, block.name, block.number) if part)
    line += f": {block.string}" if block.text else ""
    line += "".join(f" -> {reference.target}" for reference in block.references)
    return f"{' ' * depth}{line}\n" + "".join(drawn(child, depth + 1) for child in block.children)


@pytest.mark.parametrize(
    ("name", "text"), [("a.adoc", ASCIIDOC), ("a.rst", RST)], ids=["adoc", "rst"]
)
def test_the_tree_has_every_block_in_place(project, name, text):
    reading = read(project, name, text)
    assert drawn(reading.tree) == TREE
    assert [block.prose for block in reading.tree.walk() if block.prose] == reading.prose
    assert [block.text for block in reading.tree.find("code")] == reading.code
    warning = next(reading.tree.find("admonition"))
    assert "warning" in text[warning.span.start : warning.span.end].lower()


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.adoc", "= T\n\n[lowerroman,start=4]\n. A\n. B\n"), ("a.rst", "(iv) A\n(v) B\n")],
    ids=["adoc", "rst"],
)
def test_a_list_knows_its_first_number(project, name, text):
    [steps] = read(project, name, text).tree.find("list")
    assert (steps.number, steps.children[0].name) == (4, "lowerroman")


def test_what_stands_in_a_line_is_a_child_of_its_paragraph(project):
    text = "= T\n\nSee [[here]]<<far>> image:i.png[An icon] now.footnote:[Or later.]\n"
    assert drawn(next(read(project, "a.adoc", text).tree.find("paragraph"))) == (
        "paragraph: See far image now. -> far\n"
        " anchor here\n"
        " image i.png\n"
        "  alt: An icon\n"
        " footnote\n"
        "  paragraph: Or later.\n"
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.adoc", "= T\n\n[cols=3]\n|===\n.2+|a 2+|b\n|c |d\n|===\n"),
        ("a.rst", "+---+-------+\n| a | b     |\n|   +---+---+\n|   | c | d |\n+---+---+---+\n"),
    ],
    ids=["adoc", "rst"],
)
def test_cells_know_their_columns_beside_spans(project, name, text):
    rows = read(project, name, text).tree.find("row")
    assert [[cell.number for cell in row.children] for row in rows] == [[0, 1], [1, 2]]
