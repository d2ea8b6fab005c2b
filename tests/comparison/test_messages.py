"""The comparison knows each text by the message that Sphinx extracts for it."""

from babel.messages.pofile import read_po

from docweir.comparison.nodes import as_message, message_of

PAGES = {
    "index.rst": """\
About |product| *now*
=====================

.. toctree::
   :caption: The parts

   book
   notes

See :ref:`the steps <steps>`, and
run ``this``::

   code

- An **item**

A term
   Its `meaning <https://a.example>`_.

.. figure:: a.png
   :alt: A *flow*

   The *caption*

.. list-table:: Some *cells*

   * - One ``cell``

.. admonition:: Take *care*

   Inside.
""",
    "notes.md": """\
# Notes on `it`

See [the book](book.adoc), and
*more*.

> A quoted
> **line**.

| A *head* |
|---|
| A `cell` |

- An _item_
""",
    "book.adoc": """\
= The {product} book

[#steps]
== Steps *now*

See <<steps>>, and
`more`.footnote:[A note.]

.A *title*
* An item

A term:: Its meaning

|===
|A _cell_
|===

image::a.png[A flow]
""",
}


def test_every_extracted_message_is_that_of_a_block(project):
    settings = 'markdown = true\n[attributes]\nproduct = "Acme"\n'
    project.write({**PAGES, "a.png": "1", "docweir.toml": settings})
    run = project.run("build", "--format", "gettext")
    assert run.returncode == 0, run.stdout + run.stderr
    opened = project.open()
    for page in opened.all_pages:
        with next(project.root.rglob(f"{page.name}.pot")).open("rb") as stream:
            extracted = {as_message(entry.id) for entry in read_po(stream) if entry.id}
        blocks = opened.read(page, opened.settings.variants["default"]).blocks
        assert len(extracted) > 5
        assert extracted - set(map(message_of, blocks)) == set()
