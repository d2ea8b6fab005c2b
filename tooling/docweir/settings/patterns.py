"""Path patterns in which `*` stays within one name and `**` crosses folders."""

import re
from collections.abc import Iterable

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
        self._regex = re.compile(f"(?:{'|'.join(expressions) or '(?!)'})", re.DOTALL)
        self._with_contents = re.compile(f"{self._regex.pattern}(?:/.*)?", re.DOTALL)

    def match(self, path: str) -> bool:
        return self._regex.fullmatch(path) is not None

    def cover(self, path: str) -> bool:
        """Whether a pattern matches `path`, or a folder that holds it."""
        return self._with_contents.fullmatch(path) is not None
