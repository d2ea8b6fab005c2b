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


class Fault(NamedTuple):
    offset: int
    cause: str


def blank(match: re.Match[str]) -> str:
    """Return spaces for a match, so that all else keeps its offset."""
    return re.sub(".", " ", match[0])


def without_callouts(text: str) -> str:
    lines = text.split("\n")  # Few end like a callout, and the pattern is slow to search for.
    return "\n".join([_CALLOUTS.sub(blank, x) if _may_have_callout(x) else x for x in lines])


def _may_have_callout(line: str) -> bool:
    last = line.rstrip(" \t")[-1:]
    return last in ">)/#" or not last.isascii()
