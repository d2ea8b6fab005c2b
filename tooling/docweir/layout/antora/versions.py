"""Versions: their order in a component, and which a git branch stands for."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from docweir.layout.antora.globs import as_regex

_SEMANTIC = re.compile(r"v([0-9].*)|([0-9]+|[0-9].*\..*)")
_SIGNS = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"  # In the order of Unicode's collation.


class _Versioned(Protocol):
    @property
    def version(self) -> str: ...
    @property
    def is_prerelease(self) -> bool: ...


_Version = TypeVar("_Version", bound=_Versioned)


def newest_first(versions: Iterable[_Version]) -> list[_Version]:
    """Sort one component's versions: prereleases, then no version, names, and numbers."""
    return sorted(versions, key=lambda own: (own.is_prerelease, _rank(own.version)), reverse=True)


def _rank(version: str) -> tuple[object, ...]:
    if semantic := _SEMANTIC.fullmatch(version):
        release, dash, label = (semantic[1] or semantic[2]).partition("-")
        numbers = [
            int(n or 0) if re.fullmatch("[0-9]{0,99}", n) else -1 for n in release.split(".")
        ]
        return 0, [*numbers, 0, 0][:3], not dash, _collated(label)
    return (1, _collated(version)) if version else (2,)


def _collated(text: str) -> tuple[object, ...]:
    """Return a key that sorts as a dictionary does: signs, numbers by value, and then letters."""
    letters = unicodedata.normalize("NFD", text)
    plain = "".join(c for c in letters.lower() if not unicodedata.combining(c))
    parts = [
        (1, part.zfill(20))
        if part.isdecimal()
        else (0, _SIGNS.index(part))
        if part in _SIGNS
        else (2, part)
        for part in re.findall(r"\d+|.", plain)
    ]
    return parts, letters.lower(), letters.swapcase()


def version_of_branch(branch: str, versions: Mapping[str, str]) -> str:
    """Return the version for the name or pattern that matches a branch, with its groups put in."""
    if branch in versions:
        return versions[branch]
    for pattern, version in versions.items():
        if match := re.fullmatch(as_regex(pattern), branch):
            groups = {"&": match[0], **{f"<{n}>": value for n, value in match.groupdict().items()}}
            groups |= {str(number): value for number, value in enumerate(match.groups(), 1)}
            parts = re.split(r"\$(<\w+>|\d|&)", version)
            parts[1::2] = [groups.get(name) or "" for name in parts[1::2]]
            return "".join(parts)
    return branch
