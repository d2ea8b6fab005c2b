"""docutils' state machine, set up once and then used for any number of nested blocks."""

from typing import Any, cast

from docutils.statemachine import State, StateMachineWS
from msgspec.structs import replace

from docweir import limits
from docweir.formats.rst_myst.lines import Lines
from docweir.formats.rst_myst.tree import Block, Fault, RuleComment, Target, where
from docweir.model import Change
from docweir.source import Text


class Machine(StateMachineWS):  # type: ignore[type-arg]
    """Parses the blocks at one depth of nesting, and owns the machine for the next depth."""

    input_lines: Lines

    def __init__(self, states: "list[type[State[Any]]]", depth: int = 0) -> None:
        super().__init__(states, "Body")
        self.state_classes = states
        self.depth = depth
        self.match_titles = False
        self.in_drawn_table = False
        self.in_item = False  # Directly in an item of a list.
        self.node: list[Block] = []  # docutils' name for where new blocks go.
        self._inner: Machine | None = None
        self._last_fault = -1
        self._starts: dict[int, int] = {}  # The first line of each block, by its index in `node`.

    def parse(self, lines: Lines, titles: bool) -> list[Block]:
        self.match_titles, self._last_fault, self._starts = titles, -1, {}
        blocks = self.node = []
        self.run(lines)
        if RuleComment in map(type, blocks):
            self._find_next_blocks()
        return blocks

    def nested(
        self, lines: Lines, titles: bool = False, drawn: bool = False, item: bool = False
    ) -> list[Block]:
        if not lines.data:
            return []
        if self._inner is None:
            if self.depth >= limits.NESTING:
                raise limits.exceeded(where(lines.text()), "levels of nesting", limits.NESTING)
            self._inner = Machine(self.state_classes, self.depth + 1)
        self._inner.in_drawn_table = drawn or self.in_drawn_table
        self._inner.in_item = item
        return self._inner.parse(lines, titles)

    def report(
        self, name: str, at: Text, message: str, *fix: Change, is_certain: bool = True
    ) -> None:
        self.add_fault(Fault(name, at, message, fix, is_certain))

    def add_fault(self, found: Fault | None) -> None:
        if found:
            self.node.append(replace(found, fix=()) if self.in_drawn_table else found)

    def report_line(
        self, name: str, index: int, message: str, *fix: Change, is_certain: bool = True
    ) -> None:
        """Report a line, unless it follows from a fault with no blank line between the two."""
        data = self.input_lines.data
        index = min(index, len(data) - 1)
        while index > 0 and not data[index]:
            index -= 1
        previous, self._last_fault = self._last_fault, index
        if previous < 0 or "" in data[previous:index]:
            at = self.input_lines.line(index).strip()
            self.report(name, at, message, *fix, is_certain=is_certain)

    def typed_line(self) -> Text:
        """Return the current line."""
        return self.input_lines.line(self.line_offset)

    def rest(self, column: int, until_blank: bool = False, strip_top: bool = True) -> Lines:
        """Read the current line from `column` on, and the indented lines under it."""
        lines = self.get_first_known_indented(column, until_blank, strip_top=strip_top)[0]
        return cast(Lines, lines)

    def check_end(self, what: str) -> None:
        """Report the next line, if it follows the block just read without a blank line."""
        if self.peek() and self.input_lines.data[self.line_offset]:
            message = (
                f"This line is indented less than the {what} above it, so it is cut off from that. "
                "Indent it to continue, or put a blank line before it."
            )
            # Only a line that goes on with a sentence certainly belongs to the block.
            is_cut = self.peek()[0].islower() and self.input_lines.data[self.line_offset][-1] != ":"
            self.report_line("UnexpectedIndent", self.line_offset + 1, message, is_certain=is_cut)

    def peek(self) -> str:
        """Return the next line; "" at the end."""
        data, index = self.input_lines.data, self.line_offset + 1
        return data[index] if index < len(data) else ""

    def check_line(self, context: Any, state: Any, transitions: Any = None) -> Any:
        """Run a transition. One that returns nothing has read a whole block."""
        if self.current_state == "Body" and transitions is None:
            while not self.line:
                self.next_line()
            self._starts[len(self.node)] = self.line_offset
        return super().check_line(context, state, transitions) or ([], "Body", [])

    def runtime_init(self) -> None:
        """Do nothing, since the states keep nothing from one run to the next."""

    def get_source_and_line(self, lineno: int | None = None) -> tuple[str, int]:
        return "", lineno or self.line_offset + 1

    def _find_next_blocks(self) -> None:
        starts, stop, following = self._starts, len(self.input_lines), None
        for index in range(len(self.node) - 1, -1, -1):
            block = self.node[index]
            if isinstance(block, RuleComment):
                block.next_block = following
            if index in starts:
                if type(block) not in (Block, RuleComment, Target):
                    following = self.input_lines.text(starts[index], stop).span()
                stop = starts[index]
