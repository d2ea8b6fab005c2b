"""Strings that know where each of their characters came from.

Building a `Text` costs nothing per character. Positions are worked out only when asked for,
which is rare: when a rule has matched.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from docweir.source.positions import Span


class Piece(NamedTuple):
    """A run of characters with one origin."""

    span: Span | None
    verbatim: bool  # The run is exactly what is typed at `span`.
    references: tuple[Span, ...] = ()  # The attribute references it came through, outermost first.


class Text:
    """A string, and a way back from any part of it to the source."""

    __slots__ = ()
    string: str

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        """Yield the origins of `string[start:end]`, in order. The range is not empty."""
        raise NotImplementedError

    def slice(self, start: int, end: int | None = None) -> "Text":
        string = self.string[start:end]
        return Rewritten(string, self, ((0, start, start + len(string)),))

    def strip(self) -> "Text":
        stripped = self.string.strip()
        if len(stripped) == len(self.string):
            return self
        start = len(self.string) - len(self.string.lstrip())
        return self.slice(start, start + len(stripped))

    def span(self, start: int = 0, end: int | None = None) -> Span | None:
        """Return where to report `string[start:end]`, or None if no file holds it.

        A range wholly inside one attribute's value is at the definition; one that only overlaps
        a value covers the reference.
        """
        return _span_of(self._pieces(start, end))

    def typed_span(self, start: int = 0, end: int | None = None) -> Span | None:
        """Return the one stretch of source that spells `string[start:end]` exactly, if any."""
        whole: Span | None = None
        for span, verbatim, _ in self._pieces(start, end):
            if not (span and verbatim):
                return None
            if whole and (whole.path, whole.end) != (span.path, span.start):
                return None
            whole = Span(span.path, whole.start if whole else span.start, span.end)
        return whole

    def may_have_typed(self, word: str) -> bool:
        """Say whether `word` may be among the typed characters. It is quicker than `pieces`."""
        return word in self.string

    def touches_value(self, start: int, end: int) -> bool:
        """Say whether any of `string[start:end]` came from an attribute or a substitution."""
        return any(piece.references for piece in self._pieces(start, end))

    def _pieces(self, start: int, end: int | None) -> list[Piece]:
        end = len(self.string) if end is None else min(end, len(self.string))
        return list(self.pieces(start, end)) if start < end else []

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.string!r})"


def _span_of(pieces: Sequence[Piece]) -> Span | None:
    if len(pieces) == 1 and pieces[0].span:
        return pieces[0].span
    for level in range(_shared_depth(pieces), -1, -1):
        spans = [p.references[level] if len(p.references) > level else p.span for p in pieces]
        if found := [span for span in spans if span]:
            first = found[0]
            last = max(span.end for span in found if span.path == first.path)
            return Span(first.path, first.start, last)
    return None


def _shared_depth(pieces: Sequence[Piece]) -> int:
    """Count the attribute references that all the pieces came through together."""
    depth = 0
    for references in zip(*(piece.references for piece in pieces), strict=False):
        if len(set(references)) > 1:
            break
        depth += 1
    return depth


class Typed(Text, Struct, eq=False, gc=False):
    """Characters exactly as they stand in a file, from `offset` on."""

    string: str
    path: str
    offset: int

    def span(self, start: int = 0, end: int | None = None) -> Span | None:
        end = len(self.string) if end is None else min(end, len(self.string))
        return Span(self.path, self.offset + start, self.offset + end) if start < end else None

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        yield Piece(Span(self.path, self.offset + start, self.offset + end), True)

    def slice(self, start: int, end: int | None = None) -> "Typed":
        return Typed(self.string[start:end], self.path, self.offset + start)


class StandIn(Text, Struct, eq=False, gc=False):
    """Characters that stand for other source text, or for none."""

    string: str
    origin: Span | None = None

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        yield Piece(self.origin, False)


class Joined(Text):
    """Texts one after another. The separator has no source of its own."""

    __slots__ = ("_starts", "parts", "separator", "string")

    def __init__(self, parts: Iterable[Text], separator: str = "") -> None:
        self.parts = list(parts)
        self.separator = separator
        self.string = separator.join([part.string for part in self.parts])
        self._starts: list[int] | None = None

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        if self._starts is None:
            step = len(self.separator)
            self._starts = [0, *accumulate([len(part.string) + step for part in self.parts])]
        for index in range(bisect_right(self._starts, start) - 1, len(self.parts)):
            part, offset = self.parts[index], self._starts[index]
            stop = offset + len(part.string)
            if max(start, offset) < min(end, stop):
                yield from part.pieces(max(start, offset) - offset, min(end, stop) - offset)
            offset = stop + len(self.separator)
            if max(start, stop) < min(end, offset):
                yield Piece(None, False)
            if offset >= end:
                return


class Expansion(Text):
    """An attribute's value, where `reference` (such as the text "{name}") brought it in."""

    __slots__ = ("reference", "string", "value")

    def __init__(self, value: Text, reference: Text) -> None:
        self.string = value.string
        self.value = value
        self.reference = reference

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        origins = self.reference._pieces(0, None)
        outer = origins[0].references[: _shared_depth(origins)] if origins else ()
        place = _span_of(origins)
        through = (*outer, place) if place else outer
        for span, verbatim, inner in self.value.pieces(start, end):
            yield Piece(span, verbatim, through + inner)


class Rewritten(Text, Struct, eq=False, gc=False):
    """A string made from `base` by dropping and replacing parts of it.

    Each run `(offset, base_start, base_end)` says that the string from `offset` up to the next run
    stands for `base.string[base_start:base_end]`. Runs hold no positions, so equal texts in
    different places can share them.
    """

    string: str
    base: Text
    runs: Sequence[tuple[int, int, int]]

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        first = max(bisect_right(self.runs, start, key=lambda run: run[0]) - 1, 0)
        for index in range(first, len(self.runs)):
            offset, base_start, base_end = self.runs[index]
            if offset >= end:
                return
            stop = self.runs[index + 1][0] if index + 1 < len(self.runs) else len(self.string)
            low, high = max(start, offset), min(end, stop)
            if low >= high:
                continue
            if stop - offset == base_end - base_start:
                base_start, base_end = base_start + low - offset, base_start + high - offset
            if base_start >= base_end:
                yield Piece(None, False)
                continue
            same = self.string[low:high] == self.base.string[base_start:base_end]
            for piece in self.base.pieces(base_start, base_end):
                yield piece if same else piece._replace(verbatim=False)
