"""Matching many patterns quickly, and none for too long."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from string import printable

import regex

from docweir import limits
from docweir.errors import DocweirError, FileError
from docweir.memo import Memo
from docweir.prose.dialect import across_lines, for_regex
from docweir.prose.literals import EDGE, fits_in_a_word, folded, longest_word, required, words_of

Match = regex.Match[str]

_KEY_LENGTH = 3
_FEW_PATTERNS = 16  # For so few, looking for their strings is quicker than the index of words.
_COMMON = frozenset(printable)  # Most texts have any one of these.
# `regex` spells a counted repeat out in memory.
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
            raise FileError(self.path, f"'{self.typed}' is not a valid pattern: {cause}.") from None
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
            raise self._too_slow() from None

    def replace(self, text: str, replacement: Callable[[Match], str]) -> str:
        try:
            return self.compiled().sub(replacement, text, timeout=limits.PATTERN_SECONDS)
        except (TimeoutError, MemoryError):
            raise self._too_slow() from None

    def _too_slow(self) -> DocweirError:
        what = f"seconds for the pattern '{self.typed}'"
        return limits.exceeded(self.path, what, limits.PATTERN_SECONDS)


def scan(patterns: Sequence[Pattern], text: str) -> Iterator[tuple[Pattern, Match]]:
    """Yield the matches of the patterns as one alternation would: leftmost, then first listed."""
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
    """A test that tells from the words of a text which of many patterns may match in it."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._needs: list[list[list[str]]] = []
        self._all = frozenset(range(len(patterns)))
        self._always: set[int] = set()
        self._parts: dict[str, list[tuple[str, int]]] = {}  # Of words, by their first characters.
        self._index = Memo(self._needing)
        # Patterns that need nothing rare, but fit inside one, are tried once on each distinct word.
        self._by_trial: dict[int, Pattern] = {}
        self._tried: dict[str, tuple[int, ...]] = {}
        for number, pattern in enumerate(patterns):
            needs = required(pattern.source)
            if needs is None:
                pattern.compiled()  # A broken one is reported now, not when a text first needs it.
            self._needs.append([[s.replace(EDGE, "") for s in need] for need in needs or ()])
            words = set(map(longest_word, needs[0])) if needs else {""}
            is_rare = any(all(s not in _COMMON for s in need) for need in self._needs[-1])
            if "" in words and needs is not None and not is_rare and fits_in_a_word(pattern.source):
                self._by_trial[number] = pattern
            elif "" in words:
                self._always.add(number)
            for word in words - {""}:
                self._parts.setdefault(word[:_KEY_LENGTH], []).append((word, number))

    def candidates(self, text: str, among: Set[int] | None = None) -> list[int]:
        """Return the indexes of the patterns that may match, in order."""
        among = self._all if among is None else among
        if not among:
            return []
        found = [] if self._by_trial.keys().isdisjoint(among) else self._try(text, among)
        text = folded(text)
        if len(among) <= _FEW_PATTERNS:
            numbers: Set[int] = among - self._by_trial.keys()
        else:
            numbers = among & self._always.union(*map(self._index.__getitem__, words_of(text)))
        for number in numbers:
            for strings in self._needs[number]:
                for string in strings:
                    if string in text:
                        break
                else:
                    break
            else:
                found.append(number)
        return sorted(found)

    def _try(self, text: str, among: Set[int]) -> list[int]:
        words, patterns = text.split(" "), self._by_trial
        if new := {word for word in words if word not in self._tried}:
            joined = " ".join(new)
            found = [number for number, pattern in patterns.items() if pattern.search(joined)]
            for word in new:
                self._tried[word] = tuple([n for n in found if patterns[n].search(word)])
        return [n for n in set().union(*map(self._tried.__getitem__, words)) if n in among]

    def _needing(self, word: bytes) -> tuple[int, ...]:
        """Return the patterns that need some part of a word."""
        whole = f"{EDGE}{word.decode()}{EDGE}"
        sizes = range(1, _KEY_LENGTH + 1)
        keys = {whole[start : start + size] for start in range(len(whole)) for size in sizes}
        entries = (entry for key in keys & self._parts.keys() for entry in self._parts[key])
        return tuple(number for part, number in entries if part in whole)
