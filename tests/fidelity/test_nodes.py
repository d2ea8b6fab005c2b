"""Each construct becomes the standard docutils node, where there is one."""

import pytest
from docutils import nodes

from asciidoc_support import Book
from docweir.sphinxext.adoc.blocks import BookConverter
from docweir.sphinxext.adoc.conversion import Conversion

NODES = {
    "== a": nodes.section,
    "* a": nodes.bullet_list,
    ". a": nodes.enumerated_list,
    "a:: b": nodes.definition_list,
    "NOTE: a": nodes.note,
    "WARNING: a": nodes.warning,
    "----\na\n----": nodes.literal_block,
    "____\na\n____": nodes.block_quote,
    "****\na\n****": nodes.sidebar,
    "|===\n|a\n|===": nodes.table,
    "image::https://example.org/a.png[]": nodes.image,
    "[latexmath]\n++++\na\n++++": nodes.math_block,
    "[discrete]\n== a": nodes.rubric,
    "'''": nodes.transition,
    "*a*": nodes.strong,
    "_a_": nodes.emphasis,
    "`a`": nodes.literal,
    "a^b^": nodes.superscript,
    "https://example.org": nodes.reference,
    "a.footnote:[b]": nodes.footnote,
}


@pytest.mark.parametrize("text", NODES)
def test_node_and_its_source_line(tmp_path, text):
    book = Book(tmp_path, {"main.adoc": "= T\n\ninclude::a.adoc[]\n", "a.adoc": f"\n\n{text}\n"})
    top = BookConverter(Conversion(book.parse(), "main", book.sources)).book()
    node = top.next_node(NODES[text])
    while node.line is None:
        node = node.parent
    assert (node.source, node.line) == (str(tmp_path / "a.adoc"), 3 + text.startswith("["))
