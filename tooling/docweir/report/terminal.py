"""Colour, for the streams that want it."""

import os
from collections.abc import Callable
from typing import TextIO

Paint = Callable[[str, str], str]

_CODES = {
    "bold": "1",
    "dim": "2",
    "error": "1;31",
    "warning": "1;33",
    "suggestion": "1;36",
    "lost": "31",
    "gained": "32",
}


def painter(out: TextIO) -> Paint:
    """Return a function that gives a text a style, if `out` should have colour."""
    capable = out.isatty() and os.environ.get("TERM") != "dumb"
    if os.environ.get("NO_COLOR") or not (capable or os.environ.get("FORCE_COLOR")):
        return lambda style, text: text
    return lambda style, text: f"\x1b[{_CODES[style]}m{text}\x1b[0m"


def columns(out: TextIO) -> int:
    try:
        return os.get_terminal_size(out.fileno()).columns or 100
    except OSError:
        return 100
