"""What the languages share."""

import re
from typing import NamedTuple

ELLIPSIS = r"(?:[\[(<]\s?(?:\.{3,}|…)\s?[\])>]|<?\.{2,}>?|…+|\. \. \.)"
PLACEHOLDER = r"<[^<>\n]*>|\$?\{\{[^{}\n]*\}\}|\$\{[^{}\n]*\}|\{[\w.-]+\}|\$\([^()\n]*\)|\*{3,}"
# A parser may take out the number of a callout, and leave the comment that hid it.
_CALLOUTS = re.compile(
    r"(?:(?<!\S)//|#)?(?:[ \t]{0,9}+(?:<(?:\d+|\.)>|[①-⑳❶-❿])){1,9}[ \t]*$"
    r"|[ \t]\(\d\d?\)$|(?:(?<!\S)//|#)[ \t]*$",
    re.MULTILINE,
)
_END_OF_CALLOUT = re.compile(r"[>)/#①-⑳❶-❿][ \t]*$", re.MULTILINE)  # Far quicker to search for.


class Fault(NamedTuple):
    offset: int
    cause: str


def blank(match: re.Match[str]) -> str:
    """Return spaces for a match, so that all else keeps its offset."""
    return re.sub(".", " ", match[0])


def without_callouts(text: str) -> str:
    return _CALLOUTS.sub(blank, text) if _END_OF_CALLOUT.search(text) else text
