"""Finding the delimiter that has no partner.

A stray delimiter pairs up with the next one like it, and each later one then does the opposite of
what was meant, so the one left over at the end is rarely the cause. The cause is the one without
which the rest pair up most plausibly.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docweir.asciidoc.conditions import is_one_line
from docweir.asciidoc.delimited import CONTAINERS, kind_of
from docweir.asciidoc.directives import Directive, Mends, Scanned, looks_like_directive, scan
from docweir.asciidoc.lines import (
    ATTRIBUTES,
    BLANK,
    CONTINUATION,
    DELIMITER,
    HEADING,
    TITLE,
    Line,
)
from docweir.asciidoc.parser import Parser
from docweir.model import Problem

_BLOCK_ATTRIBUTES = (
    r"\[(?:source|listing|literal|quote|verse|example|sidebar|NOTE|TIP|IMPORTANT|WARNING|CAUTION)"
    r"[],%#.]|\[(?:%\w|(?:cols|options|subs)=)"
)
_MOST_CANDIDATES = 60
# How implausible each thing is. Anything from `_LEFT_OPEN` up is taken for a mistake.
_LEFT_OPEN = 20
_CLOSED_BY_AN_OPENER = 45
_IN_ANOTHER_FILE = 12
_HOLDS_A_HEADING = 9
_IN_ANOTHER_BRANCH = 4
_ODD_SPACING = 1


class Stray(NamedTuple):
    line: Line
    problem: Problem
    mends: Mends  # For its file.


class _Delimiter(NamedTuple):
    line: Line
    kind: str
    headings: int  # How many stand before it.
    branch: int  # The offset of the conditional that it stands in, or -1.
    is_announced: bool  # By attributes that only an opener has.
    looks_opening: bool
    looks_closing: bool


_Pair = tuple[int, int | None]


def find_stray(parser: Parser, lines: Sequence[Line]) -> Stray | None:
    """The first delimiter among `lines` that lacks its partner, if any does."""
    delimiters = list(_delimiters(parser, lines))
    pairing = _Pairing(delimiters)
    pairs = list(pairing.pairs(None))
    trouble = next((pair for pair in pairs if pairing.cost(pair) >= _LEFT_OPEN), None)
    if trouble is None:
        return None
    # Out of step since an earlier block like it, or cut short by a stray one around it.
    closer = delimiters[trouble[0]].line.closer
    candidates = [
        start
        for start, end in pairs
        if start <= trouble[0]
        and (delimiters[start].line.closer == closer or end is None or end > trouble[0])
    ]
    best = min(reversed(candidates[-_MOST_CANDIDATES:]), key=pairing.cost_without)
    return _stray(parser, delimiters[best], dict(pairs)[best], delimiters)


class _Pairing:
    def __init__(self, delimiters: Sequence[_Delimiter]) -> None:
        self._delimiters = delimiters
        self._positions: defaultdict[str, list[int]] = defaultdict(list)
        for position, delimiter in enumerate(delimiters):
            self._positions[delimiter.line.string].append(position)

    def pairs(self, without: int | None) -> Iterator[_Pair]:
        """The blocks as Asciidoctor would pair their delimiters, in the order of their openers."""
        ends = [len(self._delimiters)]
        position = 0
        while position < len(self._delimiters):
            if position == ends[-1]:
                ends.pop()
            elif position != without:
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
            + _ODD_SPACING * (opener.looks_closing + closer.looks_opening)
        )

    def cost_without(self, position: int) -> int:
        return sum(map(self.cost, self.pairs(position)))


def _delimiters(parser: Parser, lines: Sequence[Line]) -> Iterator[_Delimiter]:
    headings = 0
    for index, line in enumerate(lines):
        before = lines[index - 1] if index else None
        if line.kind == HEADING and line.string[0] == "=":
            headings += before is None or before.kind in (BLANK, ATTRIBUTES)
        if line.kind != DELIMITER or line in parser.not_delimiters:
            continue
        typed = before.string if before and before.kind == ATTRIBUTES else ""
        leads_in = before is None or before.kind in (BLANK, ATTRIBUTES, TITLE, CONTINUATION)
        leads_out = index + 1 == len(lines) or lines[index + 1].kind in (BLANK, CONTINUATION)
        yield _Delimiter(
            line,
            kind_of(line, re.split(r"[],%#.]", typed[1:])[0]),
            headings,
            _branch_of(_scanned(parser, line), line),
            is_announced=re.match(_BLOCK_ATTRIBUTES, typed) is not None,
            looks_opening=leads_in and not leads_out,
            looks_closing=leads_out and not typed,
        )


def _scanned(parser: Parser, line: Line) -> Scanned:
    return scan(parser.sources.read(line.path), asciidoc=True, repaired=True)


def _branch_of(scanned: Scanned, line: Line) -> int:
    branches = [-1]
    for chunk in scanned.chunks:
        if not isinstance(chunk, Directive) or chunk.name == "include":
            continue
        if chunk.line.offset > line.offset:
            break
        if chunk.name == "endif":
            branches = branches[:-1] or [-1]
        elif not is_one_line(chunk) or chunk.line.place.contains(line.place):
            branches.append(chunk.line.offset)
    return branches[-1]


def _stray(
    parser: Parser, stray: _Delimiter, closer: int | None, delimiters: Sequence[_Delimiter]
) -> Stray:
    line = stray.line
    if closer is None:
        effect = "readers get all the text after it inside the block"
        effect = "readers lose all the text after it" if stray.kind == "comment" else effect
    else:
        effect = f"it pairs up with the one at {parser.where(delimiters[closer].line.place)}"
    if stray.looks_closing:
        cause, advice = "has no block to close", "Remove it"
    else:
        cause, advice = "is never closed", f"Add '{line.closer}' after the block"
    if stray.branch >= 0 or stray.looks_closing:
        advice += ", or put both delimiters under the same condition"
    message = f"This '{line.closer}' {cause}, so {effect}. {advice}."
    scanned = _scanned(parser, line)
    index = scanned.file.position(line.offset)[0] - 1
    return Stray(
        line, Problem("Structure.UnclosedBlock", line.place, message), _mends(stray, scanned, index)
    )


def _mends(stray: _Delimiter, scanned: Scanned, index: int) -> Mends:
    """Do without the delimiter, and without any code that seems to be its."""
    if stray.kind in CONTAINERS or stray.looks_closing:
        return {index: [""] if stray.looks_closing else []}
    mends: dict[int, list[str]] = {index: [stray.line.closer] * 2}
    lines = scanned.lines
    for number, line in enumerate(lines[index + 1 :], index + 1):
        if _ends_code(line, lines[number - 1]):
            break
        if line.string and not looks_like_directive(line.string):
            mends[number] = []
        elif line.string.startswith("include::"):
            mends[number] = [stray.line.closer, line.string, stray.line.closer]
    return mends


def _ends_code(line: Line, before: Line) -> bool:
    if line.kind in (DELIMITER, CONTINUATION) or line.list_type == "colist":
        return True
    if before.kind != BLANK:
        return False
    if line.kind in (ATTRIBUTES, TITLE) or line.string.startswith(("= ", "==", "include::")):
        return True
    return line.marker[:1] in ("*", ".") and not line.is_indented
