"""The outline and the parser must agree on which directives count, and on where code is."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from asciidoc_support import Book
from docweir.formats.asciidoc.outline import outline

PROBE = "ifndef::never[]\nendif::[]"
PIECES = [
    *["", "", "", PROBE, PROBE, PROBE, "Text", "Install", "// Note", ".Title", "== Title"],
    *["----", "-------", "====", "--", "////", "////", "....", "```", "|===", "++++"],
    *["[source]", "[NOTE]", "[discrete]", "[#id]", "[comment]\n--", "* Item", "+"],
]


@given(st.lists(st.sampled_from(PIECES), max_size=12))
@example(["Install", "-------", "", "////", PROBE, "////"])
@example(["====", "////", PROBE, "////", "===="])
@example(["* Item", "+", "////", PROBE, "////"])
@example(["[source]", "Text", "----", "", "////", PROBE, "////"])
@settings(max_examples=400, deadline=None, derandomize=True)
def test_the_outline_has_the_conditionals_that_the_parser_takes(tmp_path_factory, pieces):
    book = Book(tmp_path_factory.getbasetemp(), "\n".join(["First.", "", *pieces, ""]))
    branches = outline(book.sources.read("main.adoc")).branches
    assert {branch.directive for branch in branches} == book.read(recover=False).shown
