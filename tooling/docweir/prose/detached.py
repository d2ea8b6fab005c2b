"""Prose without its positions, which is plain data that one process can send to another.

A parser's `Text` works out positions on demand, so it holds on to the parser's state and code.
"""

from typing import NamedTuple

from docweir.model import Prose
from docweir.source import StandIn


class Match(NamedTuple):
    """What a rule found in one block of a page's prose."""

    rule: str
    block: int
    start: int
    end: int
    message: str


def detach(prose: Prose, *, keeps_file: bool) -> Prose:
    """Copy what rules can match. With `keeps_file`, the copy still tells which file holds it."""
    text = StandIn(prose.text.string, prose.text.span() if keeps_file else None)
    return Prose(text, prose.kind, tuple(prose.marks), prose.level, prose.within, prose.before)
