"""Path patterns in which `*` stays within one name and `**` crosses folders."""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce

_TOKEN = re.compile(r"\*\*/|\*\*|\*|\?|\[!?[^\]/]+\]|.", re.DOTALL)


class Patterns:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._start = _automaton(tuple(p.removeprefix("./").strip("/") for p in patterns))

    def match(self, path: str) -> bool:
        return reduce(_State.__getitem__, path, self._start).accepts

    def cover(self, path: str) -> bool:
        """Tell whether a pattern matches `path`, or a folder that holds it."""
        state = self._start
        if not state.rests:
            return False
        for character in path:
            if character == "/" and state.accepts:
                return True
            state = state[character]
        return state.accepts


_Rest = tuple[str, ...]  # The tokens of a pattern that are still to match.
_WILDCARDS = {"**": ".", "*": "[^/]", "?": "[^/]"}


def _one_of(token: str) -> str:
    if len(token) == 1:
        return re.escape(token)
    negated = token[1] == "!" and len(token) > 3
    members = re.findall(r".-.|.", token[1 + negated : -1], re.DOTALL)
    ordered = ("-".join(map(re.escape, sorted(member[::2]))) for member in members)
    return f"[{'^/' if negated else ''}{''.join(ordered)}]"


class _State(dict[str, "_State"]):
    """What can be left of the patterns after a part of a path, and where each next character leads.

    With `re`, a pattern that has many wildcards can take years.
    """

    def __init__(self, rests: frozenset[_Rest]) -> None:
        self.rests, self.accepts = rests, () in rests

    def __missing__(self, character: str) -> "_State":
        state = self[character] = _state(
            rest if rest[0] in ("*", "**") else rest[1:]
            for rest in self.rests
            if rest and re.match(_WILDCARDS.get(rest[0]) or _one_of(rest[0]), character, re.DOTALL)
        )
        return state


_known_state = lru_cache(maxsize=4096)(_State)


def _state(rests: Iterable[_Rest]) -> _State:
    """Return the state of these rests, and of what is left if a wildcard matches nothing."""
    pending, reached = list(rests), set[_Rest]()
    while pending:
        if (rest := pending.pop())[:1] == ("**/",):
            pending += rest[1:], ("**", "/", *rest[1:])
        elif rest not in reached:
            reached.add(rest)
            pending += [rest[1:]] if rest[:1] in (("*",), ("**",)) else []
    return _known_state(frozenset(reached))


@lru_cache
def _automaton(patterns: tuple[str, ...]) -> _State:
    return _state(tuple(_TOKEN.findall(pattern)) for pattern in patterns if pattern)
