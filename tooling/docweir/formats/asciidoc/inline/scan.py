"""Finding markup in time that grows only with the length of the text.

A pattern such as `\\*(.+?)\\*` reads to the end of the text from each opening that has no closing.
These searches look for the two ends apart, and stop at the first opening that nothing closes.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from docweir.formats.asciidoc.inline.run import Run, pattern

CLOSING_BRACKET = r"\](?<!\\\])"


class Found(Struct, gc=False):
    opening: re.Match[str]
    start: int
    content_start: int
    content_end: int
    end: int

    @property
    def escaped(self) -> bool:
        return self.opening.string[self.start] == "\\"

    def content(self, run: Run) -> Run:
        return run.cut(self.content_start, self.content_end)

    def bracketed(self, run: Run) -> Run:
        """Return the content of a macro, in which "\\]" stands for a bracket."""
        return self.content(run).unescaped("]")


def next_opening(string: str, opening: str, mark: str, position: int) -> re.Match[str] | None:
    """Search quickly for a pattern of one character, perhaps roles in brackets, and `mark`."""
    index = string.find(mark, position)
    if index < 0:
        return None
    bracket = string.find("[", position, index)
    return pattern(opening).search(string, max((index if bracket < 0 else bracket) - 2, position))


def pairs(string: str, mark: str, opening: str, closing: str) -> Iterator[Found]:
    """Yield each stretch, never empty, from an `opening` with `mark` to the nearest `closing`."""
    position = 0
    while first := next_opening(string, opening, mark, position):
        last = pattern(closing).search(string, first.end() + 1)
        if last is None:
            return
        yield Found(first, first.start(), first.end(), last.start(), last.end())
        position = last.end()


def macros(string: str, head: str, shortest: int = 0) -> Iterator[Found]:
    """Yield each `head[content]`, with any backslash before it. `head` takes all that it can."""
    find_head, find_closing = pattern(head).search, pattern(CLOSING_BRACKET).search
    position = done = 0
    while first := find_head(string, position):
        position = first.end()
        if not string.startswith("[", position):
            continue
        last = find_closing(string, position + 1 + shortest)
        if last is None:
            return
        start = first.start()
        start -= start > done and string[start - 1] == "\\"
        yield Found(first, start, position + 1, last.start(), last.end())
        position = done = last.end()
