"""Changing the indentation of verbatim lines."""

from collections.abc import Sequence

from docweir.formats.asciidoc.lines import WHITESPACE, Line, as_line
from docweir.source import Joined, StandIn, Text

_WIDEST = 200  # For an indent or a tab: more is a mistake, and would only use up memory.


def reindent(lines: Sequence[Line], indent: int = 0, tab_size: int = 0) -> Sequence[Line]:
    """Expand tabs, then give the least indented line `indent` spaces, unless that is negative."""
    if tab_size > 0:
        lines = [_expand_tabs(line, min(tab_size, _WIDEST)) for line in lines]
    if indent < 0:
        return lines
    margins = (len(li.string) - len(li.string.lstrip(WHITESPACE)) for li in lines if li.string)
    margin = min(margins, default=0)
    if margin == indent == 0:
        return lines
    padding = StandIn(" " * min(indent, _WIDEST))
    return [_shift(line, margin, padding) if line.string else line for line in lines]


def _shift(line: Line, margin: int, padding: Text) -> Line:
    rest = line.slice(margin)
    return as_line(Joined((padding, rest)) if padding.string else rest, line)


def _expand_tabs(line: Line, size: int) -> Line:
    if "\t" not in line.string:
        return line
    parts: list[Text] = []
    start = column = 0
    for run in line.string.split("\t"):
        if parts:
            parts.append(StandIn(" " * (size - column % size), line.span(start - 1, start)))
            column += len(parts[-1].string)
        parts.append(line.slice(start, start + len(run)))
        start += len(run) + 1
        column += len(run)
    return as_line(Joined(parts), line)
