"""Which file became which. git cannot say, because the new name may not be staged yet."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from posixpath import basename

_LEAST_SHARED = 0.5
# A line in more files than this, such as a delimiter, says nothing about which file is which.
_COMMON = 50


def find_renames(
    gone: Mapping[str, Sequence[str]], added: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    """Map old names to new ones, given the lines of each file."""
    new_lines = {name: _distinct(lines) for name, lines in added.items()}
    holders: dict[str, list[str]] = defaultdict(list)
    namesakes: dict[str, list[str]] = defaultdict(list)
    for name, own in new_lines.items():
        namesakes[basename(name)].append(name)
        for line in own:
            holders[line].append(name)
    scored = []
    for old, lines in gone.items():
        own = _distinct(lines)
        telling = Counter(n for line in own if len(holders[line]) <= _COMMON for n in holders[line])
        for new in {*dict(telling.most_common(_COMMON)), *namesakes[basename(old)]}:
            shared = 2 * len(own & new_lines[new]) / (len(own) + len(new_lines[new]) or 1)
            same_name = basename(old) == basename(new)
            if shared >= _LEAST_SHARED or (same_name and shared):
                scored.append((-shared, not same_name, old, new))
    renames: dict[str, str] = {}
    taken = set()
    for *_, old, new in sorted(scored):
        if old not in renames and new not in taken:
            renames[old] = new
            taken.add(new)
    return renames


def _distinct(lines: Sequence[str]) -> set[str]:
    return {line.strip() for line in lines} - {""}
