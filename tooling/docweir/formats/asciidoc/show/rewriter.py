"""Lines that are being rewritten, without changing the blocks that they make."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from docweir.formats.asciidoc.lexer import looks_like_directive
from docweir.formats.asciidoc.lines import (
    ATTRIBUTES,
    BLANK,
    CONTINUATION,
    DELIMITER,
    Line,
    lines_of,
    made_up,
)
from docweir.source import SourceFile, Span, Text

_BLOCK_COMMENT = "////"


class Rewriter:
    """The lines have the path "", and offsets into the text that they make together."""

    def __init__(self, strings: Sequence[str]) -> None:
        file = SourceFile("", "".join(f"{string}\n" for string in strings))
        self._text, self._starts = file.text, file.line_starts
        self.lines = lines_of("", strings, self._starts)
        self._edits: defaultdict[int, list[tuple[int, int, str]]] = defaultdict(list)
        self._left_out: dict[int, str] = {}  # With the empty comment that could fill it.
        self._prose: set[int] = set()
        self._after_lists: set[int] = set()
        self._excess_levels: dict[int, int] = {}

    def _index(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _edit(self, span: Span, new: str) -> None:
        if not span.path:  # A span with a path is in a file of attributes.
            self._edits[self._index(span.start)].append((span.start, span.end, new))

    def replace(
        self, text: Text, written: str, escape: Callable[[str], str], *, is_prose: bool
    ) -> None:
        """Write `text` as `written`: line by line if possible, as comments may stand between."""
        old, new = text.string.split("\n"), written.split("\n")
        start = 0
        for before, after in (
            zip(old, new, strict=True) if len(old) == len(new) else [(text.string, written)]
        ):
            head, tail = _shared_ends(before, after)
            span = text.span(start + head, start + len(before) - tail)
            if span and before != after:
                self._edit(span, escape(after[head : len(after) - tail]))
                if is_prose:
                    self._prose.add(self._index(span.start))
            start += len(before) + 1

    def rewrite(self, lines: Sequence[Line], new: str) -> None:
        first = lines[0].span()
        last = next(filter(None, (line.span() for line in reversed(lines))), None)
        if first and last:
            self._edit(Span(first.path, first.start, last.end), new)

    def leave_out(self, lines: Sequence[Line], filler: str) -> None:
        for line in lines:
            span = line.span() or line.place
            if span.path or (line.kind == BLANK and line in (lines[0], lines[-1])):
                continue
            index = self._index(span.start)
            if span == self.lines[index].place:
                self._left_out[index] = max(filler, self._left_out.get(index, ""))
            else:  # It shares its line with a table's separator.
                self._edit(span, "")

    def retitle(self, lines: Sequence[Line], marker: str, excess_levels: int) -> None:
        line = lines[0]
        typed = line.string.split()[0] if len(lines) == 1 else ""
        first, last = line.span(0, 1), line.span(len(line.string) - 1)
        if first is None or last is None:
            return
        self._edit(
            Span("", first.start, first.start + len(typed)), marker if typed else f"{marker} "
        )
        if typed and len(line.string.split()) > 2 and line.string.split()[-1] == typed:
            self._edit(Span("", last.end - len(typed) - 1, last.end), "")
        self.leave_out(lines[1:], "")
        if excess_levels:
            self._excess_levels[self._index(first.start)] = excess_levels

    def keep_apart(self, following: Line) -> None:
        """Note that `following` ended a list, which the next lines might join if it is left out."""
        self._after_lists.add(self._index(following.offset))

    def finished(self) -> list[str]:
        strings = "\n".join(self._pieces()).strip("\n").split("\n")
        return [f"\\{string}" if looks_like_directive(string) else string for string in strings]

    def _pieces(self) -> Iterator[str]:
        index, previous = 0, ""
        while index < len(self.lines):
            if index in self._left_out:
                end = self._end_of_gap(index)
                pieces = self._fill_gap(index, end, previous)
            else:
                piece, end = self._edited(index)
                pieces = [piece]
                if excess := self._excess_levels.get(index):
                    pieces = [f":leveloffset: {excess}", piece, ":leveloffset: 0"]
            yield from pieces
            index, previous = end, pieces[-1] if pieces else previous

    def _end_of_gap(self, index: int) -> int:
        lines = self.lines
        while index < len(lines) and (index in self._left_out or lines[index].kind == BLANK):
            index += 1
        return index

    def _fill_gap(self, start: int, end: int, previous: str) -> list[str]:
        """Return what is left of a run of blank lines and lines that are left out."""
        gap = range(start, end)
        has_blank = any(index not in self._left_out for index in gap)
        blank = [""] if has_blank and previous else []
        if end == len(self.lines):
            return []
        filler, following = self._left_out[start], self.lines[end]
        if not self._after_lists.isdisjoint(gap) and _could_join_a_list(following, bool(previous)):
            return [filler if previous and filler else "//", *([""] if has_blank else [])]
        is_underline = (
            following.kind == DELIMITER and abs(len(following.string) - len(previous)) < 2
        )
        ends_a_paragraph = filler.startswith(_BLOCK_COMMENT)
        if filler and previous == "+":
            return [filler, *blank]
        if previous and not has_blank and (is_underline or ends_a_paragraph):
            return [filler or "//"]
        return blank

    def _edited(self, index: int) -> tuple[str, int]:
        """Return the new text of a line, and the index of the first that it does not replace."""
        line = self.lines[index]
        pieces: list[str] = []
        position, last = line.offset, index
        edits = sorted(self._edits.get(index, ()), reverse=True)
        while edits:
            start, end, new = edits.pop()
            if start < position:
                continue
            pieces += (self._text[position:start], new)
            position = end
            if (reached := self._index(end)) > last:
                last, edits = reached, sorted(self._edits.get(reached, ()), reverse=True)
        pieces.append(self._text[position : self._starts[last + 1] - 1])
        string = "".join(pieces)
        return (_same_kind(string, line) if index in self._prose else string), last + 1


def _shared_ends(before: str, after: str) -> tuple[int, int]:
    """Return how much the two share at each end, leaving some of `before` in between."""
    from rapidfuzz.distance import Postfix, Prefix  # Lint need not load it.

    head = min(Prefix.similarity(before, after), max(before.find("{"), 0))
    return head, Postfix.similarity(before[head + 1 :], after[head:])


def _could_join_a_list(line: Line, is_adjacent: bool) -> bool:
    could_start_one = bool(line.list_type) or line.kind in (CONTINUATION, ATTRIBUTES)
    return is_adjacent or could_start_one or line.is_indented


def _same_kind(string: str, typed: Line) -> str:
    """Keep a value from turning a line of text into a list item, a title or a blank line."""
    line = made_up(string.partition("\n")[0].rstrip(), typed)
    if line.list_type == "dlist" and typed.list_type != "dlist":
        string = re.sub(r"::(?=[ \t]|$)", "{two-colons}", string)
        string = re.sub(r";;(?=[ \t]|$)", "{two-semicolons}", string)
        line = made_up(string.partition("\n")[0].rstrip(), typed)
    shape = attrgetter("kind", "marker", "is_indented")
    return string if shape(line) == shape(typed) else "{empty}" + string
