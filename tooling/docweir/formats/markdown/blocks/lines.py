"""Finding a token's text in its source, of which markdown-it gives only the lines."""

import re
from collections.abc import Iterator
from itertools import accumulate

from docweir.formats.rst_myst.lines import Origin, Stretch
from docweir.formats.rst_myst.texts import without
from docweir.source import Joined, StandIn, Text

_CELL = re.compile(r"(?:[^|\\]++|\\\|?)*+")
_ESCAPED_BAR = re.compile(r"\\(?=\|)")


class SourceLines:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.data = text.string.replace("\0", "\N{REPLACEMENT CHARACTER}").split("\n")
        self._starts = [0, *accumulate([len(line) + 1 for line in self.data])]

    def part(self, row: int, start: int = 0, end: int | None = None) -> Text:
        offset = self._starts[row]
        end = len(self.data[row].rstrip()) if end is None else end
        return self.text.slice(offset + start, offset + max(start, end))

    def find(self, row: int, string: str) -> Text:
        """Return a line from the first `string` in it to its end."""
        return self.part(row, max(self.data[row].find(string), 0))

    def rows(self, first: int, stop: int) -> Text:
        start = self._starts[first]
        return self.text.slice(start, max(self._starts[stop] - 1, start))

    def content(self, first: int, string: str) -> Text:
        """Place `string`, which is the lines from `first` on without their markers and indents."""
        lines = [self._line(row, line) for row, line in enumerate(string.split("\n"), first)]
        if len(lines) == 1:
            base, end = lines[0]
            return base.slice(end - len(string), end)
        return Stretch(string, lines)

    def _line(self, row: int, line: str) -> Origin:
        """Place one line, which may have lost its end, or have spaces for part of a tab."""
        typed, offset = self.data[row], self._starts[row]
        if (start := typed.rfind(line)) >= 0:
            return self.text, offset + start + len(line)
        kept = line.lstrip()
        start = max(typed.rfind(kept), 0)
        spaces = StandIn(line[: len(line) - len(kept)])
        return Joined([spaces, self.part(row, start, start + len(kept))]), len(line)

    def after(self, row: int, marker: str, string: str) -> Text:
        """Place `string` where it follows the first `marker` in a line."""
        line = self.data[row]
        start = max(line.find(string, line.find(marker) + len(marker)), 0)
        return self.part(row, start, start + len(string))

    def cells(self, row: int, first: str) -> list[Text]:
        """Return the cells of a table's row, the first of which markdown-it has read as `first`."""
        line = self.data[row].rstrip()
        start = len(line) - len(line.lstrip(" \t" if first.startswith(">") else "> \t"))
        ranges = list(_cell_ranges(line, start))
        # What stands before the first cell is a list's marker, or nothing.
        opening = line[start : ranges[0][1]].replace("\\|", "|").rstrip()
        if first and opening.endswith(first):
            ranges[0] = (
                max(line.rfind(first.replace("|", "\\|"), 0, ranges[0][1]), 0),
                ranges[0][1],
            )
        else:
            del ranges[0]
        if ranges and ranges[-1][0] == len(line):
            ranges.pop()
        return [without(self.part(row, *cell).strip(), _ESCAPED_BAR) for cell in ranges]


def _cell_ranges(line: str, position: int) -> Iterator[tuple[int, int]]:
    while position <= len(line) and (cell := _CELL.match(line, position)):
        yield cell.span()
        position = cell.end() + 1
