"""The known names to compare with a wrong one, in a time that grows only with the project."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable

# So many names are compared in full. After that, only those that start or end alike.
_BUDGET = 300_000
_NEIGHBOURS = 8


class Hints:
    def __init__(self) -> None:
        self._sorted: dict[Hashable, tuple[list[str], list[str]]] = {}
        self._compared = 0

    def candidates(self, name: str, key: Hashable, known: Callable[[], Iterable[str]]) -> list[str]:
        """Return some or all of the `known` names, which are asked for once for each `key`."""
        if key not in self._sorted:
            names = sorted(known())
            self._sorted[key] = names, sorted(other[::-1] for other in names)
        forward, backward = self._sorted[key]
        self._compared += len(forward)
        if self._compared <= _BUDGET:
            return forward
        return [*_around(forward, name), *(end[::-1] for end in _around(backward, name[::-1]))]


def _around(names: list[str], name: str) -> list[str]:
    index = bisect_left(names, name)
    return names[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
