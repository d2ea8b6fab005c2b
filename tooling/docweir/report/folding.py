"""Showing a cause that repeats only a few times."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docweir.model import Finding

_MOST_UNFOLDED = 10
_SHOWN = 3


class Listed(NamedTuple):
    path: str
    finding: Finding
    folded: Sequence[Finding] = ()  # The later ones like it, which are not shown.


def fold(placed: Sequence[tuple[str, Finding]]) -> Iterator[Listed]:
    """Yield the findings to list, with those of the same rule and message folded after a few."""
    alike: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for _, finding in placed:
        alike[finding.rule, finding.message].append(finding)
    seen: dict[tuple[str, str], int] = defaultdict(int)
    for path, finding in placed:
        cause = finding.rule, finding.message
        seen[cause] += 1
        if len(alike[cause]) <= _MOST_UNFOLDED or seen[cause] < _SHOWN:
            yield Listed(path, finding)
        elif seen[cause] == _SHOWN:
            yield Listed(path, finding, alike[cause][_SHOWN:])
