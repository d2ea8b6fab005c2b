"""Section titles, in both spellings, and the IDs made from them."""

import re

from msgspec import Struct

from docweir.formats.asciidoc.blocks.metadata import apply_metadata
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.delimiters import underlined_level
from docweir.formats.asciidoc.inline.subs import NORMAL
from docweir.formats.asciidoc.lines import DELIMITER, HEADING, ID, Line
from docweir.formats.asciidoc.tree import Block, Section
from docweir.source import Text

_ANCHOR = re.compile(rf" \[\[({ID})(?:, *(.+))?\]\]$")
_NOT_IN_AN_ID = re.compile(r"[^ \w\-.]")


class Heading(Struct, gc=False):
    level: int  # As typed.
    text: Text
    lines: tuple[Line, ...]


def heading_at(cursor: Cursor, style: str | None) -> Heading | None:
    """Return the title that starts at the cursor, which stays where it is."""
    line = cursor.lines[cursor.index]
    string = line.string
    if line.kind == HEADING:
        marker, title = string.split(maxsplit=1)
        start = len(string) - len(title)
        bare = title.removesuffix(marker)
        if bare.endswith((" ", "\t")):
            title = bare.rstrip(" \t")
        return Heading(len(marker) - 1, line.slice(start, start + len(title)), (line,))
    cursor.literal = style == "comment"
    second = cursor.peek_second()
    cursor.literal = False
    level = underlined_level(string, second.string) if second else None
    return Heading(level, line, (line, second)) if second and level is not None else None


def level_of(parser: Parser, heading: Heading) -> int:
    return max(heading.level + parser.store.number("leveloffset"), 0)


def take_heading(parser: Parser, cursor: Cursor, heading: Heading, meta: Metadata) -> Text:
    """Go past the title, and return its text. An anchor at its end goes into `meta`."""
    follows_delimiter = cursor.index > 0 and cursor.lines[cursor.index - 1].kind == DELIMITER
    cursor.index += len(heading.lines)
    underline = heading.lines[1:]
    if meta.style in ("source", "listing"):  # Rather one line of code, which lacks its opener.
        parser.doubtful += underline
    elif not follows_delimiter:  # Or else it may be code, with the delimiters out of step.
        parser.not_delimiters.update(underline)
    parser.pass_heading(heading.lines, level_of(parser, heading))
    if parser.comments.waiting:
        parser.comments.settle(parser.comments.take(), cursor.lines[meta.start : cursor.index])
    text = heading.text
    anchor = _ANCHOR.search(text.string) if text.string.endswith("]]") and not meta.id else None
    if anchor is None:
        return text
    meta.is_empty = False
    meta.id, meta.id_span = anchor[1], text.span(anchor.start() + 1) or heading.lines[0].place
    if anchor[2]:
        meta.give("reftext", text.slice(*anchor.span(2)))
    return text.slice(0, anchor.start())


def give_title(parser: Parser, block: Block, text: Text, level: int, meta: Metadata) -> None:
    block.title = parser.prose(text, NORMAL, "heading")
    if parser.lead:
        parser.lead.level = level + 1
    apply_metadata(parser, block, meta)


def make_section(
    parser: Parser, cursor: Cursor, heading: Heading, meta: Metadata, context: str
) -> Section:
    level = level_of(parser, heading)
    section = Section(context=context, span=heading.lines[0].place, level=level)
    give_title(parser, section, take_heading(parser, cursor, heading, meta), level, meta)
    if meta.id is None and section.title and "sectids" in parser.store:
        section.id = generate_id(parser, section.title.id_text)
        label = section.reftext or section.title
        parser.anchor(section.id, section.span, label.plain, "generated")
    return section


def read_discrete(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    heading = heading_at(cursor, meta.style)
    assert heading is not None
    return make_section(parser, cursor, heading, meta, "floating_title")


def generate_id(parser: Parser, title: str, inside: str | None = None) -> str:
    """Return a unique ID for a title. It starts with the ID `inside`, or else with `idprefix`."""
    prefix, separator = parser.store.get("idprefix"), parser.store.get("idseparator")
    prefix = "_" if prefix is None else prefix
    separator = "_" if separator is None else separator[:1]
    prefix = inside + separator if inside else prefix
    name = prefix + _NOT_IN_AN_ID.sub("", title.lower())
    if separator:
        name = re.sub(f"[ .\\-{re.escape(separator)}]+", lambda _: separator, name)
        name = name.removesuffix(separator)
        name = name if prefix else name.removeprefix(separator)
    else:
        name = name.replace(" ", "")
    unique, count = name, parser.id_counts.get(name, 1)
    while unique in parser.ids:
        count += 1
        unique = f"{name}{separator}{count}"
    parser.id_counts[name] = count
    return unique
