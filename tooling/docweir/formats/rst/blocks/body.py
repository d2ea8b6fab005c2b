"""docutils' main state, which recognizes every kind of block by its first line.

docutils runs a new machine over a copy of the remaining lines for each list. Here each item is read
by itself and joins the list before it, which keeps long files linear.
"""

import re
from typing import Any, cast

from docutils.parsers.rst import states, tableparser
from docutils.statemachine import TransitionCorrection

from docweir import limits, source
from docweir.formats.rst.blocks import explicit, indents
from docweir.formats.rst.blocks.machine import Machine
from docweir.formats.rst.blocks.states import Base, Line, Text
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.lines import TAB_WIDTH, Lines
from docweir.formats.rst_myst.specs import kind_of
from docweir.formats.rst_myst.tree import where
from docweir.model import Detail, RuleName

_ATTRIBUTION = re.compile(r"(---?(?!-)|—) *(?=\S)")
_RESTART = RuleName.LIST_RESTART
_TABLE_RULE = re.compile(r"\| ?:?---+:? ?\|[-:| ]*$")
_MARKDOWN_TABLE = "This table is Markdown, so readers see its bars and dashes. Use a 'list-table'."
_TABLE_ADVICE = "Readers lose the whole table. Align its borders with its text."


class Body(Base, states.Body):
    # docutils' own methods, for which there are no types.
    parse_enumerator: Any
    is_enumerated_list_item: Any
    make_enumerator: Any

    def indent(self, match: re.Match[str], *_: object) -> None:  # type: ignore[override]
        machine = self.machine
        indented, indent = machine.get_indented()[:2]
        lines = cast(Lines, indented)
        missed = indents.missed_directive(machine)
        is_sample = missed and kind_of(missed).family in ("code", "raw", "toctree", "silent")
        if is_sample or (not missed and indents.code_as_text(machine, lines, "quotation")):
            machine.node.append(tree.Group([tree.Sample(lines.trimmed().text())], "quote"))
            return
        is_attributed = False
        for index in range(2, len(lines)):
            if not lines.data[index - 1] and (dash := _ATTRIBUTION.match(lines.data[index])):
                lines.data[index] = lines.data[index][dash.end() :]
                self._unindent_attribution(lines, index + 1)
                is_attributed = True
        blocks = machine.nested(lines)
        if not (is_attributed or missed):
            indents.check_quotation(machine, lines, blocks, indent)
        machine.node.append(tree.Group(blocks, "quote", "attributed" * is_attributed))
        machine.check_end("quotation")

    @staticmethod
    def _unindent_attribution(lines: Lines, index: int) -> None:
        while index < len(lines) and lines.data[index]:
            lines.data[index] = lines.data[index].lstrip()
            index += 1

    def bullet(self, match: re.Match[str], *_: object) -> None:
        marker = match.string[0]
        self._item(match, "bullets", marker)
        if self.machine.peek()[:2].rstrip() != marker:
            self.machine.check_end("list item")

    def enumerator(self, match: re.Match[str], *_: object) -> None:
        blocks = self.machine.node
        last = blocks[-1] if blocks else None
        # After "h.", "i." is a letter and not a Roman numeral.
        expected = last.marker if type(last) is tree.Group and last.kind == "numbers" else None
        if len(match[0]) > 100:  # Too long for `int`.
            raise TransitionCorrection("text")
        style, sequence, _text, ordinal = self.parse_enumerator(match, expected)
        if not self.is_enumerated_list_item(ordinal, sequence, style):
            raise TransitionCorrection("text")
        marker = (expected or "arabic") if sequence == "#" else sequence
        if ordinal == 1 and sequence == expected == "arabic":
            self._report_restart()
        self._item(match, "numbers", marker)
        after = self.make_enumerator(ordinal + 1, sequence, style) or ()
        if not (self.machine.peek() + " ").startswith(after):
            self.machine.check_end("list item")

    def _report_restart(self) -> None:
        """Report a second "1." in a list, at which rST starts again and Markdown does not."""
        machine = self.machine
        if not any(type(b) is tree.Fault and b.name == _RESTART for b in machine.node[-2:]):
            message = "Readers see the steps start again at 1 here. Write '#.' before each step."
            machine.report(_RESTART, machine.typed_line(), message)

    def _item(self, match: re.Match[str], kind: tree.GroupKind, marker: str) -> None:
        machine = self.machine
        at = machine.typed_line()
        if match.end() < len(match.string):
            lines = cast(Lines, machine.get_known_indented(match.end())[0])
        else:
            lines = machine.rest(match.end())
        self.group(kind, marker).append(tree.Item(machine.nested(lines, item=True), at))

    def field_marker(self, match: re.Match[str], *_: object) -> None:
        machine = self.machine
        name = machine.typed_line().slice(1, len(match[0].rstrip()) - 1)
        body = tree.Parent(machine.nested(machine.rest(match.end())))
        self.group("fields").extend((tree.Term(name), body))
        self._finish(match, "field")

    def option_marker(self, match: re.Match[str], *_: object) -> None:
        machine = self.machine
        index = machine.line_offset
        options = machine.typed_line().slice(0, len(match[0].rstrip()))
        lines = machine.rest(match.end())
        if not lines:
            machine.goto_line(index)
            raise TransitionCorrection("text")
        self.group("options").extend((tree.Sample(options), tree.Parent(machine.nested(lines))))
        self._finish(match, "option")

    def line_block(self, match: re.Match[str], *_: object) -> None:
        machine = self.machine
        at, lines = machine.typed_line(), machine.rest(match.end(), until_blank=True)
        if _TABLE_RULE.match(machine.peek()) and "|" in match.string[1:]:
            machine.report_line("ForeignMarkup", machine.line_offset, _MARKDOWN_TABLE)
            self.doctest()
            return
        if not lines or match.end() > len("| "):
            indent = str(match.end() - len("| "))
            detail = Detail("indent", indent) if lines else Detail("empty line")
            self.group("lines").append(tree.Attributes(at, (detail,)))
        if lines:
            self.group("lines").append(tree.Paragraph(lines.text()))
        self._finish(match, "line block")

    def doctest(self, *_: object) -> None:
        """Read up to the next blank line as a sample."""
        self.machine.node.append(tree.Sample(cast(Lines, self.machine.get_text_block()).text()))

    def explicit_markup(self, match: re.Match[str], *_: object) -> None:
        explicit.read(self.machine, match)
        if not (self.machine.peek()[:3].rstrip() in ("..", "__") or self._after_include()):
            self.machine.check_end("directive, label or comment")

    def _after_include(self) -> bool:
        """Tell whether the last block is an include, after which docutils puts a blank line."""
        last = self.machine.node[-1:]
        return any(type(block) is tree.Directive and block.includes_markup() for block in last)

    anonymous = explicit_markup  # type: ignore[assignment]

    def _finish(self, match: re.Match[str], what: str) -> None:
        if not match.re.match(self.machine.peek()):
            self.machine.check_end(what)

    def table_top(
        self, match: Any, context: Any, next_state: Any, isolate_function: Any, parser_class: Any
    ) -> None:
        machine = self.machine
        top = machine.line_offset
        block, _, blank_finish = isolate_function()
        # After a faulty bottom border docutils steps back into the table.
        machine.line_offset = max(machine.line_offset, top + len(block) - 1)
        if block:
            self._table(block, parser_class, top)
        if block and not blank_finish:
            message = "The table ends before this line. Complete its border, or add a blank line."
            machine.report_line("MalformedTable", machine.line_offset + 1, message)

    def _table(self, block: Lines, parser_class: Any, top: int) -> None:
        machine = self.machine
        is_grid = parser_class is tableparser.GridTableParser
        if is_grid:
            size = sum(line.count("+") - 1 for line in block.data[1:] if line[0] == "+")
        else:
            size = len(block.data[0].split()) * len(block)
        if size > limits.TABLE_CELLS:
            raise limits.exceeded(where(block.line(0)), "cells in one table", limits.TABLE_CELLS)
        try:
            _, head, body = parser_class().parse(block)
        except tableparser.TableMarkupError as error:
            detail = " ".join(" ".join(error.args).split())
            machine.report_line("MalformedTable", top + error.offset, f"{detail} {_TABLE_ADVICE}")
            return
        except (AssertionError, IndexError):  # docutils' way to fail on cells that overlap.
            machine.report_line(
                "MalformedTable", top, f"The cells of this table overlap. {_TABLE_ADVICE}"
            )
            return
        cells: list[tree.Block] = []
        for number, row in enumerate(head + body):
            for column, cell in ((column, cell) for column, cell in enumerate(row) if cell):
                children = machine.nested(cell[3].trimmed(), drawn=True)
                spans = zip(("rows", "columns"), cell[:2], strict=True)
                details = tuple([Detail(name, str(more + 1)) for name, more in spans if more])
                cells.append(tree.Cell(children, number < len(head), number, column, details))
        machine.node.append(tree.Table(cells))

    def malformed_table(self, block: Any, detail: str = "", offset: int = 0) -> list[Any]:
        machine = self.machine
        top = machine.line_offset - len(block) + 1
        machine.report_line("MalformedTable", max(top, 0) + offset, f"{detail} {_TABLE_ADVICE}")
        return []


_idle: list[Machine] = []  # Making one takes longer than parsing a short page.


def parse(text: source.Text, tab_width: int = TAB_WIDTH, titles: bool = True) -> list[tree.Block]:
    """Return the blocks of some rST."""
    try:
        machine = _idle.pop()
    except IndexError:
        machine = Machine([Body, Text, Line])
    blocks = machine.parse(Lines.of(text, tab_width), titles)
    _idle.append(machine)
    return blocks
