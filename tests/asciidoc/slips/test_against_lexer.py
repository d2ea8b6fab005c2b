"""A printed line is said to be a misplaced block only if the lexer takes it for that block."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docweir.formats.asciidoc import lines
from docweir.formats.asciidoc.slips.block_syntax import _KINDS

LEXED_AS = {
    "continuation": [lines.CONTINUATION],
    "heading": [lines.HEADING],
    "title": [lines.TITLE],
    "entry": [lines.ENTRY],
    "attributes": [lines.ATTRIBUTES],
    "delimiter": [lines.DELIMITER, lines.BREAK],
    "macro": [lines.MACRO],
}
PRINTABLE = st.characters(min_codepoint=32, max_codepoint=126)


def lexed(data, kind):
    string = data.draw(st.from_regex(_KINDS[kind].trigger, fullmatch=True, alphabet=PRINTABLE))
    return lines.lines_of("a.adoc", [string], [0])[0]


@pytest.mark.parametrize("kind", LEXED_AS)
@given(data=st.data())
@settings(max_examples=40, deadline=None, derandomize=True)
def test_the_start_of_a_block_is_one_for_the_lexer(kind, data):
    assert lexed(data, kind).kind in LEXED_AS[kind]


@given(data=st.data())
@settings(max_examples=40, deadline=None, derandomize=True)
def test_a_list_item_is_one_for_the_lexer(data):
    assert lexed(data, "list").list_type
