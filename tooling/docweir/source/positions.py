"""A file's text, and places in it."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from msgspec import Struct

from docweir import limits
from docweir.errors import UnreadableError


class Span(Struct, frozen=True, order=True, array_like=True, gc=False):
    """Offsets into `SourceFile.text`; the end is exclusive."""

    path: str
    start: int
    end: int

    @classmethod
    def whole_file(cls, path: str) -> "Span":
        return cls(path, 0, limits.FILE_BYTES + 1)

    def contains(self, other: "Span") -> bool:
        """Say whether `other` starts inside this span."""
        return self.path == other.path and self.start <= other.start < self.end


class SourceFile:
    """A file's text, without a byte order mark and with "\\n" for every line end."""

    def __init__(self, path: str, text: str, error: UnreadableError | None = None) -> None:
        self.path = path  # From the project root, with "/", and with symbolic links resolved.
        self.text = text
        self.error = error  # Why it cannot be read. The text is then blank.

    def __eq__(self, other: object) -> bool:
        """Compare by content, so that what is cached for a file holds in later projects too."""
        return isinstance(other, SourceFile) and (self.path, self.text) == (other.path, other.text)

    def __hash__(self) -> int:
        return hash((self.path, self.text))

    @cached_property
    def lines(self) -> list[str]:
        """Return the lines without their ends. A last newline does not start another line."""
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @cached_property
    def line_starts(self) -> list[int]:
        starts = [0, *accumulate([len(line) + 1 for line in self.lines])]
        return starts if starts[-1] <= len(self.text) else starts[:-1]

    def position(self, offset: int) -> tuple[int, int]:
        """Return the line and column of an offset, both counted from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        return self.line_starts[line - 1] + column - 1

    def line_span(self, index: int) -> Span:
        """Return the span of `lines[index]`."""
        start = self.line_starts[index]
        return Span(self.path, start, start + len(self.lines[index]))
