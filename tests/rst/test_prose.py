"""The prose of each construct: its text, its kind and its exact place."""

import pytest

# In each page, "needle" is prose of this kind.
CONSTRUCTS = [
    ("paragraph", "Some\ttabbed  café\nand a\tneedle."),
    ("paragraph", "\tQuoted with a tab: needle"),
    ("paragraph", "**Bold** ``code`` \\*escaped\\ s :ref:`link <x>` *a\nneedle*"),
    ("paragraph", "See `the\nneedle <https://example.org>`_."),
    ("paragraph", "Press :guilabel:`needle`."),
    ("paragraph", "| A line\n|    with a needle"),
    ("paragraph", "Text.\n\n   Quoted.\n\n   -- The needle"),
    ("paragraph", "Like a needle::\n\n   code"),
    ("paragraph", "* One\n\n  Two needle"),
    ("paragraph", "Term\n\tA needle"),
    ("paragraph", "Text.\n\n:Field: A\n   needle"),
    ("paragraph", "-v, --verbose  A needle"),
    ("paragraph", ".. [1] A needle"),
    ("paragraph", ".. note:: A needle\n   here"),
    ("paragraph", ".. warning::\n\t:class: big\n\n\tA\tneedle"),
    ("paragraph", ".. versionadded:: 2.0 A needle"),
    ("paragraph", ".. deprecated:: 2.0\n   A needle"),
    ("paragraph", ".. glossary::\n\n   pool\n      A needle"),
    ("paragraph", ".. figure:: a.png\n\n   Caption\n\n   A needle"),
    ("paragraph", ".. c:function:: int f(int *x)\n\n   :param x: A needle"),
    ("paragraph", ".. autoclass:: Shape\n   :members:\n\n   needle"),
    ("paragraph", ".. tab-set::\n\n   .. tab-item:: One\n\n      needle"),
    ("paragraph", ".. own-box::\n\n   This holds a needle."),
    ("paragraph", ".. own-box::\n\n   ``x`` holds a needle."),
    ("paragraph", ".. only:: html\n\n   needle"),
    ("heading", "A café needle\n============="),
    ("heading", "============\n  A needle\n============"),
    ("item", "*\tA needle"),
    ("item", "9. One\n10. A needle"),
    ("item", "- - Inner needle"),
    ("term", "A needle\n   Meaning."),
    ("term", ".. glossary::\n\n   one\n   needle\n      Meaning."),
    ("caption", ".. admonition:: A needle\n\n   Text."),
    ("caption", ".. sidebar:: Title\n   :subtitle: A needle\n\n   Text."),
    ("caption", ".. rubric:: A needle"),
    ("caption", ".. figure:: a.png\n\n   A needle"),
    ("caption", ".. code-block::\n   :caption: A needle\n\n   code"),
    ("caption", ".. list-table:: A needle\n\n   * - One"),
    ("caption", ".. toctree::\n   :caption: A needle"),
    ("caption", ".. toctree::\n\n   A needle <other>"),
    ("alt", ".. image:: a.png\n   :alt: A\n      needle"),
    ("cell", "+------+----------+\n| 日本 | é needle |\n+------+----------+"),
    ("cell", "+---+--------+\n| e\u0301 | A      |\n| b | needle |\n+---+--------+"),
    ("cell", "====  ===\n日本  A long needle\n====  ==="),
    ("header", "===  ======\none  needle\n===  ======\na    b\n===  ======"),
    ("header", ".. list-table::\n   :header-rows: 1\n\n   * - A needle\n   * - Two"),
    ("cell", '.. csv-table::\n\n   one, two\n   "say ""é""", "a\n   b, needle"'),
    ("cell", ".. csv-table::\n   :delim: ;\n   :escape: \\\n\n   a\\;b; a\\;needle"),
    ("header", '.. csv-table::\n   :header: "One", "A needle"\n\n   a, b'),
]
NOT_PROSE = [
    "``needle``",
    ":file:`needle` and :py:func:`needle` and :own:`needle`",
    ":ref:`needle` and :doc:`title <needle>`",
    "https://example.org/needle and `text <https://example.org/needle>`_",
    ".. needle in a comment",
    ".. _needle:",
    "::\n\n   needle",
    ">>> needle",
    ".. code-block:: c\n\n   needle",
    ".. parsed-literal::\n\n   *needle*",
    ".. math:: needle",
    ".. raw:: html\n\n   needle",
    ".. index:: needle",
    ".. function:: needle(x)",
    ".. mermaid::\n\n   This is a needle.",
    ".. own-diagram::\n\n   needle -> thread;",
    ".. only:: absent\n\n   needle",
]


@pytest.mark.parametrize(("kind", "text"), CONSTRUCTS)
def test_prose_has_its_kind_and_its_place(read, kind, text):
    result = read("Start.\n\n" + text)
    before = text[: text.index("needle")].split("\n")
    assert result.prose("needle").kind == kind
    assert result.place("needle") == ("index.rst", len(before) + 2, len(before[-1]) + 1)


@pytest.mark.parametrize("text", NOT_PROSE)
def test_code_targets_and_comments_are_not_prose(read, text):
    for prose in read(text).reading.prose:
        shown = prose.text.string
        for kind, start, end in prose.marks:
            if kind == "code":
                shown = shown[:start] + " " * (end - start) + shown[end:]
        assert "needle" not in shown


def test_inline_markup_leaves_its_text_and_a_mark(read):
    result = read("**One** *two* ``three`` `four <https://example.org>`_ H\\ :sub:`2`\\ O \\*five")
    assert result.texts == ["One two three four H2O *five"]
    assert result.marks("One") == [
        ("strong", "One"),
        ("emphasis", "two"),
        ("code", "three"),
        ("link", "four"),
    ]


def test_the_default_role_decides_what_single_backticks_hold(read):
    assert read("`one`").marks("one") == [("emphasis", "one")]
    assert read("`one`", default_role="py:obj").marks("one") == [("code", "one")]
    assert read(".. default-role:: code\n\n`one`").marks("one") == [("code", "one")]


def test_prose_knows_what_it_leads_into_and_what_holds_it(read):
    result = read("""
        List:

        * Sample::

            code

        .. note::

           Indented list:

             #. Item

        .. versionchanged:: 2.0 Old
        """)
    assert [(p.text.string, p.before, p.within) for p in result.reading.prose] == [
        ("List:", "list", ()),
        ("Sample:", "sample", ("list",)),
        ("Indented list:", "list", ("admonition",)),
        ("Item", None, ("admonition", "quote", "list")),
        ("Old", None, ("history",)),
    ]


def test_headings_have_levels_by_their_underlines(read):
    result = read("""
        One
        ===

        Two
        ~~~

        .. class:: Shape

           Inner
           =====

        Again
        =====
        """)
    assert [prose.level for prose in result.reading.prose] == [1, 2, 3, 1]
    assert result.reading.title == "One"


def test_a_fix_in_a_title_repairs_its_lines(read):
    result = read("==========\nUse e.g. x\n==========\n")
    assert result.replaced("e.g.", "such as") == "=============\nUse such as x\n=============\n"


def test_ids_are_those_of_sphinx(read):
    result = read("""
        .. _First Label:

        Café & more
        ===========

        Café & more
        ===========

        .. module:: shapes
        .. function:: area(x)
        .. program:: tool
        .. option:: -v
        """)
    assert result.anchors("label") == {"first label": "Café & more"}
    assert list(result.anchors("fragment")) == [
        "first-label",
        "cafe-more",
        "id1",
        "module-shapes",
        "shapes.area",
        "cmdoption-tool-v",
    ]
