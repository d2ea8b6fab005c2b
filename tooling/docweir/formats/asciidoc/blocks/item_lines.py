"""Which lines belong to a list item.

They are gathered first and parsed afterwards, because where an item ends depends on blank lines,
"+" lines and markers, and not on the blocks that the lines make.
"""

from msgspec import Struct

from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.lines import (
    ATTRIBUTES,
    BLANK,
    CONTINUATION,
    DELIMITER,
    ENTRY,
    TITLE,
    Line,
    find_term,
)

_SHUT, _OPEN, _STUCK = range(3)  # No "+" waits for its block; one does; two stood in a row.


class _Joint(Line):
    """A "+" that has done its work, and is now the blank line between two blocks."""


def _is_joint(line: Line) -> bool:
    return line.kind == CONTINUATION or type(line) is _Joint


def is_sibling(line: Line, first: Line) -> bool:
    """Tell whether `line` is another item of the list that `first` is in."""
    if first.list_type != "dlist":
        return line.marker == first.marker
    return first.marker in line.string and find_term(line.string, first.marker) is not None


def item_lines(cursor: Cursor, first: Line, has_text: bool) -> list[Line]:
    """Return the item's lines after its first. Where it has none, as most have not, pass blanks."""
    line = cursor.peek()
    if line is None or is_sibling(line, first):
        return []
    if line.kind == BLANK and type(line) is not _Joint and first.list_type != "dlist":
        start, line = cursor.index, cursor.skip_blank()
        if line is None or line.marker == first.marker:
            return []
        if not (line.kind == CONTINUATION or line.list_type or line.is_indented):
            return []
        cursor.index = start
    return _Gatherer(cursor, first, has_text).gather()


class _Gatherer(Struct, gc=False):
    """Gathers the lines after `first`, the line with the marker."""

    _cursor: Cursor
    _first: Line
    _has_text: bool  # Until a term has text, even a blank line does not end it.
    _lines: list[Line] = []
    _joint: int = _SHUT
    _in_sublist: bool = False
    _blocks_end: int = 0  # The index after the last delimited block.
    _detached: int | None = None  # The last "+" after a blank line: this item's own.

    def gather(self) -> list[Line]:
        cursor, lines = self._cursor, self._lines
        while (line := cursor.peek()) is not None:
            if is_sibling(line, self._first) or not self._take(line):
                break
        if self._detached is not None:
            self._spend(self._detached)
        while lines and lines[-1].kind == BLANK and not _is_joint(lines[-1]):
            lines.pop()
        if len(lines) > self._blocks_end and _is_joint(lines[-1]):
            lines.pop()
        return lines

    def _take(self, line: Line) -> bool:
        """Take `line`, and any that go with it; or return False if it is not the item's."""
        previous = self._lines[-1] if self._lines else None
        if previous and _is_joint(previous) and self._follow_joint(line):
            return True
        if line.kind == DELIMITER:
            return self._take_delimited(line)
        if self._joint == _OPEN and line.kind != BLANK:
            self._take_joined(line)
        elif line.kind == ATTRIBUTES and self._first.list_type == "dlist":
            return self._take_attributes_of_sublist()
        elif previous and previous.kind == BLANK:
            return self._take_after_blank()
        else:
            self._has_text = self._has_text or line.kind != BLANK
            if line.list_type:
                self._note_sublist(line, any_type=not self._in_sublist)
            self._keep(line)
        return True

    def _keep(self, line: Line) -> None:
        self._lines.append(line)
        self._cursor.index += 1

    def _spend(self, index: int) -> None:
        plus = self._lines[index]
        self._lines[index] = _Joint("", plus.path, plus.offset, plus.place, BLANK)

    def _follow_joint(self, line: Line) -> bool:
        """Act on the "+" before `line`. Return True if `line` is another, and is dealt with."""
        if self._joint == _SHUT:
            self._joint, self._has_text = _OPEN, True
            if not self._in_sublist:
                self._spend(-1)
        if not _is_joint(line):
            return False
        if self._joint != _STUCK:
            self._joint = _STUCK
            self._lines.append(line)
        self._cursor.index += 1
        return True

    def _take_delimited(self, opener: Line) -> bool:
        if self._joint != _OPEN:
            return False
        cursor, start = self._cursor, self._cursor.index
        cursor.index += 1
        cursor.read_until(opener.closer)
        self._lines += cursor.lines[start : cursor.index]
        self._joint, self._blocks_end = _SHUT, len(self._lines)
        return True

    def _take_joined(self, line: Line) -> None:
        if line.kind in (TITLE, ATTRIBUTES, ENTRY):
            self._keep(line)
            return
        self._joint = _SHUT
        if line.is_indented:
            self._take_literal(line)
        else:
            self._note_sublist(line, any_type=not self._in_sublist)
            self._keep(line)

    def _take_literal(self, first: Line) -> None:
        """Take an indented paragraph whole, since its lines may look like items."""
        self._keep(first)
        in_dlist = self._first.list_type == "dlist"
        while (line := self._cursor.peek()) is not None:
            if line.kind in (BLANK, CONTINUATION) or (in_dlist and is_sibling(line, self._first)):
                return
            self._keep(line)

    def _take_attributes_of_sublist(self) -> bool:
        """Take the attribute lines of a list inside the item. Any others end a description list."""
        cursor, start = self._cursor, self._cursor.index
        while (line := cursor.peek()) is not None and line.kind in (ATTRIBUTES, BLANK):
            cursor.index += 1
        if line is None:
            return True
        if line.kind != DELIMITER and line.list_type and not is_sibling(line, self._first):
            self._lines += cursor.lines[start : cursor.index]
            return True
        cursor.index = start
        return False

    def _take_after_blank(self) -> bool:
        line = self._cursor.skip_blank()
        if line is None or is_sibling(line, self._first):
            return False
        if line.kind == CONTINUATION:
            self._detached = len(self._lines)
        elif not self._has_text:
            if not self._in_sublist:
                self._lines.pop()
            self._has_text = True
        elif not self._note_sublist(line, any_type=True):
            if line.is_indented:
                self._take_literal(line)
            return line.is_indented
        self._keep(line)
        return True

    def _note_sublist(self, line: Line, *, any_type: bool) -> bool:
        """Tell whether `line` starts a list inside the item: of terms, or else of `any_type`."""
        if not line.list_type:
            return False
        if any_type and line.list_type in ("ulist", "olist"):
            self._in_sublist = True
            return True
        term = find_term(line.string)
        if term:
            self._in_sublist = True
            self._has_text = self._has_text and term.end() < len(line.string)
        return term is not None
