"""Finding the delimiter that has no partner.

A stray delimiter pairs up with the next one like it, and each later one then does the opposite of
what was meant, so the one left over at the end is rarely the cause. The cause is the one without
which the rest pair up most plausibly.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docweir.formats.asciidoc.delimiters import CONTAINERS
from docweir.formats.asciidoc.lines import Line

_MOST_CANDIDATES = 60
_MOST_STEPS = 200_000  # Each candidate takes a step for each delimiter.
# How implausible each thing is. Anything from `_LEFT_OPEN` up is taken for a mistake.
_LEFT_OPEN = 20
_CLOSED_BY_AN_OPENER = 45
_IN_ANOTHER_FILE = 12
_HOLDS_A_HEADING = 9
_IN_ANOTHER_BRANCH = 4
_AFTER_A_LOST_OPENER = 3
_EMPTY = 2
_ODD_SPACING = 1

_Pair = tuple[int, int | None]


class Delimiter(NamedTuple):
    line: Line
    kind: str
    headings: int  # How many stand before it.
    branch: int  # The offset of the conditional that it stands in, or -1.
    is_announced: bool  # By a title or attributes that only an opener has.
    follows_lost_opener: bool  # Such attributes stand before it, over text with no delimiter.
    looks_opening: bool
    looks_closing: bool


class Culprit(NamedTuple):
    stray: Delimiter
    taken: Delimiter | None  # The one that Asciidoctor pairs it with.
    meant: Delimiter | None  # Its real partner, which has another length.
    limit: Delimiter | None  # The end of the block around it, which ends it too.


def find_culprit(delimiters: Sequence[Delimiter]) -> Culprit | None:
    """Return the first delimiter that lacks its partner, if any does."""
    pairing = _Pairing(delimiters)
    pairs = dict(pairing.pairs(()))
    trouble = next((pair[0] for pair in pairs.items() if pairing.cost(pair) >= _LEFT_OPEN), None)
    if trouble is None:
        return None
    # Out of step since an earlier block like it, or cut short by a stray one around it.
    closer = delimiters[trouble].line.closer
    candidates = [
        start
        for start, end in pairs.items()
        if start <= trouble
        and (delimiters[start].line.closer == closer or end is None or end > trouble)
    ][::-1]
    del candidates[min(_MOST_CANDIDATES, _MOST_STEPS // len(delimiters) + 1) :]
    guesses: list[tuple[int, ...]] = [(start,) for start in candidates]
    guesses += [(start, end) for start in candidates if (end := pairing.near_miss(start))]
    best, *meant = min(guesses, key=pairing.cost_without)
    taken = pairs[best]
    around = [end for start, end in pairs.items() if end is not None and start < best < end]
    return Culprit(
        delimiters[best],
        None if taken is None else delimiters[taken],
        delimiters[meant[0]] if meant else None,
        delimiters[min(around)] if around else None,
    )


def find_nested(
    delimiters: Sequence[Delimiter], *, is_troubled: bool
) -> tuple[Line, Line, Line] | None:
    """Return a block's opener, that of a block inside it with the same delimiter, and its closer.

    The inner block is in an included file, or else has a title or attributes to tell it by.
    """
    pairing = _Pairing(delimiters)
    for start, end in pairing.pairs(()):
        if end is None:
            return None
        outer, inner = delimiters[start], delimiters[end]
        if inner.line.path == outer.line.path and not (is_troubled and inner.is_announced):
            continue
        alike = [d for d in delimiters[end:] if d.line.string == outer.line.closer]
        for index in range(0, len(alike) - 2, 2):
            opener, closer, last = alike[index : index + 3]
            if opener.line.path != closer.line.path or closer.is_announced:
                break
            is_outer = last.line.path == outer.line.path and last.line.offset > outer.line.offset
            if is_outer and not last.is_announced and not last.looks_opening:
                is_whole = (len(alike) - index) % 2 == 1 and last.headings == outer.headings
                return (outer.line, inner.line, last.line) if is_whole else None
            if last.line.path == outer.line.path:
                break
        return None
    return None


class _Pairing:
    def __init__(self, delimiters: Sequence[Delimiter]) -> None:
        self._delimiters = delimiters
        self._positions: defaultdict[str, list[int]] = defaultdict(list)
        for position, delimiter in enumerate(delimiters):
            self._positions[delimiter.line.string].append(position)

    def pairs(self, without: tuple[int, ...]) -> Iterator[_Pair]:
        """Pair the delimiters as Asciidoctor would, in the order of the openers."""
        ends = [len(self._delimiters)]
        position = 0
        while position < len(self._delimiters):
            if position == ends[-1]:
                ends.pop()
            elif position not in without:
                opener = self._delimiters[position]
                closer = self._next(opener.line.closer, position, ends[-1])
                yield position, closer
                if opener.kind not in CONTAINERS:
                    position = ends[-1] - 1 if closer is None else closer
                elif closer is not None:
                    ends.append(closer)
            position += 1

    def _next(self, string: str, after: int, end: int) -> int | None:
        positions = self._positions[string]
        index = bisect_left(positions, after + 1)
        return positions[index] if index < len(positions) and positions[index] < end else None

    def cost(self, pair: _Pair) -> int:
        if pair[1] is None:
            return _LEFT_OPEN
        opener, closer = self._delimiters[pair[0]], self._delimiters[pair[1]]
        in_one_file = opener.line.path == closer.line.path
        holds_heading = closer.headings > opener.headings
        return (
            _CLOSED_BY_AN_OPENER * closer.is_announced
            + _IN_ANOTHER_FILE * (not in_one_file)
            + _HOLDS_A_HEADING * holds_heading
            + _IN_ANOTHER_BRANCH * (in_one_file and opener.branch != closer.branch)
            + _AFTER_A_LOST_OPENER * (opener.follows_lost_opener + closer.follows_lost_opener)
            + _EMPTY * (in_one_file and closer.line.offset == opener.line.place.end + 1)
            + _ODD_SPACING * (opener.looks_closing + closer.looks_opening)
        )

    def cost_without(self, positions: tuple[int, ...]) -> int:
        return sum(map(self.cost, self.pairs(positions)))

    def near_miss(self, start: int) -> int | None:
        """Return the next delimiter of this kind, if it would close this one but for its length."""
        opener = self._delimiters[start].line
        for position in range(start + 1, len(self._delimiters)):
            other = self._delimiters[position]
            if other.line.string[:3] == opener.string[:3]:
                fits = other.line.path == opener.path and not other.is_announced
                return position if fits and other.line.string != opener.closer else None
        return None
