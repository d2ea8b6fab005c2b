"""A slip in one text. It holds no positions, so equal texts share it."""

from typing import NamedTuple

from docweir.formats.asciidoc.inline.run import Ends
from docweir.model import RuleName

MARKUP = RuleName.MARKUP
GARBLED = RuleName.GARBLED_CODE
INDENT = RuleName.STRAY_INDENT
_LONGEST_QUOTE = 48

# A range of the text as it is typed, and what replaces it.
Replacement = tuple[int, int, str]


class Slip(NamedTuple):
    at: Ends
    message: str
    fix: tuple[Replacement, ...] = ()
    rule: str = MARKUP
    if_defined: str | None = None  # It is a slip only where this attribute is set.
    is_page_wide: bool = False  # One cause explains all its like on the page.


def quote(string: str) -> str:
    """Some typed text, for a message."""
    string = " ".join(string.split())
    return f"'{string}'" if len(string) <= _LONGEST_QUOTE else f"'{string[:_LONGEST_QUOTE]}...'"
