"""Comments that switch rules off and on, and the block that follows each."""

from collections.abc import Sequence

from docweir.formats.asciidoc.lines import BLANK, COMMENT, ENTRY, Line
from docweir.model import Comment
from docweir.source import Span


class Comments:
    def __init__(self, found: list[Comment]) -> None:
        self._found = found
        self.waiting: list[int] = []  # The indexes of those that no block has followed yet.

    def note(self, text: str, span: Span) -> None:
        if "docweir:" in text or "vale" in text:
            self.waiting.append(len(self._found))
            self._found.append(Comment(span, text.strip()))

    def take(self) -> list[int]:
        """Take the comments for a block that starts now, to give to `settle` when it has ended."""
        taken, self.waiting = self.waiting, []
        return taken

    def settle(self, taken: list[int], lines: Sequence[Line]) -> None:
        """Say that `lines` are the next block. Only those in its first file make the span."""
        places = [line.place for line in lines if line.kind not in (BLANK, COMMENT, ENTRY)]
        if not places:
            taken += self.waiting
            self.waiting = taken
            return
        first = places[0]
        end = max(place.end for place in places if place.path == first.path)
        for index in taken:
            comment = self._found[index]
            self._found[index] = Comment(
                comment.span, comment.text, Span(first.path, first.start, end)
            )
