"""Matching the callout marks in code with the list that explains them."""

import re
from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import NamedTuple

from docweir.formats.asciidoc.lines import Line
from docweir.formats.asciidoc.state import ParserState
from docweir.model import RuleName
from docweir.source import Span


class CalloutUse(NamedTuple):
    span: Span
    number: int


class Callouts:
    """The marks since the last list. Several blocks may share one list."""

    def __init__(self, page: ParserState) -> None:
        self._page = page
        self._marks: list[CalloutUse] = []
        self._code_is_missing = False
        self._cited: set[str] = set()  # The numbers in brackets in this section's prose...
        self._searched = 0  # ...up to this index into the page's prose.

    def add(self, marks: Sequence[CalloutUse], *, code_is_missing: bool) -> None:
        self._marks += marks
        self._code_is_missing |= code_is_missing

    def take(self) -> list[CalloutUse] | None:
        """Take the marks for a list that starts now; None if some code is not there to be read."""
        marks = None if self._code_is_missing else self._marks
        self._marks, self._code_is_missing = [], False
        return marks

    def check_list(self, marks: Sequence[CalloutUse] | None, items: Sequence[Line]) -> None:
        """Report the first disagreement only: the rest follow from it."""
        if marks is not None and (found := _disagreement(marks, items, self._is_cited)):
            self._page.report(RuleName.CALLOUTS, *found)

    def expect_no_list(self) -> None:
        """Report a mark that is left without a list at the end of a section or of the page."""
        mark = next(filterfalse(self._is_cited, self._marks), None)
        if mark and not self._page.missing_includes.any_between(self._marks[-1].span, None):
            message = (
                f"Readers see the mark ({mark.number}) with no explanation. "
                "Start a list of '<1>' items after the block, with a blank line before it, "
                "or remove the mark."
            )
            self._page.report(RuleName.CALLOUTS, mark.span, message)
        self._marks, self._code_is_missing = [], False
        self._cited, self._searched = set(), len(self._page.reading.prose)

    def _is_cited(self, mark: CalloutUse) -> bool:
        """Tell whether the section's prose explains the mark, as in "the field marked (1)"."""
        prose = self._page.reading.prose
        for block in prose[self._searched :]:
            self._cited.update(re.findall(r"\(([0-9]+)\)", block.text.string))
            if block.text.string.isdecimal():  # It heads a row of a table, or is a term.
                self._cited.add(block.text.string)
        self._searched = len(prose)
        return str(mark.number) in self._cited


def _disagreement(
    marks: Sequence[CalloutUse], items: Sequence[Line], is_cited: Callable[[CalloutUse], bool]
) -> tuple[Span, str] | None:
    numbers = {mark.number for mark in marks}
    automatic = 0
    for position, item in enumerate(items, 1):
        typed = item.string[1 : item.string.index(">")]
        span = Span(item.path, item.place.start, item.place.start + len(typed) + 2)
        automatic += typed == "."
        if (str(automatic) if typed == "." else typed) != str(position):
            return span, (
                f"Readers see this item as number {position}, although it is typed as <{typed}>. "
                "Number the items from 1, and join any text between them with '+'."
            )
        if position not in numbers:
            return span, (
                f"Readers see an explanation for ({position}), but the code has no such mark. "
                f"End a line of the code with '<{position}>', or remove this item."
            )
    for mark in marks:
        if not 0 < mark.number <= len(items) and not is_cited(mark):
            return mark.span, (
                f"Readers see the mark ({mark.number}) with no explanation: the list ends at "
                f"<{len(items)}>. Add the item to the list, or remove the mark."
            )
    return None
