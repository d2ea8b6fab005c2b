"""Which old finding each present one is. An old finding answers for one at most."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from os.path import commonprefix
from typing import NamedTuple

from docweir.changes.lines import Alignment, Hunk
from docweir.model import Finding
from docweir.source import SourceFile, Sources

# These are about a file as a whole, whatever its first line says.
_WHOLE_FILE_RULES = ("References.UnusedFile",)
_CONTEXT_CHARACTERS = 200
_CONTEXT_WORDS = 8
_LEAST_ALIKE = 0.5
_PARAGRAPH_END = re.compile(r"\n[ \t]*\n")


class Side(NamedTuple):
    sources: Sources
    findings: Sequence[Finding]


@dataclass(eq=False)
class _Spot:
    """A finding, and the text around it."""

    finding: Finding
    file: SourceFile
    path: str  # Today's name of the file.
    hunk: Hunk  # Counterparts have the same.

    @cached_property
    def _offsets(self) -> tuple[int, int]:
        found, offset = self.finding, self.file.offset
        return offset(found.line, found.column), offset(found.end_line, found.end_column)

    @cached_property
    def text(self) -> str:
        return " ".join(self.file.text[slice(*self._offsets)].split())

    @cached_property
    def line(self) -> str:
        return " ".join("".join(self.file.lines[self.finding.line - 1 : self.finding.line]).split())

    @cached_property
    def message(self) -> str:
        """Return the message without the line numbers and guesses that other edits can change."""
        return re.sub(r"(?:(?<=\w:)|(?<=line ))\d+| Did you mean .*", "", self.finding.message)

    @cached_property
    def context(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return the words before and after it in its paragraph, however that is wrapped."""
        (start, end), text = self._offsets, self.file.text
        before = _PARAGRAPH_END.split(text[max(start - _CONTEXT_CHARACTERS, 0) : start])[-1]
        after = _PARAGRAPH_END.split(text[end : end + _CONTEXT_CHARACTERS])[0]
        return _words(before)[-_CONTEXT_WORDS:], _words(after)[:_CONTEXT_WORDS]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset((*self.context[0], *_words(self.text), *self.context[1]))


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.lower()))


_Key = Callable[[_Spot], Hashable]
# From the surest evidence to the weakest. A finding whose key is false sits that round out.
_SAME_FILE: tuple[_Key, ...] = (
    lambda s: s.finding.rule in _WHOLE_FILE_RULES and s.path,
    lambda s: not s.hunk.changed and (s.path, s.hunk, s.finding.column),
    lambda s: (s.path, s.text, s.context, s.line),
    lambda s: (s.path, s.text, s.context),
)
_REWORDED: tuple[_Key, ...] = (lambda s: (s.path, s.text), lambda s: (s.path, s.message))
_MOVED: tuple[_Key, ...] = (
    lambda s: s.hunk.changed and (s.text, s.context, s.line),
    lambda s: s.hunk.changed and (s.text, s.line),
    lambda s: s.hunk.changed and any(s.context) and (s.text, s.context),
)


def pair_findings(old: Side, new: Side, renames: Mapping[str, str]) -> dict[Finding, Finding]:
    """Pair each present finding that was there before with what it was."""
    rounds = [
        *((key, _in_order) for key in _SAME_FILE),
        *((key, _by_likeness) for key in _REWORDED),
        *((key, _in_order) for key in _MOVED),
    ]
    unpaired = _spots(old, new, renames)
    pairs = {}
    for key, candidates in rounds:
        groups: dict[Hashable, tuple[list[_Spot], list[_Spot]]] = defaultdict(lambda: ([], []))
        for spot, side in unpaired.items():
            if value := key(spot):
                groups[spot.finding.rule, value][side].append(spot)
        for was, now in (pair for group in groups.values() for pair in candidates(*group)):
            if was in unpaired and now in unpaired:
                pairs[now.finding] = was.finding
                del unpaired[was], unpaired[now]
    return pairs


def _spots(old: Side, new: Side, renames: Mapping[str, str]) -> dict[_Spot, int]:
    """Return the spot of each finding, with 0 if it is old and 1 if it is present."""
    old_paths = {renames.get(finding.path, finding.path): finding.path for finding in old.findings}
    new_paths = {finding.path: finding.path for finding in new.findings}
    alignments = {
        path: Alignment(_lines(old.sources, path, old_paths), _lines(new.sources, path, new_paths))
        for path in old_paths | new_paths
    }
    spots = {}
    for side, (sources, findings) in enumerate((old, new)):
        for finding in findings:
            path = finding.path if side else renames.get(finding.path, finding.path)
            hunk = alignments[path].hunk(finding.line - 1, is_old=not side)
            spots[_Spot(finding, sources.read(finding.path), path, hunk)] = side
    return spots


def _lines(sources: Sources, path: str, with_findings: Mapping[str, str]) -> list[str]:
    """Return one side's lines of the file that has this path today."""
    if path not in with_findings and sources.locate(path) != ("file", path):
        return []
    return [line.rstrip() for line in sources.read(with_findings.get(path, path)).lines]


def _in_order(olds: list[_Spot], news: list[_Spot]) -> Iterable[tuple[_Spot, _Spot]]:
    # Among twins, one that keeps its variants is the likelier counterpart.
    olds.sort(key=lambda spot: spot.finding.variants)
    known = {spot.finding.variants for spot in olds}
    news.sort(key=lambda spot: (spot.finding.variants not in known, spot.finding.variants))
    return zip(olds, news, strict=False)


def _by_likeness(olds: list[_Spot], news: list[_Spot]) -> Iterable[tuple[_Spot, _Spot]]:
    scores = {pair: score for pair in product(olds, news) if (score := _likeness(*pair))}
    return sorted(scores, key=lambda pair: -scores[pair])


def _likeness(old: _Spot, new: _Spot) -> float:
    """Score how much of a finding's surroundings is left; 0 if too little to be the same one."""
    shared = 2 * len(old.vocabulary & new.vocabulary)
    overlap = shared / (len(old.vocabulary) + len(new.vocabulary) or 1)
    (old_before, old_after), (new_before, new_after) = old.context, new.context
    sides = (old_before[::-1], new_before[::-1]), (old_after, new_after)
    neighbours = sum(len(commonprefix(pair)) for pair in sides)  # noqa: RUF071 (words, not paths)
    in_place = old.hunk == new.hunk
    if old.line == new.line or overlap >= _LEAST_ALIKE or (in_place and neighbours):
        return 1 + overlap + in_place + neighbours
    return 0
