"""The state that the rules for each construct share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from docweir import limits
from docweir.formats.asciidoc.attrlist import AttributeList
from docweir.formats.asciidoc.blocks.callouts import Callouts
from docweir.formats.asciidoc.blocks.comments import Comments
from docweir.formats.asciidoc.blocks.references import ReferenceCollector
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.parse import parse_inline
from docweir.formats.asciidoc.inline.simple import parse_simple
from docweir.formats.asciidoc.inline.subs import NONE, NORMAL, Subs
from docweir.formats.asciidoc.inline.values import ArgumentValue
from docweir.formats.asciidoc.lines import WHITESPACE, Line, derived
from docweir.formats.asciidoc.options import Options
from docweir.formats.asciidoc.state import Mode, ParserState
from docweir.formats.asciidoc.tree import Block
from docweir.model import Mark, Prose
from docweir.source import Expansion, Span, StandIn, Text

ProseKind = Literal["paragraph", "heading", "item", "term", "cell", "header", "caption", "alt"]
Within = Literal["list", "table", "quote", "admonition", "history"]


class Metadata(Struct, eq=False, gc=False):
    """What is known of a block before its first line."""

    start: int = 0  # The index of the first line.
    lines: tuple[Line, ...] = ()  # The title and attribute lines.
    is_empty: bool = True
    style: str | None = None
    id: str | None = None
    id_span: Span | None = None
    after_item: str = ""  # The type of the list, if the block starts right after a line of an item.
    text_only: bool = False  # It may still be part of that item's own text.
    section_name: str = ""  # Of the section that directly holds it.
    values: dict[str, Text] = {}  # By name, or by position from "2".
    single_quoted: set[str] = set()
    roles: list[str] = []
    options: set[str] = set()

    def get(self, *names: str) -> str | None:
        """Return the value of the first of these names or positions that has one."""
        for name in names:
            if name in self.values:
                return self.values[name].string
        return None

    def give(self, name: str, value: Text) -> None:
        self.is_empty = False
        self.values[name] = value

    def add_list(self, listed: AttributeList, line: Line, *, with_style: bool = True) -> None:
        """Take in an attribute list. In a macro's, the first value is not a style."""
        self.is_empty = False
        values = listed.values
        if listed.first and not with_style:
            values = {**values, "1": listed.first}
        if values:
            self.values.update(values)
            self.options |= listed.options
            self.single_quoted |= listed.single_quoted
            if "id" in values:
                self.id, self.id_span = values["id"].string, line.place
            if "role" in values:
                self.roles = values["role"].string.split()
        if with_style and listed.skips_first and not listed.first:
            self.style = None
        for sign, name in listed.shorthand if with_style else ():
            if sign == ".":
                self.roles.append(name)
            elif sign == "%":
                self.options.add(name)
            elif sign == "#":
                self.id, self.id_span = name, line.place
            else:
                self.style = name


# Reads the block that starts at the cursor. None stands for a block that readers do not get.
BlockRule = Callable[["Parser", Cursor, Metadata], Block | None]
Chooser = Callable[[Cursor, Metadata], BlockRule]


