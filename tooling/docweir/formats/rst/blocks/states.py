"""docutils' states for text and titles, made to yield this package's blocks."""

import re
from typing import Any, cast

from docutils.parsers.rst import states
from docutils.utils import column_width

from docweir.formats.rst.blocks import indents
from docweir.formats.rst.blocks.machine import Machine
from docweir.formats.rst.blocks.slips import paragraph_slip
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.lines import Lines

_LITERAL_NEXT = re.compile(r"(?<!\\)(\\\\)*::$")
_BLOCK_START = re.compile(r"\.\. +(?:[\w:-]+::|_.*:$)|(?:[-*]|#\.) +[A-Z`:*]")
_PUNCTUATION = re.compile(states.Body.pats["nonalphanum7bit"])
# docutils' messages by how they start: what to say instead, and how many lines earlier.
_MESSAGES = {
    "Unexpected section title or": (
        "A title or a dividing line cannot stand inside a list, table or directive, and readers "
        "lose it. Move it out, or use '.. rubric::'.",
        0,
    ),
    "Unexpected section title.": (
        "A title cannot stand inside a list, table, quotation or directive, and readers lose it. "
        "Unindent it, or use '.. rubric::'.",
        1,
    ),
    "Incomplete section": ("This title has an overline but no underline. Add the same below.", 0),
    "Missing matching": (
        "This line is read as a title's overline, but no underline matches it, and readers lose "
        "the text. Add the underline, or put a blank line after a dividing line.",
        0,
    ),
    "Title overline &": (
        "The lines over and under this title differ, so readers lose it. Make them the same.",
        0,
    ),
    "Invalid section": (
        "Two lines of punctuation are neither a title nor a dividing line. Remove one.",
        0,
    ),
}


class Reporter:
    """Takes the place of docutils' reporter."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def error(self, message: str, *_: object, line: int, **__: object) -> list[tree.Block]:
        text, back = next(
            (better for start, better in _MESSAGES.items() if message.startswith(start)),
            (" ".join(message.split()), 0),
        )
        check = "MisplacedBlock" if message.startswith("Unexpected section") else "MalformedHeading"
        self.machine.report_line(check, line - 1 - back, text)
        return []

    def info(self, *_: object, **__: object) -> list[tree.Block]:
        return []

    def warning(self, *_: object, **__: object) -> tree.Block:
        """Ignore docutils' warning of a short adornment, which `section` reports with a fix."""
        return tree.Block()


class Base(states.RSTState):
    """What all states share."""

    def __init__(self, state_machine: Machine, debug: bool = False) -> None:
        super().__init__(state_machine, debug)
        self.machine = state_machine
        self.reporter = Reporter(state_machine)  # type: ignore[assignment]

    def group(self, kind: tree.GroupKind, marker: str = "") -> list[tree.Block]:
        """Return the items of the list that is under way, or of a new one."""
        blocks = self.machine.node
        last = blocks[-1] if blocks else None
        if not (type(last) is tree.Group and last.kind == kind and last.marker == marker):
            last = tree.Group([], kind, marker)
            blocks.append(last)
        return last.children

    def section(self, title: str, source: str, style: Any, lineno: int, messages: Any) -> None:
        machine = self.machine
        lines, index = machine.input_lines, lineno - 1
        rows = (index + 1,) if len(style) == 1 else (index - 1, index + 1)
        adornments = tuple([lines.line(row) for row in rows])
        machine.node.append(tree.Title(lines.line(index).strip(), "".join(style), adornments))
        typed = lines.data[index]
        width = len(typed) if typed.isascii() else column_width(typed)
        if width > len(adornments[0].string):
            fix = [c for line in adornments for c in tree.change(line, style[0] * width)]
            message = "This line is shorter than its title. Make it at least as long."
            machine.report("MalformedHeading", adornments[0], message, *fix, is_certain=False)


