"""What a check yields."""

from collections.abc import Sequence
from typing import NamedTuple

from docweir.formats.asciidoc.inline.run import Ends
from docweir.model import Change
from docweir.source import Span

_LONGEST_QUOTE = 48

# A range of the text as it is typed, and what replaces it.
Replacement = tuple[int, int, str]


class Slip(NamedTuple):
    """A slip in one text. It holds no positions, so equal texts share it."""

    at: Ends
    message: str
    fix: tuple[Replacement, ...] = ()
    name: str = ""  # Of a check or rule, if the cause is not that of the check that found it.
    if_defined: str | None = None  # It is a slip only where this attribute is set.
    is_page_wide: bool = False  # One cause explains all its like on the page.
    is_project_wide: bool = False  # As for `Problem`.
    is_guess: bool = False  # The characters may be meant as they are.
    may_be_note: bool = False  # It is no slip if an asterisk further up points to it.


class BlockSlip(NamedTuple):
    span: Span | None
    message: str
    fix: Sequence[Change] = ()
    name: str = ""  # As for `Slip`.
    is_guess: bool = False


def quote(string: str) -> str:
    """Return some typed text, shortened and quoted for a message."""
    string = " ".join(string.split())
    return f"'{string}'" if len(string) <= _LONGEST_QUOTE else f"'{string[:_LONGEST_QUOTE]}...'"
