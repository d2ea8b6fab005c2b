"""Conditionals and includes, resolved only as the parser reaches them.

An attribute entry changes what the next directive means, so nothing can be resolved ahead.
"""

from collections.abc import Iterator

from msgspec import Struct

from docweir import limits
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.lexer import Chunk, Directive, as_directive
from docweir.formats.asciidoc.lines import WHITESPACE, Line, as_line, made_up
from docweir.formats.asciidoc.preprocess.conditions import holds
from docweir.formats.asciidoc.preprocess.includes import Included, find_included
from docweir.formats.asciidoc.preprocess.leaked_offset import end_leaked_offset
from docweir.formats.asciidoc.state import ParserState
from docweir.model import RuleName


class _OpenFile(Struct, gc=False):
    included: Included
    chunks: Iterator[Chunk]
    outer_conditions: int  # How many conditions were open before it.


class _Condition(Struct, gc=False):
    directive: Directive
    hides: bool  # By itself, or because one around it does.


class Preprocessor(Cursor):
    """A page's lines. When all are read, `lines` is the page with every directive resolved."""

    __slots__ = ("_conditions", "_files", "_page")

    def __init__(self, page: ParserState, start: Included) -> None:
        super().__init__([])
        self._page = page
        self._files = [_OpenFile(start, iter(start.chunks), 0)]
        self._conditions: list[_Condition] = []

    def fetch(self) -> Line | None:
        files, conditions, lines = self._files, self._conditions, self.lines
        while files:
            chunk = next(files[-1].chunks, None)
            if chunk is None:
                closed = files.pop()
                if self._page.mode.recover:
                    del conditions[closed.outer_conditions :]
            elif not isinstance(chunk, Directive):
                if not (conditions and conditions[-1].hides):
                    lines += chunk
            elif self.literal:
                lines.append(chunk.line)
            else:
                self._obey(chunk)
            if self.index < len(lines):
                return lines[self.index]
        return None

    def _obey(self, directive: Directive) -> None:
        if directive.name == "endif":
            self._end_condition(directive)
        elif self._conditions and self._conditions[-1].hides:
            if _opens_a_branch(directive):
                self._conditions.append(_Condition(directive, hides=True))
        elif directive.name == "include":
            self._include(directive)
        else:
            self._start_condition(directive)

    def _start_condition(self, directive: Directive) -> None:
        page, place = self._page, directive.line.place
        shown = holds(directive, page.store)
        if shown is None:
            return
        if shown := shown or place in page.mode.forced:
            page.reading.shown.add(place)
        self._conditions.append(_Condition(directive, hides=not shown))
        if directive.is_one_line:
            if shown:
                self._show_one_line(directive)
            self._conditions.pop()
        elif len(self._conditions) - self._files[-1].outer_conditions > limits.NESTING:
            raise page.over_limit(directive.line, "levels of nested conditionals", limits.NESTING)

    def _show_one_line(self, directive: Directive) -> None:
        text = directive.brackets
        line = as_line(text.slice(0, len(text.string.rstrip(WHITESPACE))), directive.line)
        inner = as_directive(line) if line.string.startswith("include::") else line
        if isinstance(inner, Directive):
            self._include(inner, closing=1)
        else:
            self.lines.append(inner)

    def _end_condition(self, directive: Directive) -> None:
        floor = self._files[-1].outer_conditions if self._page.mode.recover else 0
        if len(self._conditions) <= floor or directive.brackets.string:
            return
        target = directive.target.string.lower()
        if not target or target == self._conditions[-1].directive.target.string.lower():
            self._conditions.pop()

    def _include(self, directive: Directive, closing: int = 0) -> None:
        """Open an included file. `closing` conditions end with the directive's own line."""
        page, line = self._page, directive.line
        if page.mode.alone and self._files[0].included.path == page.path:
            page.missing_includes.add(line.place)
            return
        if page.mode.recover and "leveloffset" in directive.brackets.string:
            end_leaked_offset(page, self.lines)
        found = find_included(page, directive, self._files[-1].included.path)
        if isinstance(found, str):
            if found:
                page.missing_includes.add(line.place)
            if found and not page.mode.recover:
                self.lines.append(made_up(found, line))
        elif self._would_loop(found):
            message = (
                f"'{found.identity[0]}' would include itself without end. Remove this include."
            )
            page.report(RuleName.MISSING_FILE, line.place, message)
        elif len(self._files) > limits.INCLUDE_DEPTH:
            raise page.over_limit(line, "includes inside each other", limits.INCLUDE_DEPTH)
        elif len(page.reading.inclusions) > limits.INCLUDES_PER_PAGE:
            raise page.over_limit(line, "includes in one page", limits.INCLUDES_PER_PAGE)
        else:
            outer = len(self._conditions) - closing
            self._files.append(_OpenFile(found, iter(found.chunks), outer))

    def _would_loop(self, found: Included) -> bool:
        """Tell whether the file is open already, with no condition since then to end the round."""
        for file in self._files:
            if file.included.identity == found.identity:
                since = [c.directive for c in self._conditions[file.outer_conditions :]]
                return all(map(self._still_holds, since))
        return False

    def _still_holds(self, directive: Directive) -> bool:
        if "{counter" in directive.brackets.string:
            return False
        return directive.line.place in self._page.mode.forced or bool(
            holds(directive, self._page.store)
        )


def _opens_a_branch(directive: Directive) -> bool:
    if directive.name == "ifeval":
        return not directive.target.string and any(c in directive.brackets.string for c in "=<>")
    return (
        directive.name != "include" and bool(directive.target.string) and not directive.is_one_line
    )
