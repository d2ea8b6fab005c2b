"""Blocks between two delimiters."""

from docweir.formats.asciidoc.blocks.containers import make_container
from docweir.formats.asciidoc.blocks.generated import note_block
from docweir.formats.asciidoc.blocks.metadata import skip_comment_block
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.blocks.tables.table import make_table
from docweir.formats.asciidoc.blocks.text_blocks import make_verbatim
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.delimiters import CONTAINERS, kind_of
from docweir.formats.asciidoc.lines import ATTRIBUTES, Line, trimmed
from docweir.formats.asciidoc.tree import Block


def read_delimited(parser: Parser, cursor: Cursor, meta: Metadata) -> Block | None:
    opener = cursor.lines[cursor.index]
    kind = kind_of(opener.string, meta.style)
    if kind == "comment":
        skip_comment_block(parser, cursor, opener, meta.start)
        return None
    cursor.index += 1
    lines, closer = cursor.read_until(opener.closer)
    if closer is None or closer.path != opener.path or (lines and lines[-1].kind == ATTRIBUTES):
        parser.doubtful.append(opener)
    note_block(parser, opener, kind, meta)
    if kind in CONTAINERS:
        return make_container(parser, kind, opener, lines, meta)
    # A repaired block has two delimiters made from one, and has lost its text.
    first, last = opener.place, closer.place if closer else None
    is_whole = last not in (None, first) and not parser.missing_includes.any_between(first, last)
    if kind == "table":
        return make_table(parser, opener, lines, meta, is_whole=is_whole)
    if opener.string[0] == "`":
        _take_fence_info(opener, meta)
    if not is_whole:
        parser.callouts.add((), code_is_missing=True)
    return make_verbatim(parser, kind, opener, lines, meta)


def _take_fence_info(opener: Line, meta: Metadata) -> None:
    language, has_more, _ = opener.string[3:].partition(",")
    meta.give("2", trimmed(opener.slice(3, 3 + len(language))))
    if has_more:
        meta.give("3", opener.slice(3 + len(language)))
