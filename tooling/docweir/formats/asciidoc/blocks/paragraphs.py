"""Paragraphs, and the blocks that a style or a prefix makes of one."""

import re

from docweir.formats.asciidoc.blocks.containers import make_container
from docweir.formats.asciidoc.blocks.generated import note_macro
from docweir.formats.asciidoc.blocks.metadata import apply_metadata
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.blocks.text_blocks import make_verbatim, paragraph_text
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.delimiters import ADMONITIONS, LABEL
from docweir.formats.asciidoc.indentation import reindent
from docweir.formats.asciidoc.lines import (
    BLANK,
    COMMENT,
    CONTINUATION,
    DELIMITER,
    ENDS_A_PARAGRAPH,
    Line,
    as_line,
    join,
)
from docweir.formats.asciidoc.tree import Block, Paragraph
from docweir.source import Text

OTHER_STYLES = ADMONITIONS.union(
    ("abstract", "comment", "example", "open", "partintro", "pass", "quote", "sidebar")
)
_LABEL = re.compile(rf"({LABEL}):[ \t]+")
_CREDIT = "-- "
_UNDERLINING = ("adoc", "asciidoc", "markdown", "md", "rst")  # Their titles may end in "----".


def paragraph_lines(
    parser: Parser, cursor: Cursor, *, until_list: bool = False, comments: bool = False
) -> list[Line]:
    """Read the lines of the paragraph at the cursor. With `comments`, those are text too."""
    lines = [cursor.lines[cursor.index]]
    cursor.index += 1
    while (line := cursor.peek()) is not None:
        if line.kind in ENDS_A_PARAGRAPH or (until_list and line.list_type):
            break
        cursor.index += 1
        if line.kind == COMMENT and not comments:
            parser.pass_comment(line)
            continue
        if parser.comments.waiting and cursor.lines[cursor.index - 2].kind == COMMENT:
            parser.comments.settle(parser.comments.take(), [line])
        lines.append(line)
    return lines


def plain_text(parser: Parser, cursor: Cursor, meta: Metadata) -> Text:
    """Read the text of a paragraph that is neither literal nor of another kind."""
    indented = cursor.lines[cursor.index].is_indented
    keeps_comments = indented and not meta.text_only and meta.style != "normal"
    lines = paragraph_lines(
        parser, cursor, until_list=bool(meta.after_item), comments=keeps_comments
    )
    return join(reindent(lines) if indented else lines)


def read_plain(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    first = cursor.lines[cursor.index]
    return _paragraph(parser, first, plain_text(parser, cursor, meta), meta)


def _paragraph(parser: Parser, first: Line, text: Text, meta: Metadata) -> Block:
    if "::" in first.string:
        note_macro(parser, first)
    block = apply_metadata(
        parser, Paragraph(context="paragraph", span=first.place, text=parser.empty), meta
    )
    block.text = paragraph_text(parser, text, meta)
    return block


def read_indented(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    lines = paragraph_lines(parser, cursor, until_list=bool(meta.after_item), comments=True)
    return make_verbatim(parser, "literal", lines[0], reindent(lines), meta)


def read_verbatim(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    """Read a paragraph with one of `VERBATIM_STYLES`, which only a blank line or a "+" ends."""
    start = cursor.index
    cursor.index += 1
    while (line := cursor.peek()) is not None and line.kind not in (BLANK, CONTINUATION):
        cursor.index += 1
    lines = cursor.lines[start : cursor.index]
    parser.not_delimiters.update(line for line in lines if line.kind == DELIMITER)
    if (closer := _lone_closer(lines)) and (meta.get("2") or "").lower() not in _UNDERLINING:
        parser.not_delimiters.remove(closer)
        parser.doubtful.append(closer)
    return make_verbatim(parser, meta.style or "", lines[0], lines, meta)


def _lone_closer(lines: list[Line]) -> Line | None:
    """Return the delimiter that ends the code, and shows that an opening one is missing."""
    found = [index for index, line in enumerate(lines) if line.string in ("----", "....")]
    if len(found) != 1:
        return None
    closer, above = lines[found[0]], lines[found[0] - 1]
    is_underline = closer is not lines[-1] and len(above.string) <= len(closer.string)
    return None if is_underline else closer


def read_styled(parser: Parser, cursor: Cursor, meta: Metadata) -> Block | None:
    """Read a paragraph with one of `OTHER_STYLES`."""
    style = meta.style or ""
    cursor.literal = style == "comment"
    lines = paragraph_lines(parser, cursor)
    cursor.literal = False
    if style == "comment":
        parser.pass_comment_block(cursor.lines[meta.start : cursor.index], lines)
        return None
    if style == "pass":
        return make_verbatim(parser, style, lines[0], lines, meta)
    return make_container(parser, style, lines[0], join(lines), meta)


def has_label(line: Line) -> bool:
    return _LABEL.match(line.string) is not None


def read_labelled(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    """Read an admonition that starts with a label, such as "NOTE: "."""
    first, *rest = paragraph_lines(parser, cursor, until_list=bool(meta.after_item))
    label, _, text = first.string.partition(":")
    start = len(first.string) - len(text.lstrip(" \t"))
    return make_container(parser, label, first, join([first.slice(start), *rest]), meta)


def read_markdown_quote(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    typed = paragraph_lines(parser, cursor, until_list=bool(meta.after_item))
    lines = [
        as_line(line.slice(min(2, len(line.string))), line)
        if line.string[:2] in (">", "> ")
        else line
        for line in typed
    ]
    meta.values = {name: value for name, value in meta.values.items() if not name.isdecimal()}
    if lines[-1].string.startswith(_CREDIT):
        _give_credit(lines.pop(), meta)
    return make_container(parser, "quote", typed[0], lines, meta)


def read_quoted(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    """Read a paragraph that starts with a quotation mark: a quotation if it ends with a credit."""
    lines = paragraph_lines(parser, cursor, until_list=bool(meta.after_item))
    if len(lines) < 2 or not lines[-1].string.startswith(_CREDIT) or lines[-2].string[-1] != '"':
        return _paragraph(parser, lines[0], join(lines), meta)
    _give_credit(lines.pop(), meta)
    text = join(lines)
    inner = text.slice(1, max(len(text.string) - 1, 1))
    return make_container(parser, "quote", lines[0], inner, meta)


def _give_credit(line: Line, meta: Metadata) -> None:
    name, has_work, _ = line.string.partition(", ")
    meta.give("2", line.slice(len(_CREDIT), len(name)))
    if has_work:
        meta.give("3", line.slice(len(name) + len(has_work)))
    meta.single_quoted |= {"2", "3"}