class Text(Base, states.Text):
    """After a line of text, which may start a paragraph or be a title or a term."""

    def text(self, *_: object) -> None:
        """Read a paragraph up to a blank or indented line, and any literal block after it."""
        machine = self.machine
        lines, start = machine.input_lines, machine.line_offset - 1
        data, stop = lines.data, start + 1
        while stop < len(data) and data[stop] and data[stop][0] != " ":
            stop += 1
        machine.line_offset = stop - 1
        text = lines.text(start, stop)
        slipped = paragraph_slip(machine, start, stop)
        literal_next = text.string.endswith("::") and _LITERAL_NEXT.search(text.string)
        if literal_next:
            bare = text.string[:-2]
            text = text.slice(0, len(bare.rstrip()) if bare[-1:] in " \n" else len(bare) + 1)
        if text.string and not slipped:
            machine.node.append(tree.Paragraph(text))
        if machine.peek() and not slipped:
            message = (
                "This line is indented more than the paragraph above it, so it is set apart as a "
                "quotation or a sample. Align it, or put a blank line before it."
            )
            # A list under its lead-in is still a list, only further in.
            is_led = machine.input_lines.data[stop - 1].endswith(":") and not literal_next
            is_list = is_led and machine.peek().lstrip().startswith(
                ("- ", "* ", "+ ", "#. ", "1. ")
            )
            machine.report_line("UnexpectedIndent", stop, message, is_certain=not is_list)
        if literal_next:
            self._read_literal(stop, quiet=slipped)

    blank = text

    def _read_literal(self, start: int, quiet: bool) -> None:
        machine = self.machine
        lines = machine.input_lines
        indented, lead = lines.indented(start), lines.data[start - 1]
        colons = lines.line(start - 1).slice(len(lead) - 2)
        stop = start + len(indented)
        if any(indented.data):
            if not quiet:
                indents.check_sample(machine, indented.trimmed(), lead)
            machine.node.append(tree.Sample(indented.trimmed().text()))
            machine.line_offset = stop - 1
            machine.check_end("literal block")
        elif stop < len(lines) and _BLOCK_START.match(lines[stop]):
            message = (
                "After '::' the next block is taken for a sample, so readers see its markup. "
                "End the sentence with one colon."
            )
            fix = tree.change(colons, ":") if lead[-3:-2].strip() else ()
            machine.report("LiteralMarker", colons, message, *fix)
        elif stop < len(lines) and _PUNCTUATION.match(lines[stop]):
            self._read_quoted_literal(stop)
        elif not quiet:
            message = (
                "'::' announces a literal block, but no indented text follows. "
                "Indent the sample, or end the sentence with one colon."
            )
            machine.report("LiteralMarker", colons, message)

    def _read_quoted_literal(self, start: int) -> None:
        machine = self.machine
        lines, stop = machine.input_lines, start
        while stop < len(lines) and lines[stop][:1] == lines[start][0]:
            stop += 1
        machine.node.append(tree.Sample(lines.text(start, stop)))
        machine.line_offset = stop - 1
        if machine.peek():
            message = "The literal block ends before this line. Indent the whole block."
            machine.report_line("UnexpectedIndent", stop, message)

    def indent(self, match: re.Match[str], *_: object) -> None:  # type: ignore[override]
        machine = self.machine
        index = machine.line_offset - 1
        term = machine.input_lines.line(index)
        indented = cast(Lines, machine.get_indented()[0])
        if paragraph_slip(machine, index, index + 1):
            return
        if _LITERAL_NEXT.search(term.string):
            message = (
                "Without a blank line after '::', readers get a term and its definition, not a "
                "literal block. Add the blank line."
            )
            colons = term.slice(len(term.string) - 2)
            machine.report("MissingBlankLine", colons, message, *tree.change(colons, "::\n"))
            machine.node += [tree.Paragraph(term), tree.Sample(indented.trimmed().text())]
            return
        whole = machine.input_lines[index : machine.line_offset + 1].trimmed()
        if indents.code_as_definition(machine, whole):
            machine.node.append(tree.Sample(whole.text()))
            return
        indents.check_definition(machine, term.string, indented)
        self.group("definitions").extend((tree.Term(term), tree.Parent(machine.nested(indented))))
        after = machine.input_lines.data[machine.line_offset + 2 : machine.line_offset + 3]
        if not (after and after[0].startswith(" ") and self._text_is_next()):
            machine.check_end("definition")

    def _text_is_next(self) -> bool:
        line = self.machine.peek()
        body = self.machine.states["Body"]
        matching = (n for n in body.transition_order if body.transitions[n][0].match(line))
        return next(matching) == "text"


class Line(Base, states.Line):
    """After a line of punctuation: an overline or a dividing line."""

    def blank(self, match: Any, context: Any, next_state: Any) -> None:  # type: ignore[override]
        self.eof(context)

    def eof(self, context: list[str]) -> list[Any]:
        machine = self.machine
        index = machine.line_offset - 1
        if len(context[0]) < 4:
            self.state_correction(context)
        machine.node.append(tree.Transition(machine.input_lines.line(index)))
        return []
