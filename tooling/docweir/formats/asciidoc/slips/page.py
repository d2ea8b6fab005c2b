"""Reporting the slips of one page at their places in its files."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from docweir.formats.asciidoc.blocks.parser import Parser
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.lexer import lex
from docweir.formats.asciidoc.lines import Line
from docweir.formats.asciidoc.slips.slip import Replacement, Slip
from docweir.model import Change, Problem, new_problem
from docweir.source import Span, Text

# The only asterisk of a line or a cell, after its last word.
_SIGN_OF_A_NOTE = r"(?m)(?:^|\|)[^*|\n]*(?:[^\W_]|\))\*(?: \+)?[ \t]*(?:\r?$|\|)"


class PageSlips:
    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.problems: list[Problem] = []
        self.broken_lines: set[tuple[str, int]] = set()  # Reported block markup, by its offset.
        self.open_fences: set[tuple[str, str]] = set()  # Wrong delimiters that await their like.
        self.without_subs: list[Span] = []  # What follows the lost attribute line of some code.
        self._has_page_wide = False

    def report(
        self,
        name: str,
        at: Span | None,
        message: str,
        fix: Iterable[Change] = (),
        *,
        is_guess: bool = False,
    ) -> None:
        if at:
            self.problems.append(new_problem(name, at, message, fix).uncertain(is_guess))

    def place(self, inline: Inline, slips: Iterable[Slip]) -> None:
        for slip in slips:
            is_undefined = slip.if_defined and slip.if_defined not in self.parser.store.written
            is_spared = slip.is_page_wide and (self._has_page_wide or self.parser.mode.alone)
            if not (is_undefined or is_spared):
                self._has_page_wide |= slip.is_page_wide
                fix = changes(inline.source, slip.fix)
                span = inline.span(slip.at)
                if span and not (slip.may_be_note and self._follows_a_sign(span)):
                    problem = new_problem(slip.name, span, slip.message, fix).uncertain(
                        slip.is_guess
                    )
                    self.problems.append(replace(problem, is_project_wide=slip.is_project_wide))

    def _follows_a_sign(self, span: Span) -> bool:
        """Tell whether an asterisk further up in the file points to a note."""
        above = self.parser.sources.read(span.path).text[: span.start]
        return re.search(_SIGN_OF_A_NOTE, above) is not None

    def typed(self, span: Span) -> str:
        return self.parser.sources.read(span.path).text[span.start : span.end]

    def lines_around(self, span: Span) -> tuple[list[Line], int]:
        """Return the typed lines of a file, and the index of the one where `span` starts."""
        file = self.parser.sources.read(span.path)
        return lex(file).lines, file.position(span.start)[0] - 1


def changes(text: Text, fix: Sequence[Replacement]) -> list[Change]:
    """Return the changes for a fix, or none unless every range is typed just as it reads."""
    found = []
    for start, end, new in fix:
        span = text.typed_span(start, end) if end <= len(text.string) else None
        if span is None or text.touches_value(start, end):
            return []
        found.append(Change(span, new))
    return found


def line_before(line: Line, text: str) -> Change:
    return Change(Span(line.path, line.offset, line.offset), f"{text}\n")


def first_above(lines: Sequence[Line], index: int, *kinds: int) -> int:
    """Return the index of the first in the run of such lines that stands above `index`."""
    while index and lines[index - 1].kind in kinds:
        index -= 1
    return index
