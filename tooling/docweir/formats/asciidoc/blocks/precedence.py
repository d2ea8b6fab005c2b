"""Which rule reads the block at the cursor. The order here is the language's precedence."""

from functools import partial

from docweir.formats.asciidoc.blocks import paragraphs
from docweir.formats.asciidoc.blocks.delimited import read_delimited
from docweir.formats.asciidoc.blocks.headings import heading_at, read_discrete
from docweir.formats.asciidoc.blocks.lists import read_list
from docweir.formats.asciidoc.blocks.macros import read_break, read_macro
from docweir.formats.asciidoc.blocks.parser import BlockRule, Metadata
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.delimiters import DISCRETE, VERBATIM_STYLES
from docweir.formats.asciidoc.lines import BREAK, DELIMITER, MACRO, Line


def choose(cursor: Cursor, meta: Metadata) -> BlockRule:
    line = cursor.lines[cursor.index]
    if line.kind == DELIMITER:
        return read_delimited
    if meta.style in VERBATIM_STYLES:
        return paragraphs.read_verbatim
    if line.kind == BREAK and not meta.text_only:
        return read_break
    if line.kind == MACRO and not meta.text_only:
        return partial(read_macro, other=_by_text(line, cursor, meta))
    return _by_text(line, cursor, meta)


def _by_text(line: Line, cursor: Cursor, meta: Metadata) -> BlockRule:
    if line.list_type:
        return read_list
    if meta.style in DISCRETE and heading_at(cursor, meta.style):
        return read_discrete
    if meta.style in paragraphs.OTHER_STYLES:
        return paragraphs.read_styled
    return paragraphs.read_plain if meta.text_only else _by_first_characters(line, meta)


def _by_first_characters(line: Line, meta: Metadata) -> BlockRule:
    first = line.string[0]
    if first in " \t" and meta.style != "normal" and meta.after_item != "dlist":
        return paragraphs.read_indented
    if first in "NTIWC" and paragraphs.has_label(line):
        return paragraphs.read_labelled
    if first == ">" and line.string.startswith("> "):
        return paragraphs.read_markdown_quote
    return paragraphs.read_quoted if first == '"' else paragraphs.read_plain
