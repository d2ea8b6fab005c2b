"""Matching many patterns quickly, and none for too long."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import regex

from docweir import limits
from docweir.errors import DocweirError
from docweir.prose.dialect import across_lines, for_regex, loosened

Match = regex.Match[str]

# Fewer patterns than this run faster than RE2 loads.
_WORTH_A_PREFILTER = 4
_PREFILTER_BYTES = 64_000_000
_WORD_BEYOND_ASCII = regex.compile(r"[^\W\x00-\x7f]")
# `regex` spells a counted repeat out in memory. RE2 has the same bound.
_MOST_REPEATS = 1000
_COUNT = re.compile(r"(?<![\\xpP])\{(\d+)[,}]")


class Pattern:
    """One pattern of a rule, compiled when it is first needed."""

    def __init__(self, source: str, path: str, typed: str, wraps: bool = False) -> None:
        self.source = across_lines(source) if wraps else source
        self.path = path
        self.typed = typed  # As the file has it.
        self._compiled: regex.Pattern[str] | None = None

    def compiled(self) -> regex.Pattern[str]:
        self._compiled = self._compiled or self._compile()
        return self._compiled

    def _compile(self) -> regex.Pattern[str]:
        self._check_size()
        try:
            return regex.compile(for_regex(self.source), cache_pattern=False)
        except (regex.error, ValueError, OverflowError, KeyError) as error:
            cause = getattr(error, "msg", error)
            raise DocweirError(
                f"{self.path}: '{self.typed}' is not a valid pattern: {cause}."
            ) from None
        except RecursionError:
            raise limits.exceeded(self.path, "levels of nesting", limits.NESTING) from None

    def _check_size(self) -> None:
        repeats = 1
        for count in _COUNT.findall(self.source):
            repeats *= max(int(count[:9]), 1)
        if repeats > _MOST_REPEATS**2:
            raise limits.exceeded(self.path, "repeats in one pattern", _MOST_REPEATS**2)

    def search(self, text: str, start: int = 0) -> Match | None:
        try:
            return self.compiled().search(text, start, timeout=limits.PATTERN_SECONDS)
        except (TimeoutError, MemoryError):
            what = f"seconds for the pattern '{self.typed}'"
            raise limits.exceeded(self.path, what, limits.PATTERN_SECONDS) from None


def scan(patterns: Sequence[Pattern], text: str) -> Iterator[tuple[Pattern, Match]]:
    """The matches that one alternation of the patterns has: leftmost, then the earliest listed."""
    ahead = [(pattern, match) for pattern in patterns if (match := pattern.search(text))]
    while ahead:
        first = min(ahead, key=lambda pair: pair[1].start())
        start, end = first[1].span()
        if end > start:
            yield first
        elif (end := end + 1) > len(text):
            return
        ahead = [
            (pattern, match)
            for pattern, old in ahead
            if (match := old if old.start() >= end else pattern.search(text, end))
        ]


class Prefilter:
    """Tells in one pass over a text which of many patterns may match in it."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._patterns = patterns
        self._sets: dict[bool, tuple[Any, list[int], list[int]]] = {}
        doubtful: Iterable[int] = range(len(patterns))
        if len(patterns) >= _WORTH_A_PREFILTER:
            self._sets[True] = self._build(True)
            doubtful = self._sets[True][2]
        # A broken pattern is reported now, and not on the day that some text first needs it.
        for index in doubtful:
            patterns[index].compiled()

    def candidates(self, text: str) -> Iterable[int]:
        """Indexes into the patterns, in order."""
        everything = range(len(self._patterns))
        if len(everything) < _WORTH_A_PREFILTER:
            return everything
        boundaries = text.isascii() or not _WORD_BEYOND_ASCII.search(text)
        if boundaries not in self._sets:
            self._sets[boundaries] = self._build(boundaries)
        search_set, members, refused = self._sets[boundaries]
        found = search_set and search_set.Match(text.encode())
        if not found:
            return everything
        return sorted([members[index - 1] for index in found if index] + refused)

    def _build(self, boundaries: bool) -> tuple[Any, list[int], list[int]]:
        import re2

        options = re2.Options()
        options.max_mem = _PREFILTER_BYTES
        options.log_errors = False
        search_set = re2.Set.SearchSet(options)
        # This always matches, so that no answer at all means that RE2 ran out of memory.
        search_set.Add("")
        members, refused = [], []
        for index, pattern in enumerate(self._patterns):
            try:
                search_set.Add(loosened(pattern.source, boundaries))
                members.append(index)
            except re2.error:
                refused.append(index)
        try:
            search_set.Compile()
        except re2.error:
            return None, [], []
        return search_set, members, refused
