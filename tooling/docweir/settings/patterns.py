"""Path patterns in which `*` stays within one name and `**` crosses folders."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

_TOKEN = re.compile(r"\*\*/|\*\*|\*|\?|\[!?[^\]/]+\]|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def _translate(token: str) -> str:
    if token in _WILDCARDS:
        return _WILDCARDS[token]
    if len(token) == 1:
        return re.escape(token)
    negated = token[1] == "!" and len(token) > 3
    members = re.findall(r".-.|.", token[1 + negated : -1], re.DOTALL)
    ordered = ("-".join(map(re.escape, sorted(member[::2]))) for member in members)
    return f"[{'^/' if negated else ''}{''.join(ordered)}]"


class Patterns:
    def __init__(self, patterns: Iterable[str]) -> None:
        expressions = [
            "".join(map(_translate, _TOKEN.findall(pattern.removeprefix("./").strip("/"))))
            for pattern in patterns
        ]
        self._either = "|".join(expressions)

    def match(self, path: str) -> bool:
        return bool(self._either) and _matches(self._either, path)

    def cover(self, path: str) -> bool:
        """Whether a pattern matches `path`, or a folder that holds it."""
        return bool(self._either) and _matches(f"(?:{self._either})(?:/.*)?", path)


def _matches(expression: str, path: str) -> bool:
    return _compiled(expression).fullmatch(os.fsencode(path)) is not None


@lru_cache
def _compiled(expression: str) -> Any:
    import re2  # With `re`, a pattern that has many wildcards can take years.

    return re2.compile(f"(?s){expression}".encode(errors="replace"))
