"""Headings that skip a level."""

from docweir.formats.asciidoc.blocks.headings import Heading
from docweir.formats.asciidoc.state import ParserState
from docweir.formats.asciidoc.tree import Document
from docweir.model import RuleName

_SECOND_TITLE = "Readers see a second page title, which only a book can have, as a part. {}."
_LATE_TITLE = (
    "This is not the page's title, because other text or a block title stands before it. "
    "{}, or move it to the top."
)


class Levels:
    """Compares each heading with the one before it, so that a run of siblings is one mistake."""

    def __init__(self, page: ParserState, document: Document) -> None:
        self._page = page
        self._is_book = document.doctype == "book"
        is_fragment = page.mode.alone or "fragment" in page.store
        self._previous = None if is_fragment and document.title is None else 0
        self._missing_includes = len(page.missing_includes) if document.title else 0
        self._path = document.span.path
        self._has_title = document.title is not None

    def check(self, heading: Heading, level: int) -> None:
        page, previous = self._page, self._previous
        text_is_missing = len(page.missing_includes) > self._missing_includes
        line = heading.lines[0]
        starts_module = heading.level == 0 and line.path != self._path
        # The level of a module's title is for its include to decide.
        directive = page.last_include_of.get(line.path) if starts_module else None
        self._previous, self._path = level, line.path
        self._missing_includes = len(page.missing_includes)
        if level == 0 and not self._is_book and not page.mode.alone:
            self._previous = None
            advice = "Add 'leveloffset=+1' to this include" if directive else "Start it with '=='"
            message = _SECOND_TITLE if self._has_title else _LATE_TITLE
            page.report(RuleName.SECTION_LEVEL, directive or line.place, message.format(advice))
        elif previous is not None and level > previous + 1 and not text_is_missing:
            excess = level - previous - 1
            if directive or heading.level < excess:
                advice = f"Lower the include's 'leveloffset' by {excess}"
            else:
                advice = f"Start it with '{'=' * (heading.level + 1 - excess)}'"
            message = f"Readers get a level {level} heading right after one of level {previous}."
            page.report(RuleName.SECTION_LEVEL, directive or line.place, f"{message} {advice}.")
