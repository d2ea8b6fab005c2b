"""A source line cut to fit a terminal, and where its marker goes."""

from typing import NamedTuple
from unicodedata import category, east_asian_width

from docweir.report.escape import inert

_TAB = "    "
_CUT = "..."


class Excerpt(NamedTuple):
    text: str
    indent: int  # Terminal cells before the marker.
    length: int  # Terminal cells of the marker.


def excerpt(line: str, start: int, end: int, room: int) -> Excerpt:
    """Cut `line` to at most `room` cells, with as much of `line[start:end]` as fits."""
    # Slicing first keeps the cost independent of the length of the line.
    head = line[max(start - room, 0) : start]
    before = _shown(head)
    marked = _shown(head + line[start : min(end, start + room)])[len(before) :]
    after = _shown(head + line[start : start + room + 1])[len(before) + len(marked) :]
    needed = min(_width(marked + after), room * 2 // 3)
    if _width(before) > room - needed:
        before = _CUT + _fit(before[::-1], room - needed - len(_CUT))[::-1]
    rest = marked + after
    if _width(before + rest) > room:
        rest = _fit(rest, room - _width(before) - len(_CUT))
        marked, rest = marked[: len(rest)], rest + _CUT
    return Excerpt((before + rest).rstrip(), _width(before), max(_width(marked), 1))


def _shown(text: str) -> str:
    return inert(text.replace("\t", _TAB))


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cells, text))


def _cells(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if east_asian_width(character) in "WF" else 1


def _fit(text: str, room: int) -> str:
    for index, character in enumerate(text):
        room -= _cells(character)
        if room < 0:
            return text[:index]
    return text
