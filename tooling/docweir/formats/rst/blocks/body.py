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
from docweir.formats.rst.blocks.states import Base, Line, Step, Text
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.lines import TAB_WIDTH, Lines
from docweir.formats.rst_myst.tree import where
from docweir.model import Detail, RuleName

_ATTRIBUTION = re.compile(r"(---?(?!-)|—) *(?=\S)")
_RESTART = RuleName.LIST_RESTART
_TABLE_RULE = re.compile(r"\| ?:?---+:? ?\|[-:| ]*$")
_TABLE_ADVICE = "Readers lose the whole table. Align its borders with its text."


class Body(Base, states.Body):
    # docutils' own methods, for which there are no types.
    parse_enumerator: Any
    is_enumerated_list_item: Any
    make_enumerator: Any

    def indent(self, match: re.Match[str], context: list[str], next_state: str) -> Step:
        machine = self.state_machine
        indented, indent, _, blank_finish = machine.get_indented()
        lines = cast(Lines, indented)
        if indents.code_as_text(machine, lines, "quotation"):
            machine.node.append(tree.Group([tree.Sample(lines.trimmed().text())], "quote"))
            return [], "Body", []
        is_attributed = False
        for index in range(2, len(lines)):
            if not lines.data[index - 1] and (dash := _ATTRIBUTION.match(lines.data[index])):
                lines.data[index] = lines.data[index][dash.end() :]
                self._unindent_attribution(lines, index + 1)
                is_attributed = True
        blocks = machine.nested(lines)
        if not is_attributed:
            indents.check_quotation(machine, lines, blocks, indent)
        machine.node.append(tree.Group(blocks, "quote", "attributed" * is_attributed))
        if not blank_finish:
            self.ends_abruptly("quotation")
        return [], "Body", []

    @staticmethod
    def _unindent_attribution(lines: Lines, index: int) -> None:
        while index < len(lines) and lines.data[index]:
            lines.data[index] = lines.data[index].lstrip()
            index += 1

    def bullet(self, match: re.Match[str], context: list[str], next_state: str) -> Step:
        marker = match.string[0]
        if not self._item(match, "bullets", marker):
            following = self.state_machine.peek()
            if following[:2].rstrip() != marker:
                self.ends_abruptly("list item")
        return [], "Body", []

    def enumerator(self, match: re.Match[str], context: list[str], next_state: str) -> Step:
        blocks = self.state_machine.node
        last = blocks[-1] if blocks else None
        # After "h.", "i." is a letter and not a Roman numeral.
        expected = last.marker if type(last) is tree.Group and last.kind == "numbers" else None
        if len(match[0]) > 100:  # Too long for `int`.
            raise TransitionCorrection("text")
        style, sequence, _, ordinal = self.parse_enumerator(match, expected)
        if not self.is_enumerated_list_item(ordinal, sequence, style):
            raise TransitionCorrection("text")
        marker = (expected or "arabic") if sequence == "#" else sequence
        if ordinal == 1 and sequence == expected == "arabic":
            self._report_restart()
        if not self._item(match, "numbers", marker):
            following = self.state_machine.peek()
            after = self.make_enumerator(ordinal + 1, sequence, style) or ()
            if not (following + " ").startswith(after):
                self.ends_abruptly("list item")
        return [], "Body", []

    def _report_restart(self) -> None:
        """Report a second "1." in a list, at which rST starts again and Markdown does not."""
        machine = self.state_machine
        if not any(type(b) is tree.Fault and b.problem.rule == _RESTART for b in machine.node[-2:]):
            message = "Readers see the steps start again at 1 here. Write '#.' before each step."
            machine.report(_RESTART, machine.input_lines.line(machine.line_offset), message)

    def _item(self, match: re.Match[str], kind: tree.GroupKind, marker: str) -> bool:
        """Read a list item, and say whether a blank line or the end of the text follows it."""
        machine = self.state_machine
        at = machine.input_lines.line(machine.line_offset)
        if match.end() < len(match.string):
            lines, _, blank_finish = machine.get_known_indented(match.end())
        else:
            lines, _, _, blank_finish = machine.get_first_known_indented(match.end())
        self.group(kind, marker).append(
            tree.Item(machine.nested(cast(Lines, lines), item=True), at)
        )
        return blank_finish

    def field_marker(self, match: re.Match[str], context: list[str], next_state: str) -> Step:
        machine = self.state_machine
        name = machine.input_lines.line(machine.line_offset).slice(1, len(match[0].rstrip()) - 1)
        lines, _, _, blank_finish = machine.get_first_known_indented(match.end())
        body = tree.Parent(machine.nested(cast(Lines, lines)))
        self.group("fields").extend((tree.Term(name), body))
        return self._finish(blank_finish, match, "field")

    def option_marker(self, match: re.Match[str], context: list[str], next_state: str) -> Step:
        machine = self.state_machine
        index = machine.line_offset
        options = machine.input_lines.line(index).slice(0, len(match[0].rstrip()))
        lines, _, _, blank_finish = machine.get_first_known_indented(match.end())
        if not lines:
            machine.goto_line(index)
            raise TransitionCorrection("text")
        body = tree.Parent(machine.nested(cast(Lines, lines)))
        self.group("options").extend((tree.Sample(options), body))
        return self._finish(blank_finish, match, "option")

    def line_block(self, match: re.Match[str], context: list[str], next_state: str) -> Step:
        at = self.state_machine.input_lines.line(self.state_machine.line_offset)
        lines, _, _, blank_finish = self.state_machine.get_first_known_indented(
            match.end(), until_blank=True
        )
        if _TABLE_RULE.match(self.state_machine.peek()) and "|" in match.string[1:]:
            self._markdown_table()
            return [], "Body", []
        if not lines or match.end() > len("| "):
            detail = (
                Detail("indent", str(match.end() - len("| "))) if lines else Detail("empty line")
            )
            self.group("lines").append(tree.Attributes(at, (detail,)))
        if lines:
            self.group("lines").append(tree.Paragraph(cast(Lines, lines).text()))
        return self._finish(blank_finish, match, "line block")

    def _markdown_table(self) -> None:
        machine = self.state_machine
        message = "This table is Markdown, so readers see its bars and dashes. Use a 'list-table'."
        machine.report_line("ForeignMarkup", machine.line_offset, message)
        machine.node.append(tree.Sample(cast(Lines, machine.get_text_block()).text()))

    def doctest(self, match: re.Match[str], context: list[str], next_state: str) -> Step:
        machine = self.state_machine
        machine.node.append(tree.Sample(cast(Lines, machine.get_text_block()).text()))
        return [], "Body", []

    def explicit_markup(self, match: re.Match[str], context: list[str], next_state: str) -> Step:
        blank_finish = explicit.read(self.state_machine, match)
        following = self.state_machine.peek()
        if not (blank_finish or following[:3].rstrip() in ("..", "__") or self._after_include()):
            self.ends_abruptly("directive, label or comment")
        return [], "Body", []

    def _after_include(self) -> bool:
        """Tell whether the last block is an include, after which docutils puts a blank line."""
        last = self.state_machine.node[-1:]
        return any(type(block) is tree.Directive and block.includes_markup() for block in last)

    anonymous = explicit_markup  # type: ignore[assignment]

    def _finish(self, blank_finish: bool, match: re.Match[str], what: str) -> Step:
        if not blank_finish and not match.re.match(self.state_machine.peek()):
            self.ends_abruptly(what)
        return [], "Body", []

    def table_top(
        self, match: Any, context: Any, next_state: Any, isolate_function: Any, parser_class: Any
    ) -> Step:
        machine = self.state_machine
        top = machine.line_offset
        block, _, blank_finish = isolate_function()
        # After a faulty bottom border docutils steps back into the table.
        machine.line_offset = max(machine.line_offset, top + len(block) - 1)
        if block:
            self._table(block, parser_class, top)
        if block and not blank_finish:
            message = "The table ends before this line. Complete its border, or add a blank line."
            machine.report_line("MalformedTable", machine.line_offset + 1, message)
        return [], "Body", []

    def _table(self, block: Lines, parser_class: Any, top: int) -> None:
        machine = self.state_machine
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
        machine = self.state_machine
        top = machine.line_offset - len(block) + 1
        machine.report_line("MalformedTable", max(top, 0) + offset, f"{detail} {_TABLE_ADVICE}")
        return []


_idle: list[Machine] = []


def parse(text: source.Text, tab_width: int = TAB_WIDTH, titles: bool = True) -> list[tree.Block]:
    """Return the blocks of some rST."""
    try:
        machine = _idle.pop()
    except IndexError:
        machine = Machine([Body, Text, Line])
    blocks = machine.parse(Lines.of(text, tab_width), titles)
    _idle.append(machine)
    return blocks
