"""A document's body: its sections, their kinds and their numbers."""

import re

from msgspec import Struct

from docweir import limits
from docweir.formats.asciidoc.blocks import manpage
from docweir.formats.asciidoc.blocks.content import read_block
from docweir.formats.asciidoc.blocks.header import read_header
from docweir.formats.asciidoc.blocks.headings import Heading, heading_at, make_section
from docweir.formats.asciidoc.blocks.levels import Levels
from docweir.formats.asciidoc.blocks.metadata import read_metadata
from docweir.formats.asciidoc.blocks.page_header import read_page_header, report_late_aliases
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.delimiters import DISCRETE
from docweir.formats.asciidoc.numerals import integer, roman
from docweir.formats.asciidoc.tree import Block, Container, Document, Section

_NUMBERED_LEVELS = 3


class _Open(Struct):
    """The document, or a section that later blocks still go into."""

    block: Block
    level: int = -1
    name: str = ""
    is_special: bool = False  # An appendix, a preface or the like, or a section inside one.
    is_numbered: bool = False
    number: str = ""  # "1.2."
    numbered_children: int = 0


def read_document(parser: Parser, cursor: Cursor, document: Document) -> None:
    meta = read_header(parser, cursor, document)
    document.attributes = {name: value.string for name, value in parser.store.values.items()}
    if parser.conventions.site_header:
        read_page_header(parser, document)
    if document.doctype == "manpage":
        manpage.note_title(parser.store, document)
    read_body(parser, cursor, document, meta)
    if parser.conventions.site_header:
        report_late_aliases(parser, document)


def read_body(parser: Parser, cursor: Cursor, document: Document, meta: Metadata) -> None:
    """Read the blocks after the header. `meta` is what the first of them has so far."""
    _Body(parser, document).read(cursor, meta)
    count = next((i for i, b in enumerate(document.blocks) if b.context == "section"), None)
    has_preamble = document.doctype == "book" or (document.title and count)
    if has_preamble and (lead := document.blocks[:count]):
        document.blocks[:count] = [Container(context="preamble", span=lead[0].span, blocks=lead)]


class _Body:
    def __init__(self, parser: Parser, document: Document) -> None:
        self._parser = parser
        self._is_book = document.doctype == "book"
        self._awaits_name = document.doctype == "manpage"
        self._open = [_Open(document)]
        self._levels = Levels(parser, document)

    def read(self, cursor: Cursor, meta: Metadata) -> None:
        parser = self._parser
        while read_metadata(parser, cursor, meta) is not None:
            heading = None if meta.style in DISCRETE else heading_at(cursor, meta.style)
            following = Metadata()
            if heading:
                parser.callouts.expect_no_list()
                if "title" in meta.values:  # A section has its own, so the next block gets this.
                    following.give("title", meta.values["title"])
                self._start_section(cursor, heading, meta)
            else:
                meta.section_name = self._open[-1].name
                if block := read_block(parser, cursor, meta):
                    self._add(block)
            meta = following

    def _add(self, block: Block) -> None:
        """Add a block to the innermost section. What a part starts with is its introduction."""
        parent = self._open[-1]
        blocks = parent.block.blocks
        if self._awaits_name and parent.level == 1:
            manpage.note_name(self._parser.store, block)
        self._awaits_name = False
        if parent.name != "part" or (block.style == "partintro" and not blocks):
            blocks.append(block)
        elif blocks:
            blocks[0].blocks.append(block)
        elif block.context == "open" and block.style is None:
            block.style = "partintro"
            blocks.append(block)
        else:
            blocks.append(
                Container(context="open", style="partintro", span=block.span, blocks=[block])
            )

    def _start_section(self, cursor: Cursor, heading: Heading, meta: Metadata) -> None:
        parser = self._parser
        first_anchor = len(parser.reading.anchors)
        section = make_section(parser, cursor, heading, meta, "section")
        section.first_anchor = first_anchor
        while self._open[-1].level >= section.level:
            self._open.pop()
        if len(self._open) > limits.NESTING:
            raise parser.over_limit(heading.lines[0], "sections inside each other", limits.NESTING)
        parent = self._open[-1]
        is_special = self._name(section, meta.style)
        self._levels.check(heading, section.level)
        opened = _Open(section, section.level, section.name, is_special or parent.is_special)
        opened.is_numbered = self._is_numbered(opened, parent, by_style=is_special)
        if opened.is_numbered:
            self._number(section, opened, parent)
        parent.block.blocks.append(section)
        self._open.append(opened)

    def _name(self, section: Section, style: str | None) -> bool:
        """Set the section's kind, and return whether it is a special one."""
        if style == "abstract" and self._is_book:
            section.name, section.level = "chapter", 1
        elif style and not re.fullmatch(r"sect\d", style):
            section.name, section.level = style, section.level or 1
            return True
        elif self._is_book and not style and section.level < 2:
            section.name = "chapter" if section.level else "part"
        return False

    def _is_numbered(self, opened: _Open, parent: _Open, *, by_style: bool) -> bool:
        store = self._parser.store
        if by_style:
            return opened.name == "appendix" or store.get("sectnums") == "all"
        if opened.level == 0:
            return self._is_book and "partnums" in store
        return "sectnums" in store and (parent.is_numbered or not parent.is_special)

    def _number(self, section: Section, opened: _Open, parent: _Open) -> None:
        store = self._parser.store
        if section.name == "appendix":
            section.numeral = numeral = store.counter("appendix-number", "A")
            word = store.get("appendix-caption")
            section.caption = f"{numeral}. " if word is None else f"{word} {numeral}: "
        elif (
            self._is_book
            and section.level == 1
            and (opened.is_special or section.name == "chapter")
        ):
            section.numeral = numeral = store.counter("chapter-number", "1")
        else:
            parent.numbered_children += 1
            count = parent.numbered_children
            section.numeral = numeral = roman(count) if section.name == "part" else str(count)
        has_parent = section.level > 1 and parent.level >= 0
        opened.number = f"{(parent.number or '.') if has_parent else ''}{numeral}."
        section.sectnum = opened.number
        depth = store.get("sectnumlevels")
        if section.level <= (_NUMBERED_LEVELS if depth is None else integer(depth)):
            section.number = f"{numeral}:" if section.name == "part" else opened.number
            word = store.get(f"{section.name}-signifier") if self._is_book else None
            if word and section.name in ("part", "chapter"):
                section.number = f"{word} {section.number}"
