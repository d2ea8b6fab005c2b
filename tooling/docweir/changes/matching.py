"""Which old finding each present one is. An old finding answers for one at most."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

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


class _Stretch(NamedTuple):
    """A line's place in the comparison of its file. Counterparts have the same place."""

    changed: bool
    line: int  # In today's file: the line itself, or the first of the changed lines around it.


@dataclass(eq=False)
class _Spot:
    """A finding, and the text around it."""

    finding: Finding
    file: SourceFile
    path: str  # Today's name of the file.
    stretch: _Stretch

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
    lambda s: not s.stretch.changed and (s.path, s.stretch, s.finding.column),
    lambda s: (s.path, s.text, s.context, s.line),
    lambda s: (s.path, s.text, s.context),
)
_MOVED: tuple[_Key, ...] = (
    lambda s: s.stretch.changed and (s.text, s.context, s.line),
    lambda s: s.stretch.changed and (s.text, s.line),
    lambda s: s.stretch.changed and any(s.context) and (s.text, s.context),
)


def pair_findings(old: Side, new: Side, renames: Mapping[str, str]) -> dict[Finding, Finding]:
    """Pair each present finding that was there before with what it was."""
    pairs = _Pairs(*_spots(old, new, renames))
    for key in _SAME_FILE:
        pairs.equal(key)
    pairs.alike(lambda s: (s.path, s.text))
    pairs.alike(lambda s: (s.path, s.message))
    for key in _MOVED:
        pairs.equal(key)
    return pairs.found


def _spots(old: Side, new: Side, renames: Mapping[str, str]) -> tuple[list[_Spot], list[_Spot]]:
    old_files = {renames.get(f.path, f.path): old.sources.read(f.path) for f in old.findings}
    new_files = {f.path: new.sources.read(f.path) for f in new.findings}
    places = {
        path: _align(
            old_files[path].lines if path in old_files else _lines(old.sources, path),
            new_files[path].lines if path in new_files else _lines(new.sources, path),
        )
        for path in old_files.keys() | new_files.keys()
    }

    def spot(finding: Finding, path: str, file: SourceFile, side: int) -> _Spot:
        return _Spot(finding, file, path, places[path][side](finding.line - 1))

    renamed = ((f, renames.get(f.path, f.path)) for f in old.findings)
    return (
        [spot(f, path, old_files[path], 0) for f, path in renamed],
        [spot(f, f.path, new_files[f.path], 1) for f in new.findings],
    )


def _lines(sources: Sources, path: str) -> list[str]:
    return sources.read(path).lines if sources.locate(path) == ("file", path) else []


def _align(old: list[str], new: list[str]) -> list[Callable[[int], _Stretch]]:
    """Return a function from a line's index to its place, for the old file and for the new."""
    if old == new:
        return [lambda index: _Stretch(False, index)] * 2
    sides: tuple[list[_Stretch], list[_Stretch]] = ([], [])
    matcher = SequenceMatcher(None, [s.rstrip() for s in old], [s.rstrip() for s in new])
    for tag, old_start, old_end, start, end in matcher.get_opcodes():
        for places, count in zip(sides, (old_end - old_start, end - start), strict=True):
            same = tag == "equal"
            places += (_Stretch(not same, start + n * same) for n in range(count))
    # A finding can also sit just past the last line.
    return [[*places, _Stretch(False, len(new))].__getitem__ for places in sides]


class _Pairs:
    def __init__(self, old: list[_Spot], new: list[_Spot]) -> None:
        self.found: dict[Finding, Finding] = {}
        self._old = dict.fromkeys(old)
        self._new = dict.fromkeys(new)

    def equal(self, key: _Key) -> None:
        for olds, news in self._groups(key):
            # Among twins, one that keeps its variants is the likelier counterpart.
            olds.sort(key=lambda spot: spot.finding.variants)
            known = {spot.finding.variants for spot in olds}
            news.sort(key=lambda spot: (spot.finding.variants not in known, spot.finding.variants))
            for old, new in zip(olds, news, strict=False):
                self._take(old, new)

    def alike(self, key: _Key) -> None:
        for olds, news in self._groups(key):
            scored = [(s, old, new) for old in olds for new in news if (s := _likeness(old, new))]
            for _, old, new in sorted(scored, key=lambda entry: -entry[0]):
                if old in self._old and new in self._new:
                    self._take(old, new)

    def _groups(self, key: _Key) -> Iterable[tuple[list[_Spot], list[_Spot]]]:
        groups: dict[Hashable, tuple[list[_Spot], list[_Spot]]] = defaultdict(lambda: ([], []))
        for side, spots in enumerate((self._old, self._new)):
            for spot in spots:
                if value := key(spot):
                    groups[spot.finding.rule, value][side].append(spot)
        return groups.values()

    def _take(self, old: _Spot, new: _Spot) -> None:
        self.found[new.finding] = old.finding
        del self._old[old], self._new[new]


def _likeness(old: _Spot, new: _Spot) -> float:
    """Score how much of a finding's surroundings is left; 0 if too little to be the same one."""
    shared = 2 * len(old.vocabulary & new.vocabulary)
    overlap = shared / (len(old.vocabulary) + len(new.vocabulary) or 1)
    (old_before, old_after), (new_before, new_after) = old.context, new.context
    sides = (old_before[::-1], new_before[::-1]), (old_after, new_after)
    neighbours = sum(len(commonprefix(pair)) for pair in sides)  # noqa: RUF071 (words, not paths)
    in_place = old.stretch == new.stretch
    if old.line == new.line or overlap >= _LEAST_ALIKE or (in_place and neighbours):
        return 1 + overlap + in_place + neighbours
    return 0
