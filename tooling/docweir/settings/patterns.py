"""Path patterns in which `*` stays within one name and `**` crosses folders."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(r"\*\*/|\*\*|\*|\?|\[!?[^\]/]+\]|.", re.DOTALL)


class Patterns:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._start = _automaton(tuple(p.removeprefix("./").strip("/") for p in patterns))

    def match(self, path: str) -> bool:
        state = self._start
        if state.is_dead:
            return False
        for character in path:
            state = state[character]
        return state.accepts

    def cover(self, path: str) -> bool:
        """Whether a pattern matches `path`, or a folder that holds it."""
        state = self._start
        if state.is_dead:
            return False
        for character in path:
            if character == "/" and state.accepts:
                return True
            state = state[character]
        return state.accepts


class _Step(NamedTuple):
    takes: str | None  # An expression for one character. None ends a pattern.
    moves: int = 1  # How many steps on that character leads.
    skips: tuple[int, ...] = ()  # The same, for no character at all.


_WILDCARDS = {
    "**/": (_Step("(?!)", skips=(1, 3)), _Step(".", moves=0, skips=(1,)), _Step("/")),
    "**": (_Step(".", moves=0, skips=(1,)),),
    "*": (_Step("[^/]", moves=0, skips=(1,)),),
    "?": (_Step("[^/]"),),
}


def _steps(pattern: str) -> Iterator[_Step]:
    for token in _TOKEN.findall(pattern):
        yield from _WILDCARDS.get(token) or [_Step(_one_of(token))]
    yield _Step(None)


def _one_of(token: str) -> str:
    if len(token) == 1:
        return re.escape(token)
    negated = token[1] == "!" and len(token) > 3
    members = re.findall(r".-.|.", token[1 + negated : -1], re.DOTALL)
    ordered = ("-".join(map(re.escape, sorted(member[::2]))) for member in members)
    return f"[{'^/' if negated else ''}{''.join(ordered)}]"


class _State(dict[str, "_State"]):
    """Every step that the path so far can have reached, and where each next character leads.

    With `re`, a pattern that has many wildcards can take years.
    """

    __slots__ = ("_known", "_reached", "_steps", "accepts", "is_dead")

    def __init__(
        self, steps: list[_Step], reached: frozenset[int], known: dict[frozenset[int], "_State"]
    ) -> None:
        self._steps, self._reached, self._known = steps, reached, known
        self.is_dead = not reached
        self.accepts = any(steps[index].takes is None for index in reached)

    def __missing__(self, character: str) -> "_State":
        following = [
            index + step.moves
            for index in self._reached
            if (step := self._steps[index]).takes and re.match(step.takes, character, re.DOTALL)
        ]
        self[character] = _state(self._steps, following, self._known)
        return self[character]


def _state(steps: list[_Step], pending: list[int], known: dict[frozenset[int], _State]) -> _State:
    reached = set()
    while pending:
        if (index := pending.pop()) not in reached:
            reached.add(index)
            pending += (index + skip for skip in steps[index].skips)
    key = frozenset(reached)
    return known.setdefault(key, _State(steps, key, known))


@lru_cache
def _automaton(patterns: tuple[str, ...]) -> _State:
    steps: list[_Step] = []
    starts = []
    for pattern in filter(None, patterns):
        starts.append(len(steps))
        steps += _steps(pattern)
    return _state(steps, starts, {})
