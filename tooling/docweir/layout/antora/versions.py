"""Versions: which is a component's latest, and which a git branch stands for."""

import re
from collections.abc import Mapping

_SEMANTIC = re.compile(r"v?(\d+(?:\.[^-]*)?)(?:-(.*))?")
_GLOB_PART = re.compile(r"\(\?<\w+>|[?*+@]?\(|\{\d+\.\.\d+\}|\{[^{}]*\}|.")


def rank(version: str) -> tuple[object, ...]:
    """Return a key that sorts later versions higher: numbers, then names, then no version."""
    if semantic := _SEMANTIC.fullmatch(version):
        numbers = [int(n) if n.isdecimal() else -1 for n in semantic[1].split(".")]
        return 0, [*numbers, 0, 0][:3], semantic[2] is None, _natural(semantic[2] or "")
    return (1, _natural(version)) if version else (2,)


def _natural(text: str) -> list[str]:
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", text)]


def version_of_branch(branch: str, versions: Mapping[str, str]) -> str:
    """Return the version for the name or pattern that matches a branch, with its groups put in."""
    if branch in versions:
        return versions[branch]
    for pattern, version in versions.items():
        if match := re.fullmatch(_as_regex(pattern), branch):
            groups = {"&": match[0], **{f"<{n}>": value for n, value in match.groupdict().items()}}
            groups |= {str(number): value for number, value in enumerate(match.groups(), 1)}
            parts = re.split(r"\$(<\w+>|\d|&)", version)
            parts[1::2] = [groups.get(name) or "" for name in parts[1::2]]
            return "".join(parts)
    return branch


def _as_regex(pattern: str) -> str:
    parts, closers = [], []
    for part in _GLOB_PART.findall(pattern):
        if part.startswith("(") or part.endswith("("):
            parts.append("(?:" if part[0] != "(" else part.replace("?<", "?P<"))
            closers.append(")" + part[0].strip("(@"))
        elif part == ")" and closers:
            parts.append(closers.pop())
        elif numbers := re.fullmatch(r"\{(\d{1,3})\.\.(\d{1,3})\}", part):
            low, high = sorted(map(int, numbers.groups()))
            parts.append(f"(?:{'|'.join(map(str, range(high, low - 1, -1)))})")
        elif part[0] == "{" and len(part) > 1:
            parts.append(f"(?:{'|'.join(map(re.escape, part[1:-1].split(',')))})")
        else:
            parts.append({"*": ".*?", "?": ".", "|": "|"}.get(part) or re.escape(part))
    return "".join(parts)
