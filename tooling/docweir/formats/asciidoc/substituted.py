"""Where a page really substitutes an attribute, as opposed to printing its name."""

from collections.abc import Iterable, Iterator, Sequence

from docweir.formats.asciidoc.blocks.parser import Parser
from docweir.formats.asciidoc.blocks.precedence import choose
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.parse import (
    FixedAttributes,
    define_value,
    parse_inline,
    substitute_attributes,
)
from docweir.formats.asciidoc.inline.subs import Subs
from docweir.formats.asciidoc.inline.values import Undefined
from docweir.formats.asciidoc.lexer import Directive, as_directive, lex
from docweir.formats.asciidoc.lines import Line, as_line
from docweir.formats.asciidoc.options import Options
from docweir.formats.asciidoc.reading import read_with
from docweir.formats.asciidoc.state import Mode
from docweir.source import Span, Text


def substituted(path: str, options: Options, attribute: str, mode: Mode) -> Iterator[Span]:
    """Read the page, and yield each reference to `attribute` that a substitution reaches."""
    parser = _Tracer(path, options, mode, attribute.lower())
    read_with(parser)
    for line in (line for lines in parser.unattached for line in lines):
        parser.trace_plain(line)  # A title that got no block is substituted once it gets one.
    for own in {path, *(used.path for used in parser.reading.inclusions if used.is_markup)}:
        for directive in lex(options.sources.read(own)).directives.values():
            parser.trace_directive(directive)
    return iter(parser.found)


class _Tracer(Parser):
    """Substitutes each text a second time, without the attribute."""

    def __init__(self, path: str, options: Options, mode: Mode, attribute: str) -> None:
        super().__init__(path, options, mode, choose)
        self.found: set[Span] = set()
        self._attribute = attribute

    @property
    def _without(self) -> FixedAttributes:
        """Return the attributes in force less the traced one, which then shows as undefined."""
        hidden = dict.fromkeys((self._attribute, "attribute-missing"))
        return FixedAttributes(self.store.values | hidden)

    def inline(self, text: Text, subs: Subs, **how: bool) -> Inline:
        if self._may_refer(text):
            self._note(parse_inline(text, subs, self._without, **how).undefined)
        return super().inline(text, subs, **how)

    def expand(self, text: Text) -> Text:
        self.trace_plain(text)
        return super().expand(text)

    def pass_entry(self, lines: Sequence[Line], name: str, text: Text | None) -> None:
        if text and self._may_refer(text):
            self._note(define_value(text, self._without).undefined)

    def pass_cell_directive(self, directive: Line, lines: Sequence[Line]) -> None:
        self.trace_directive(as_directive(directive))

    def trace_directive(self, directive: object) -> None:
        """Trace an include or an `ifeval`, which are substituted wherever they stand."""
        if not isinstance(directive, Directive):
            return
        if directive.name in ("include", "ifeval"):
            self.trace_plain(directive.target)
            self.trace_plain(directive.brackets)
        elif directive.brackets.string:
            self.trace_directive(as_directive(as_line(directive.brackets, directive.line)))

    def trace_plain(self, text: Text) -> None:
        if self._may_refer(text):
            self._note(substitute_attributes(text, self._without).undefined)

    def _may_refer(self, text: Text) -> bool:
        return f"{{{self._attribute}}}" in text.string.lower()

    def _note(self, uses: Iterable[Undefined]) -> None:
        self.found.update(u.span for u in uses if u.span and u.name.lower() == self._attribute)
