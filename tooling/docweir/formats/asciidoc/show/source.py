"""A page as one file that needs no settings: conditionals, includes and attributes resolved.

The page is read twice. The first pass gives its lines, with every directive resolved. The second
reads those lines again, and each rule says which of them to rewrite or to leave out.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from docweir.errors import Place
from docweir.formats.asciidoc.attributes import builtin
from docweir.formats.asciidoc.blocks.parser import Parser
from docweir.formats.asciidoc.blocks.precedence import choose
from docweir.formats.asciidoc.blocks.sections import read_document
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.parse import parse_inline
from docweir.formats.asciidoc.inline.subs import HEADER, NONE, Subs
from docweir.formats.asciidoc.inline.written import written_out
from docweir.formats.asciidoc.inline.written_macros import without_macros
from docweir.formats.asciidoc.lines import BLANK, CONTINUATION, Line
from docweir.formats.asciidoc.options import Options
from docweir.formats.asciidoc.reading import read_attribute_files, read_with
from docweir.formats.asciidoc.show.rewriter import Rewriter
from docweir.formats.asciidoc.state import Mode
from docweir.formats.asciidoc.tree import Document
from docweir.source import Span, StandIn, Text

_DEEPEST_LEVEL = 5  # That a title can spell by itself.


def resolve(path: str, options: Options) -> str:
    """Return one variant's source, which Asciidoctor renders the same with no attributes set."""
    first = _FirstPass(path, options)
    lines = read_with(first)[1]
    rewriter = Rewriter(first.with_cell_directives(lines))
    parser = _SecondPass(path, options, rewriter)
    read_attribute_files(parser)
    settings = parser.settings()
    document = Document(context="document", span=Span("", 0, 0), path=path, layout=options.layout)
    with parser.naming_the_line():
        read_document(parser, Cursor(list(rewriter.lines)), document)
    return "".join(f"{line}\n" for line in (*settings, *rewriter.finished()))


class _FirstPass(Parser):
    """A parser that keeps what each directive at the start of a table cell stood for."""

    def __init__(self, path: str, options: Options) -> None:
        super().__init__(path, options, Mode(), choose)
        self._in_cells: deque[tuple[Span, str]] = deque()

    def pass_cell_directive(self, directive: Line, lines: Sequence[Line]) -> None:
        text = "\n".join(line.string for line in lines)
        self._in_cells.append((directive.place, _escaped(text, self.reserved)))

    def with_cell_directives(self, lines: Sequence[Line]) -> list[str]:
        strings, waiting = [], self._in_cells
        for line in lines:
            string = line.string
            if waiting and line.place.contains(waiting[0][0]):
                span, text = waiting.popleft()
                string = (
                    string[: span.start - line.offset] + text + string[span.end - line.offset :]
                )
            strings += string.split("\n")
        return strings


class _SecondPass(Parser):
    def __init__(self, path: str, options: Options, rewriter: Rewriter) -> None:
        super().__init__(path, options, Mode(), choose)
        self._rewriter = rewriter

    def settings(self) -> list[str]:
        """Return entries for what the settings and attribute files change in Asciidoctor itself."""
        names = sorted(builtin.SETTINGS.intersection(self.store.written))
        unset = sorted(name for name in builtin.DEFAULTS if name not in self.store.values)
        return [
            *(self._entry(name, StandIn(f"{{{name}}}")) for name in names),
            *(self._entry(name, None) for name in unset),
        ]

    def _entry(self, name: str, text: Text | None) -> str:
        if text is None:
            return f":{name}!:"
        value = written_out(text, HEADER, self.store).replace("\n", " \\\n")
        return f":{name}: {value}".rstrip()

    def inline(
        self, text: Text, subs: Subs, *, hardbreaks: bool = False, bibliography: bool = False
    ) -> Inline:
        written = without_macros(written_out(text, subs, self.store), subs, self.store)
        self._replace(text, written, is_prose="macros" in subs)
        return parse_inline(text, NONE, self.store)

    def expand(self, text: Text) -> Text:
        expanded = super().expand(text)
        self._replace(text, expanded.string, is_prose=False)
        return expanded

    def expand_in_template(self, listed: Text) -> Text:
        expanded = super().expand_in_template(listed)
        self._replace(listed, expanded.string, is_prose=False)
        return expanded

    @contextmanager
    def template_lines(self, macro: Line, template: Text, after: Cursor) -> Iterator[list[Line]]:
        """Resolve the template as a text of its own, and write that in the macro's place."""
        outer = self._rewriter, self.macro_line, self.reserved
        own = Rewriter([string.rstrip() for string in template.string.split("\n")])
        self._rewriter, self.macro_line, self.reserved = own, macro, ""
        yield list(own.lines)
        self._rewriter, self.macro_line, self.reserved = outer
        strings, following = own.finished(), after.peek()
        if following and following.kind not in (BLANK, CONTINUATION):
            strings.append("")  # A macro needs no blank line after it, but a paragraph does.
        self._rewriter.rewrite([macro], _escaped("\n".join(strings), self.reserved))

    def _replace(self, text: Text, written: str, *, is_prose: bool) -> None:
        if written != text.string and not text.touches_value(0, len(text.string)):
            reserved = self.reserved
            self._rewriter.replace(
                text, written, lambda new: _escaped(new, reserved), is_prose=is_prose
            )

    def find_media(self, uri: str, span: Span, noun: str = "image", target: str = "") -> None:
        """Do nothing, since the first pass has looked."""

    def where(self, span: Span) -> Place:
        return super().where(span) if span.path else Place(self.path)

    def pass_comment(self, line: Line) -> None:
        self._rewriter.leave_out([line], "//")

    def pass_comment_block(self, lines: Sequence[Line], content: Sequence[Line]) -> None:
        self._rewriter.leave_out(lines, "////\n////")

    def pass_entry(self, lines: Sequence[Line], name: str, text: Text | None) -> None:
        if name in builtin.SETTINGS and not self.store.is_locked(name):
            self._rewriter.rewrite(lines, _escaped(self._entry(name, text), self.reserved))
        else:
            self._rewriter.leave_out(lines, "")

    def pass_heading(self, lines: Sequence[Line], level: int) -> None:
        if len(lines) > 1 and level == 0 and not self.store.number("leveloffset"):
            return  # Underlined, a page's title also turns on `compat-mode`.
        marker = "=" * (min(level, _DEEPEST_LEVEL) + 1)
        self._rewriter.retitle(lines, marker, max(level - _DEEPEST_LEVEL, 0))

    def pass_list_end(self, following: Line | None) -> None:
        if following:
            self._rewriter.keep_apart(following)


def _escaped(string: str, reserved: str) -> str:
    """Return `string` as it has to be typed inside tables with these separators."""
    for character in reserved:
        escape = f"&#{ord(character)};" if character in ',"\t' else f"\\{character}"
        string = string.replace(character, escape)
    return string
