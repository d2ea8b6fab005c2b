"""docutils' lists of lines, made to remember where each character came from.

docutils takes indentation and markers off the left of a line, and never anything off its right.
So a line is placed by where it ends: its origin is a `Text` and the offset of that end.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, repeat
from operator import add
from typing import Any, cast

from docutils.parsers.rst.tableparser import TableParser
from docutils.statemachine import StringList
from docutils.utils import column_indices

from docweir.source import Piece, Rewritten, Text

Origin = tuple[Text, int]

TAB_WIDTH = 8
LONGEST_LINE = 10_000  # That docutils takes in an included file or a substitution.
# NUL is docutils' own mark for an escape, and for the second half of a wide character.
_CONTROLS = {0: "\N{REPLACEMENT CHARACTER}", 0x0B: " ", 0x0C: " "}
_TAB_OR_NOT = re.compile(r"\t|[^\t]+")


class Stretch(Text):
    """Lines joined by "\\n", without the indentation that they have in the source."""

    __slots__ = ("_starts", "origins", "string")

    def __init__(self, string: str, origins: list[Origin]) -> None:
        self.string = string
        self.origins = origins
        self._starts: list[int] = []

    def _row(self, offset: int) -> tuple[int, int]:
        """Return the row of an offset, and the offset at which that row ends."""
        if not self._starts:
            self._starts += accumulate((len(row) + 1 for row in self.string.split("\n")), initial=0)
        row = min(bisect_right(self._starts, offset), len(self._starts) - 1)
        return row - 1, self._starts[row] - 1

    def slice(self, start: int, end: int | None = None) -> Text:
        string = self.string[start:end]
        if "\n" in string:
            return super().slice(start, end)
        row, stop = self._row(start)
        base, edge = self.origins[row]
        return base.slice(edge - stop + start, edge - stop + start + len(string))

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        while start < end:
            row, stop = self._row(start)
            base, edge = self.origins[row]
            if start < stop:
                yield from base.pieces(edge - stop + start, edge - stop + min(end, stop))
            if stop < end:
                yield Piece(None, False)
            start = stop + 1


class Lines(StringList):
    """A slice is a copy here: no change has to reach the list that it was cut from."""

    data: list[str]
    items: list[Origin]  # type: ignore[assignment]
    parent = None  # type: ignore[assignment]

    def __init__(self, data: list[str], items: list[Origin]) -> None:
        self.data = data
        self.items = items

    @classmethod
    def of(cls, text: Text, tab_width: int = TAB_WIDTH) -> "Lines":
        """Split `text` into lines as docutils wants them: no tabs, and no trailing spaces."""
        string = text.string
        if "\0" in string or "\v" in string or "\f" in string:
            string = string.translate(_CONTROLS)
        typed = string.splitlines(keepends=True)
        data = list(map(str.rstrip, typed))
        ends = map(add, accumulate(map(len, typed), initial=0), map(len, data))
        items: list[Origin] = list(zip(repeat(text), ends))
        for index, line in enumerate(data if "\t" in string else ()):
            if "\t" in line:
                expanded = _without_tabs(line, text, items[index][1] - len(line), tab_width)
                data[index], items[index] = expanded.string, (expanded, len(expanded.string))
        return cls(data, items)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is slice:
            return Lines(self.data[index], self.items[index])
        return self.data[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def line(self, index: int) -> Text:
        base, edge = self.items[index]
        return base.slice(edge - len(self.data[index]), edge)

    def text(self, start: int = 0, stop: int | None = None) -> Text:
        items = self.items[start:stop]
        if len(items) == 1:
            return self.line(start)
        return Stretch("\n".join(self.data[start:stop]), items)

    def indented(self, start: int, first_indent: int | None = None) -> "Lines":
        """Return the indented lines from `start` on, without their indentation."""
        return cast(Lines, self.get_indented(start, first_indent=first_indent)[0])

    def trimmed(self) -> "Lines":
        """Return these lines without the blank ones before and after them."""
        start, stop = 0, len(self.data)
        while start < stop and not self.data[start]:
            start += 1
        while start < stop and not self.data[stop - 1]:
            stop -= 1
        return Lines(self.data[start:stop], self.items[start:stop])

    def get_2D_block(
        self, top: int, left: int, bottom: int, right: int, strip_indent: bool = True
    ) -> "Lines":
        """Cut out a table's cell, which is the one case in which lines lose their right ends."""
        data, items = [], []
        for line, (base, edge) in zip(self.data[top:bottom], self.items[top:bottom], strict=True):
            start, stop = _index(line, left), _index(line, right)
            cell = line[start:stop].rstrip()
            rest = line[start + len(cell) :]
            data.append(cell)
            items.append((base, edge - len(rest) + rest.count(TableParser.double_width_pad_char)))
        indent = min((len(cell) - len(cell.lstrip()) for cell in data if cell), default=0)
        return Lines([cell[indent:] for cell in data], items)


def _index(line: str, column: int) -> int:
    """Return where a column is in a line whose combining characters take no room."""
    if line.isascii():
        return column
    indices = column_indices(line)
    return indices[column] if column < len(indices) else len(line)


def _without_tabs(line: str, base: Text, start: int, width: int) -> Text:
    parts, runs, column = [], [], 0
    for match in _TAB_OR_NOT.finditer(line):
        part = match[0]
        if part == "\t":
            part = " " * (width - column % width) if width > 0 else ""
        runs.append((column, start + match.start(), start + match.end()))
        parts.append(part)
        column += len(part)
    return Rewritten("".join(parts), base, runs)
