"""Cutting a table's lines into cells, in each of the three formats."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from docweir.formats.asciidoc.lines import Line, trimmed
from docweir.formats.asciidoc.numerals import integer
from docweir.source import Joined, StandIn, Text

ALIGNMENT = r"([<^>](?:\.[<^>]?)?|(?:[<^>]?\.)?[<^>])?"
HORIZONTAL = {"<": "left", "^": "center", ">": "right"}
VERTICAL = {"<": "top", "^": "middle", ">": "bottom"}
STYLES = {
    "a": "asciidoc",
    "d": "none",
    "e": "emphasis",
    "h": "header",
    "l": "literal",
    "m": "monospaced",
    "s": "strong",
}
_SPEC = rf"(?:([0-9]+(?:\.[0-9]*)?|\.[0-9]+)([*+]))?{ALIGNMENT}([a-z])?"
_NEWLINE = StandIn("\n")


class Spec(NamedTuple):
    """What stands before a cell's separator, such as `2+^a`."""

    repeat: int = 1
    colspan: int = 1
    rowspan: int = 1
    halign: str | None = None
    valign: str | None = None
    style: str | None = None


_PLAIN = Spec()


class RawCell(Struct, eq=False):
    line: Line  # Where it starts.
    index: int  # Of that line.
    spec: Spec = _PLAIN
    parts: list[Text] = []
    starts_line: bool = False

    def text(self) -> Text:
        return self.parts[0] if len(self.parts) == 1 else Joined(self.parts)


def alignments(typed: str | None) -> tuple[str | None, str | None]:
    horizontal, _, vertical = (typed or "").partition(".")
    return HORIZONTAL.get(horizontal), VERTICAL.get(vertical)


def _spec(typed: str) -> Spec | None:
    if not typed:
        return _PLAIN
    match = re.fullmatch(_SPEC, typed)
    if match is None:
        return None
    spec = Spec(1, 1, 1, *alignments(match[3]), STYLES.get(match[4]))
    across, _, down = (match[1] or "").partition(".")
    if match[2] == "*":
        return spec._replace(repeat=integer(across) if across else 1)
    return spec._replace(colspan=max(integer(across), 1), rowspan=max(integer(down), 1))


def _separators(string: str, separator: str) -> Iterator[tuple[int, int]]:
    """Yield each stretch of `string` that a separator ends."""
    start = 0
    while (end := string.find(separator, start)) >= 0:
        yield start, end
        start = end + len(separator)


def prefixed_cells(lines: Sequence[Line], separator: str) -> Iterator[RawCell]:
    """Yield cells that each start with the separator, and run on over any number of lines."""
    cell: RawCell | None = None
    for index, line in enumerate(lines):
        string, rest = line.string, 0
        for start, end in _separators(string, separator):
            spec = _spec(string[:end].lstrip(" \t")) if start == 0 else None
            starts_line = spec is not None
            if spec is None:
                cell = cell or RawCell(line, index, starts_line=True)
                if string.endswith("\\", start, end):
                    cell.parts.append(line.slice(rest, end - 1))
                    rest = end
                    continue
                spec, text_end = _trailing_spec(string, start, end)
                cell.parts.append(line.slice(rest, text_end))
            if cell:
                yield cell
            cell = RawCell(line, index, spec, starts_line=starts_line)
            rest = end + len(separator)
        if cell or string:
            cell = cell or RawCell(line, index, starts_line=True)
            cell.parts += (line.slice(rest) if rest else line, _NEWLINE)
    if cell:
        yield cell


def _trailing_spec(string: str, start: int, end: int) -> tuple[Spec, int]:
    """Return the next cell's specifier at the end of a stretch, and the end of the text before."""
    space = max(string.rfind(" ", start, end), string.rfind("\t", start, end))
    spec = _spec(string[space + 1 : end]) if space >= 0 else None
    return (_PLAIN, end) if spec is None else (spec, space)


def delimited_cells(lines: Sequence[Line], separator: str) -> Iterator[RawCell]:
    """Yield cells with the separator between them, which a backslash escapes: the format "dsv"."""
    for index, line in enumerate(lines):
        if not line.string:
            continue
        cell, rest = RawCell(line, index, starts_line=True), 0
        for start, end in _separators(line.string, separator):
            if line.string.endswith("\\", start, end):
                cell.parts.append(line.slice(rest, end - 1))
                rest = end
            else:
                cell.parts.append(line.slice(rest, end))
                yield cell
                cell, rest = RawCell(line, index), end + len(separator)
        cell.parts.append(line.slice(rest))
        yield cell


def quoted_cells(lines: Sequence[Line], separator: str) -> Iterator[RawCell]:
    """Yield cells with the separator between them, which quotes protect: the format "csv"."""
    cell: RawCell | None = None
    is_open = False
    for index, line in enumerate(lines):
        if cell is None and not line.string:
            continue
        cell, rest = cell or RawCell(line, index, starts_line=True), 0
        for start, end in _separators(line.string, separator):
            if not (is_open := _is_open_after(line.string[start:end], is_open)):
                cell.parts.append(line.slice(rest, end))
                yield _unquoted(cell)
                cell, rest = RawCell(line, index), end + len(separator)
        cell.parts += (line.slice(rest), _NEWLINE)
        if not (is_open := _is_open_after(line.string.rpartition(separator)[2], is_open)):
            yield _unquoted(cell)
            cell = None
    if cell:
        yield _unquoted(cell)


def _is_open_after(piece: str, is_open: bool) -> bool:
    """Tell whether a value's quotes are open after this piece. Two in a row stand for one."""
    piece = piece.strip()
    if not is_open:
        rest = piece.lstrip('"')
        is_open, piece = (len(piece) - len(rest)) % 2 == 1, rest
    return is_open and (len(piece) - len(piece.rstrip('"'))) % 2 == 0


def _unquoted(cell: RawCell) -> RawCell:
    text = trimmed(cell.text())
    if text.string.startswith('"') and text.string.endswith('"'):
        text = trimmed(text.slice(1, max(len(text.string) - 1, 1)))
    cell.parts, start = [], 0
    for run in re.finditer('""+', text.string):
        cell.parts.append(text.slice(start, run.start() + 1))
        start = run.end()
    cell.parts.append(text.slice(start))
    return cell
