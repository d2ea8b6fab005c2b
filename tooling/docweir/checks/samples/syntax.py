"""What the languages share."""

import re
from typing import NamedTuple

ELLIPSIS = r"(?:[\[(<]\s?(?:\.{3,}|…)\s?[\])>]|<?\.{2,}>?|…+|\. \. \.)"
PLACEHOLDER = r"<[^<>\n]*>|\$?\{\{[^{}\n]*\}\}|\$\{[^{}\n]*\}|\{[\w.-]+\}|\$\([^()\n]*\)|\*{3,}"
_CALLOUTS = re.compile(r"(?:[ \t]*(?:<(?:\d+|\.)>|[①-⑳❶-❿]))+[ \t]*$|[ \t]\(\d\d?\)$", re.MULTILINE)


class Fault(NamedTuple):
    offset: int
    cause: str


def blank(match: re.Match[str]) -> str:
    """Spaces in the place of a match, so that all else keeps its offset."""
    return re.sub(".", " ", match[0])


def without_callouts(text: str) -> str:
    return _CALLOUTS.sub(blank, text)
