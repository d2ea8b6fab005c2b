"""An include's `leveloffset` that outlasts it, because its file ends in an open list item."""

from collections.abc import Sequence

from docweir.formats.asciidoc.inline.values import plain_value
from docweir.formats.asciidoc.lines import (
    ATTRIBUTES,
    BLANK,
    COMMENT,
    CONTINUATION,
    ENTRY,
    TITLE,
    AttributeEntry,
    DerivedLine,
    Line,
)
from docweir.formats.asciidoc.state import ParserState
from docweir.model import RuleName

_MESSAGE = (
    "Readers get later headings at the wrong level. No block follows this '+', so the list reads "
    "on into the next include, which then restores this file's 'leveloffset'. Remove the '+', or "
    "move it into the condition of its block."
)


def end_leaked_offset(page: ParserState, lines: Sequence[Line]) -> None:
    """Report and undo an offset that is still in force after `lines`, where an include starts."""
    closing: AttributeEntry | None = None
    for line in reversed(lines):
        if line.kind == CONTINUATION and closing:
            meant = None if closing.unsets else closing.text.string
            if page.store.get("leveloffset") != meant:
                page.report(RuleName.SECTION_LEVEL, line.place, _MESSAGE)
                page.store.assign("leveloffset", None if meant is None else plain_value(meant))
        if line.kind not in (BLANK, COMMENT, ENTRY, ATTRIBUTES, TITLE):
            return
        entry = line.entry if isinstance(line, DerivedLine) else None
        if entry and entry.name == "leveloffset":
            if entry.text.string.startswith(("+", "-")):  # An include has only just begun.
                return
            closing = closing or entry
