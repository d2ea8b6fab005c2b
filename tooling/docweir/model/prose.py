"""Prose as a reader gets it, whatever markup it was written in."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from docweir.model.findings import Change
from docweir.source import Span, Text, Typed

# docutils takes a shorter line for ordinary text in some places.
_SHORTEST_ADORNMENT = 4


class Mark(NamedTuple):
    """A stretch of `Prose.text`. "code" also covers whatever else is not prose, such as a URL."""

    kind: Literal["strong", "emphasis", "code", "link"]
    start: int
    end: int


class Prose(Struct, eq=False, gc=False):
    """One paragraph, heading, list item or cell, without markup and with attributes expanded.

    It has the signs that its markup makes, such as ©. Apostrophes stay as typed, and line
    breaks stay "\\n".
    """

    text: Text
    # "item" is a list item's own text; its later paragraphs are "paragraph", within "list".
    kind: Literal["paragraph", "heading", "item", "term", "cell", "header", "caption", "alt"]
    marks: Sequence[Mark] = ()
    level: int = 0  # Of a heading; a page's title is 1.
    within: tuple[Literal["list", "table", "quote", "admonition", "history"], ...] = ()
    before: Literal["list", "sample"] | None = None  # What comes right after it.
    attributes: Mapping[str, Text] = {}  # The values in force here.
    adornments: tuple[Typed, ...] = ()  # The lines over and under a title, which must fit it.
    source: Text | None = None  # With its markup, as a catalogue of translations has it.
    stands_alone: bool = True  # False where a style or a directive around it says how it is read.
    _is_code: bytearray | None = None

    def set_text(self, text: Text, marks: Sequence[Mark]) -> None:
        """Give it other words."""
        self.text, self.marks, self._is_code = text, marks, None

    def code_in(self, start: int, end: int) -> int:
        """Count the characters of `text.string[start:end]` that are code."""
        if self._is_code is None:
            self._is_code = bytearray(len(self.text.string))
            for kind, low, high in self.marks:
                if kind == "code":
                    self._is_code[low:high] = b"\1" * (high - low)
        return self._is_code.count(1, start, end)

    def fix(
        self, start: int, end: int, replacement: str, reads_as: str | None = None
    ) -> tuple[Change, ...]:
        """Return the changes that replace `text.string[start:end]`, if it is typed in one piece.

        `reads_as` is what readers get for a replacement that is markup.
        """
        span = self.text.typed_span(start, end)
        if span is None:
            return ()
        change = Change(span, replacement, replacement if reads_as is None else reads_as)
        growth = len(replacement) - (end - start)
        if growth == 0 or self.text.touches_value(start, end):
            return (change,)
        return (change, *(_resize(line, growth) for line in self.adornments))


def _resize(line: Typed, growth: int) -> Change:
    span = Span(line.path, line.offset, line.offset + len(line.string))
    return Change(span, line.string[0] * max(len(line.string) + growth, _SHORTEST_ADORNMENT))
