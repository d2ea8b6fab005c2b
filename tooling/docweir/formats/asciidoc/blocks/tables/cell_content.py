"""What a table cell holds: paragraphs, literal text, or a document of its own."""

import re

from docweir.formats.asciidoc.blocks.header import read_header
from docweir.formats.asciidoc.blocks.parser import Parser, ProseKind
from docweir.formats.asciidoc.blocks.sections import read_body
from docweir.formats.asciidoc.blocks.tables.cells import RawCell
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.inline.subs import BASIC, NORMAL
from docweir.formats.asciidoc.lexer import Directive, as_directive
from docweir.formats.asciidoc.lines import WHITESPACE, Line, as_line, join, trimmed
from docweir.formats.asciidoc.preprocess.includes import Included
from docweir.formats.asciidoc.preprocess.preprocessor import Preprocessor
from docweir.formats.asciidoc.tree import Cell, Document
from docweir.source import Joined, Text

_BLANK_LINES = re.compile(r"\n{2,}")


def fill_cell(parser: Parser, cell: Cell, raw: RawCell, *, is_header: bool) -> None:
    if cell.style == "asciidoc":
        _fill_with_blocks(parser, cell, raw)
    elif cell.style == "literal":
        cell.paragraphs = [parser.inline(join(_lines_of(raw, keep_indent=True)), BASIC)]
        parser.reading.code.append(cell.paragraphs[0].prose)
    elif (text := trimmed(raw.text())).string:
        for paragraph in [text] if is_header else _paragraphs(text):
            if cell.style == "monospaced":
                cell.paragraphs.append(parser.inline(paragraph, NORMAL))
                parser.reading.code.append(cell.paragraphs[-1].prose)
            else:
                kind: ProseKind = "header" if is_header else "cell"
                cell.paragraphs.append(parser.prose(paragraph, NORMAL, kind))
    parser.lead = None


def _paragraphs(text: Text) -> list[Text]:
    paragraphs, start = [], 0
    for gap in _BLANK_LINES.finditer(text.string):
        paragraphs.append(text.slice(start, gap.start()))
        start = gap.end()
    return [*paragraphs, text.slice(start)] if start else [text]


def _lines_of(raw: RawCell, *, keep_indent: bool = False) -> list[Line]:
    """Return the cell's lines. Those that it has whole are the file's own, classified already."""
    pieces: list[list[Text]] = [[]]
    for part in raw.parts:
        start = 0
        while (end := part.string.find("\n", start)) >= 0:
            pieces[-1] += [part.slice(start, end)] if end > start else []
            pieces.append([])
            start = end + 1
        if start < len(part.string):
            pieces[-1].append(part.slice(start) if start else part)
    texts = [parts[0] if len(parts) == 1 else Joined(parts) for parts in pieces]
    filled = [index for index, text in enumerate(texts) if text.string.strip(WHITESPACE)]
    texts = texts[filled[0] : filled[-1] + 1] if filled else []
    if filled[:1] == [0] and not keep_indent:
        texts[0] = trimmed(texts[0])
    if texts and (last := texts[-1].string).endswith((" ", "\t")):
        texts[-1] = texts[-1].slice(0, len(last.rstrip(WHITESPACE)))
    return [as_line(text, raw.line) for text in texts]


def _fill_with_blocks(parser: Parser, cell: Cell, raw: RawCell) -> None:
    lines = _lines_of(raw)
    # The table's lines were preprocessed, but a directive after the separator was not seen.
    if lines and isinstance(first := as_directive(lines[0]), Directive):
        lines[:1] = _preprocessed(parser, first)
    document = Document(context="document", span=cell.span, path=parser.path, layout=parser.layout)
    doubts = len(parser.doubtful)
    with parser.store.in_cell():
        cursor = Cursor(lines)
        read_body(parser, cursor, document, read_header(parser, cursor, document))
    if document.title:
        message = "Readers do not see a page title inside a cell. Use '==', or '[discrete]'."
        parser.unsupported(document.span, message)
    if len(parser.doubtful) > doubts:
        parser.cell_lines.append(lines)
    cell.blocks = document.blocks


def _preprocessed(parser: Parser, directive: Directive) -> list[Line]:
    cursor = Preprocessor(parser, Included(directive.line.path, (), [directive]))
    while cursor.peek() is not None:
        cursor.index = len(cursor.lines)
    parser.pass_cell_directive(directive.line, cursor.lines)
    return cursor.lines