class Parser(ParserState):
    def __init__(self, path: str, options: Options, mode: Mode, choose: Chooser) -> None:
        super().__init__(path, options, mode)
        self.choose = choose
        self.comments = Comments(self.reading.comments)
        self.callouts = Callouts(self)
        self.references = ReferenceCollector(self, self.comments)
        self.id_counts: dict[str, int] = {}  # The last suffix that made each generated ID unique.
        self.within: tuple[Within, ...] = ()
        self.reserved = ""  # The separators of the tables around this point.
        self.lead: Prose | None = None  # The prose that a block starting here would follow.
        self.doubtful: list[Line] = []  # Delimiters that have no closer, or an unlikely one.
        self.cell_lines: list[list[Line]] = []  # The lines of each cell that has such a delimiter.
        self.not_delimiters: set[Line] = set()  # They look like one, and were read otherwise.
        self.unattached: list[Sequence[Line]] = []  # Title and attribute lines that got no block.
        self.macro_texts: list[Inline] = []  # What block macros were given, to search for slips.
        self.empty = parse_inline(StandIn(""), NONE, self.store)  # Until a block's text is read.
        self._around: list[tuple[Within, ...]] = []  # `within` outside each open block.

    def inline(
        self, text: Text, subs: Subs, *, hardbreaks: bool = False, bibliography: bool = False
    ) -> Inline:
        """Parse `text`, and take note of all that it defines and refers to."""
        inline = parse_inline(
            text, subs, self.store, hardbreaks=hardbreaks, bibliography=bibliography
        )
        if "{" in text.string or (inline.digest and inline.digest.splices):
            self._count_values(inline)
        if inline.uses:
            if self.macro_line:  # A dead link or a missing image is the macro's use's.
                inline.uses = [use._replace(span=self.macro_line.place) for use in inline.uses]
            self.references.collect(inline)
        if "cite" in text.string:
            self.references.note_citations(inline)
        return inline

    def _count_values(self, inline: Inline) -> None:
        self.undefined += inline.undefined
        self.count_characters(length := len(inline.prose.string))
        if length > 2 * len(inline.source.string):  # Mostly from values.
            self.count_repeats(len(inline.uses) + len(inline.marks))

    def prose(
        self,
        text: Text,
        subs: Subs,
        kind: ProseKind,
        *,
        hardbreaks: bool = False,
        bibliography: bool = False,
    ) -> Inline:
        """Parse `text`, which readers get as prose."""
        is_usual = subs is NORMAL and self.mode.recover and not hardbreaks
        if not (is_usual and (inline := parse_simple(text, self.store))):
            inline = self.inline(text, subs, hardbreaks=hardbreaks, bibliography=bibliography)
        elif "{" in text.string:
            self._count_values(inline)
        self.lead = prose = Prose(
            inline.prose, kind, inline.marks, 0, self.within, None, self.store.written, (), text
        )
        if subs != NORMAL or hardbreaks or bibliography or self.reserved.strip("|!"):
            prose.stands_alone = False
        if self.macro_line:
            prose.stands_alone = False
            if text.string == "{text}" and isinstance(
                own := self.store.lookup("text"), ArgumentValue
            ):
                prose.source = own.typed  # Catalogues know it by that.
        if prose.text.string:
            self.reading.prose.append(prose)
        inline.recorded = recorded = [prose]
        for aside in inline.asides:
            kind = "alt" if aside.kind == "alt" else "paragraph"
            recorded.append(self.aside(aside.text, kind, aside.marks))
        return inline

    def aside(self, text: Text, kind: ProseKind, marks: Sequence[Mark] = ()) -> Prose:
        """Note prose that stands in a macro's brackets."""
        prose = Prose(text, kind, marks, within=self.within, attributes=self.store.written)
        self.reading.prose.append(prose)
        return prose

    def lead_into(self, what: Literal["list", "sample"] | None) -> None:
        if self.lead:
            self.lead.before = what
            self.lead = None

    def inside(self, line: Line, within: Within | None = None) -> "Parser":
        """Enter the block that `line` starts, for a `with` statement that reads its contents."""
        if len(self._around) >= limits.NESTING:
            raise self.over_limit(line, "blocks inside each other", limits.NESTING)
        self._around.append(self.within)
        if within and within not in self.within:
            self.within += (within,)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.within = self._around.pop()
        self.lead = None

    @contextmanager
    def template_lines(self, macro: Line, template: Text, after: Cursor) -> Iterator[list[Line]]:
        """Give the lines of a block macro's template, for a `with` statement that reads them."""
        lines, start, expansion = [], 0, Expansion(template, macro)
        for string in template.string.split("\n"):
            end = start + len(string.rstrip(WHITESPACE))
            lines.append(derived(expansion.slice(start, end), macro.place))
            start += len(string) + 1
        outer, self.macro_line = self.macro_line, macro
        yield lines
        self.macro_line = outer

    def macro_text(self, text: Text) -> Text:
        """Return the text of a block macro, in the readers' language."""
        return text

    # The rules call these as they go, so that `resolve` can rewrite the lines.

    def pass_comment(self, line: Line) -> None:
        self.comments.note(line.string[2:], line.place)

    def pass_comment_block(self, lines: Sequence[Line], content: Sequence[Line]) -> None:
        """Note a comment block. `lines` are all of it, with the delimiters if it has any."""
        for line in content:
            self.comments.note(line.string, line.place)

    def pass_entry(self, lines: Sequence[Line], name: str, text: Text | None) -> None:
        """Note an attribute entry. `text` is the value as typed, and None unsets."""

    def pass_heading(self, lines: Sequence[Line], level: int) -> None:
        """Note a heading, whose `level` has `leveloffset` applied."""

    def pass_cell_directive(self, directive: Line, lines: Sequence[Line]) -> None:
        """Note the lines that a directive at the start of a table cell stands for."""

    def pass_list_end(self, following: Line | None) -> None:
        """Note that a list ends before `following`."""
