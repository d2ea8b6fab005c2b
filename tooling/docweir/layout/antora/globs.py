"""Antora's patterns for branches, tags and start paths."""

import re
from collections.abc import Sequence

_PART = re.compile(r"\(\?<\w+>|[?*+@!]?\(|\{\d+\.\.\d+\}|.", re.DOTALL)


def as_regex(pattern: str) -> str:
    """Translate a pattern, in which `*` matches any text. Unpaired brackets give a bad regex."""
    parts: list[str] = []
    closers: list[str] = []
    braces = 0
    for part in _PART.findall(pattern):
        if part == "!(":
            parts.append("(?!(?:")
            closers.append(")$).*?")
        elif part.startswith("(") or part.endswith("("):
            parts.append("(?:" if part[0] != "(" else part.replace("?<", "?P<"))
            closers.append(")" + part[0].strip("(@"))
        elif part == ")" and closers:
            parts.append(closers.pop())
        elif numbers := re.fullmatch(r"\{(\d{1,3})\.\.(\d{1,3})\}", part):
            low, high = sorted(map(int, numbers.groups()))
            parts.append(f"(?:{'|'.join(map(str, range(high, low - 1, -1)))})")
        elif part == "{" or (braces and part in ",}"):
            parts.append({"{": "(?:", ",": "|", "}": ")"}[part])
            braces += {"{": 1, ",": 0, "}": -1}[part]
        else:
            parts.append({"*": ".*?", "?": ".", "|": "|"}.get(part) or re.escape(part))
    return "".join(parts)


def names_ref(patterns: Sequence[str], name: str) -> bool:
    """Tell whether the patterns choose a branch or tag. The last one that matches decides."""
    verdicts = (p[:1] != "!" for p in reversed(patterns) if _matches(p.removeprefix("!"), name))
    return next(verdicts, bool(patterns) and patterns[0][:1] == "!")


def names_path(patterns: Sequence[str], path: str) -> bool:
    """Tell whether `start_paths` choose a folder. Only after a `!` does `*` cross folders."""
    steps = path.split("/")
    for pattern in reversed(patterns):
        if pattern[:1] == "!":
            if _matches(pattern[1:], path):
                return False
        elif len(own := pattern.split("/")) == len(steps) and all(map(_matches_step, own, steps)):
            return True
    return False


def _matches_step(pattern: str, name: str) -> bool:
    return _matches(pattern, name) and not (pattern[:1] == "*" and name[:1] in ("", "."))


def _matches(pattern: str, text: str) -> bool:
    try:
        return pattern == text or bool(re.fullmatch(as_regex(pattern), text))
    except re.error:
        return False
