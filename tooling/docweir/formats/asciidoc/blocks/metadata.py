"""The lines before a block: its title, anchor and attribute lists, among comments and entries."""

from typing import TypeVar

from docweir.formats.asciidoc.blocks.entries import read_entry
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.subs import BASIC, NORMAL, REFTEXT
from docweir.formats.asciidoc.lines import (
    ATTRIBUTES,
    COMMENT,
    DELIMITER,
    TEXT,
    TITLE,
    Line,
    trimmed,
)
from docweir.formats.asciidoc.tree import Block

_B = TypeVar("_B", bound=Block)


def read_metadata(parser: Parser, cursor: Cursor, meta: Metadata) -> Line | None:
    """Fill `meta`, and return the block's first line, unread."""
    meta.start = cursor.index
    while (line := cursor.skip_blank()) is not None:
        kind = line.kind
        if kind == TEXT:
            break
        if kind == ATTRIBUTES:
            _read_attribute_line(parser, line, meta)
            meta.lines += (line,)
            cursor.index += 1
        elif kind == COMMENT:
            parser.pass_comment(line)
            cursor.index += 1
        elif meta.text_only:
            break
        elif kind == TITLE:
            meta.give("title", line.slice(1))
            meta.lines += (line,)
            cursor.index += 1
        elif line.entry:
            read_entry(parser, cursor, line, line.entry)
        elif kind == DELIMITER and line.string[0] == "/":
            skip_comment_block(parser, cursor, line)
        else:
            break
    if line is None and meta.lines:
        parser.unattached.append(meta.lines)
    return line


def skip_comment_block(
    parser: Parser, cursor: Cursor, opener: Line, start: int | None = None
) -> None:
    """Pass a delimited comment. `start` is the index of its first line, if that is not `opener`."""
    start = cursor.index if start is None else start
    cursor.index += 1
    cursor.literal = True
    content, closer = cursor.read_until(opener.closer)
    cursor.literal = False
    if closer is None or closer.path != opener.path:
        parser.doubtful.append(opener)
    parser.pass_comment_block(cursor.lines[start : cursor.index], content)


def _read_attribute_line(parser: Parser, line: Line, meta: Metadata) -> None:
    string = line.string
    if string[1] != "[":
        listed = line.attributes or parser.expand_list(line.slice(1, len(string) - 1))
        meta.add_list(listed, line)
        return
    name, has_reftext, _ = string[2:-2].partition(",")
    meta.is_empty = False
    meta.id, meta.id_span = name or None, line.place
    if has_reftext:
        meta.give("reftext", parser.expand(trimmed(line.slice(len(name) + 3, len(string) - 2))))


def apply_metadata(parser: Parser, block: _B, meta: Metadata) -> _B:
    """Give `block` its metadata. Call this before reading its contents, which come after."""
    if meta.is_empty:
        return block
    block.style = block.style or meta.style
    block.roles, block.options = meta.roles, meta.options
    block.above = meta.lines
    if values := meta.values:
        block.attributes = {name: v.string for name, v in values.items() if not name.isdecimal()}
        if "title" in values and block.title is None:
            block.title = parser.prose(values["title"], NORMAL, "caption")
        if "reftext" in values:
            block.reftext = parser.inline(values["reftext"], REFTEXT)
    if meta.id and meta.id_span:
        block.id = meta.id
        label = block.reftext or block.title
        parser.anchor(meta.id, meta.id_span, label.plain if label else None)
    return block


def credit(parser: Parser, meta: Metadata, name: str, position: str) -> Inline | None:
    """Parse a quotation's "attribution" or "citetitle", which has markup only in single quotes."""
    name = position if position in meta.values else name
    if name not in meta.values:
        return None
    return parser.inline(meta.values[name], NORMAL if name in meta.single_quoted else BASIC)


def assign_caption(parser: Parser, block: Block, noun: str, meta: Metadata) -> None:
    """Number a block that has a title, such as "Table 1. ". `noun` names its counter."""
    if block.title is None:
        return
    store = parser.store
    block.caption = meta.get("caption")
    if block.caption is None:
        block.caption = store.get("caption")
    if block.caption is None and (word := store.get(f"{noun}-caption")) is not None:
        block.numeral = store.counter(f"{noun}-number", None)
        block.caption = f"{word} {block.numeral}. "
