"""A file's `only` branches and includes, found by indentation alone, without docutils."""

import re
from dataclasses import dataclass, field

from docweir import limits
from docweir.model import Branch, Change, Outline, Problem, RuleName
from docweir.rst.directives.specs import kind_of
from docweir.rst.directives.tags import parse_condition
from docweir.source import SourceFile, Span, Typed

_WORTH_SCANNING = re.compile(r"\.\s*(?:only|include)\b|only\s*::", re.IGNORECASE)
# What can stand before a block on its first line: list markers, field names and cell borders.
_LEAD = re.compile(r"\s*(?:(?:[-+*•‣⁃]|\(?(?:\d+|[a-zA-Z#])[.)]|:[^:`\s][^:`]*:)\s+)*")
_DIRECTIVE = re.compile(r"\.\.\s+(\w+(?:[-.+:]\w+)*) ?::(?:\s+|$)")
_COMMENT = re.compile(r"\.\.\s+(?!\[\S+\](?:\s|$))")
_CELL = re.compile(r"\|\s++(\.\.\s++only ?::\s++)([^|]*[^|\s])\s*+\|", re.IGNORECASE)
_NEAR_ONLY = re.compile(r"(\.{0,3})\s*only\s*(:*)\s*", re.IGNORECASE)
_SYMBOLS = {"&&": " and ", "&": " and ", "||": " or ", "|": " or ", "!": " not "}
_MISSPELLED_OPERATOR = re.compile(r"&&?|\|\|?|!(?!=)|\b(?:AND|OR|NOT|And|Or|Not)\b")


def outline(file: SourceFile) -> Outline:
    """What `file` says in every variant. The names in its conditions are as typed."""
    if not _WORTH_SCANNING.search(file.text):
        return Outline()
    scan = _Scan(file)
    scan.run()
    return Outline(tuple(scan.branches), tuple(scan.problems), tuple(scan.includes))


def is_near_only(line: str) -> bool:
    """Whether `outline` reports a block that starts with this line as a misspelled `only`."""
    match = _NEAR_ONLY.match(line)
    if not match or _DIRECTIVE.match(line):
        return False
    dots, colons = match.groups()
    if not (dots == ".." and colons) and colons != "::":
        return False
    expression = Typed(line[match.end() :], "", 0)
    return bool(dots and colons == "::") or parse_condition(expression, line) is not None


def _width(prefix: str) -> int:
    return len(prefix.expandtabs())


def _indent(line: str) -> int:
    return _width(line[: len(line) - len(line.lstrip())])


@dataclass
class _Scan:
    file: SourceFile
    branches: list[Branch] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    includes: list[str] = field(default_factory=list)

    def run(self) -> None:
        lines, index = self.file.lines, 0
        while index < len(lines):
            line = lines[index]
            index = self._line(index) if ".." in line or "::" in line else index + 1

    def _line(self, index: int) -> int:
        """Read one line, and return the next that can hold markup."""
        line = self.file.lines[index].rstrip()
        lead = _LEAD.match(line)
        column = lead.end() if lead else 0
        margin = _width(line[:column])
        if directive := _DIRECTIVE.match(line, column):
            name = directive[1].lower()
            if name == "only":
                self._only(index, column, directive.end())
            elif name == "include":
                self.includes.append(line[directive.end() :])
            if kind_of(name).body in ("code", "opaque", "none"):
                return self._block_end(index, margin)
        elif is_near_only(line[column:]):
            self._near_miss(index, column)
        elif line.startswith("|", column):
            self._cells(index)
        elif _COMMENT.match(line, column) or self._opens_block(index, line[column:]):
            return self._block_end(index, margin)
        return index + 1

    def _opens_block(self, index: int, text: str) -> bool:
        """Whether a literal block, or a comment that starts on its second line, follows."""
        blank_follows = not "".join(self.file.lines[index + 1 : index + 2]).strip()
        return text.endswith("::") if blank_follows else text == ".."

    def _block_end(self, index: int, margin: int) -> int:
        """The line after the last one that is indented under line `index`."""
        lines, end = self.file.lines, index + 1
        for number in range(end, len(lines)):
            if lines[number].strip():
                if _indent(lines[number]) <= margin:
                    break
                end = number + 1
        return end

    def _only(self, index: int, column: int, argument: int) -> None:
        lines, starts = self.file.lines, self.file.line_starts
        end = self._block_end(index, _width(lines[index][:column]))
        body = next((n for n in range(index + 1, end) if not lines[n].strip()), end)
        directive = self._rest(index, column)
        expression = self._typed(starts[index] + argument, self._rest(body - 1, 0).end)
        stop = self._rest(end - 1, 0).end
        if self._branch(directive, expression, stop) and body == end:
            message = (
                "This 'only' governs nothing, so every variant shows the text after it. "
                "Indent that text under the directive."
            )
            self._report(directive, message)

    def _cells(self, index: int) -> None:
        """An `only` in a grid table governs, at most, the rest of its row."""
        lines, start = self.file.lines, self.file.line_starts[index]
        for cell in _CELL.finditer(lines[index]):
            last = index
            while last + 1 < len(lines) and lines[last + 1].lstrip().startswith("|"):
                last += 1
            directive = Span(self.file.path, start + cell.start(1), start + cell.end(2))
            expression = self._typed(start + cell.start(2), directive.end)
            self._branch(directive, expression, self._rest(last, 0).end)

    def _branch(self, directive: Span, expression: Typed, end: int) -> bool:
        where = f"{self.file.path}:{self.file.position(directive.start)[0]}"
        condition = parse_condition(expression, where)
        if condition is None:
            self._unparsable(directive, expression, where)
            return False
        parents = self._enclosing(directive)
        if len(parents) >= limits.NESTING:
            raise limits.exceeded(where, "levels of nesting", limits.NESTING)
        body = Span(directive.path, min(expression.offset + len(expression.string), end), end)
        self.branches.append(Branch(directive, body, end, condition, next(iter(parents), None)))
        return True

    def _enclosing(self, directive: Span) -> list[int]:
        """The branches around a directive, innermost first."""
        found = []
        index = len(self.branches) - 1 if self.branches else None
        while index is not None:
            branch = self.branches[index]
            in_cell = self.file.text[branch.end - 1] == "|"
            if branch.end > directive.start and not in_cell:
                found.append(index)
            index = branch.parent
        return found

    def _unparsable(self, directive: Span, expression: Typed, where: str) -> None:
        first, _, rest = expression.string.partition("\n")
        if rest and parse_condition(Typed(first, "", 0), where):
            message = (
                "The text under this 'only' is read as part of its condition, and readers lose it. "
                "Put a blank line after the directive."
            )
            gap = Span(directive.path, directive.end, directive.end)
            self._report(directive, message, Change(gap, "\n"))
            return
        message = (
            f"The condition '{' '.join(expression.string.split())}' cannot be read, so no variant "
            "can decide it. Join tags with 'and', 'or', 'not' and parentheses."
        )
        mended = _MISSPELLED_OPERATOR.sub(
            lambda match: _SYMBOLS.get(match[0], match[0].lower()), expression.string
        )
        mended, span = " ".join(mended.split()), expression.span()
        if span and parse_condition(Typed(mended, "", 0), where):
            self._report(directive, f"{message} Did you mean '{mended}'?", Change(span, mended))
        else:
            self._report(directive, message)

    def _near_miss(self, index: int, column: int) -> None:
        directive = self._rest(index, column)
        line = self.file.text[directive.start : directive.end]
        expression = _NEAR_ONLY.sub("", line, count=1)
        effect = "no variant shows the text under it"
        if not _COMMENT.match(line):
            effect = "every variant shows it, and the text under it"
        right = f".. only:: {expression}"
        message = f"This is not read as a directive, so {effect}. Write '{right}'."
        lines = self.file.lines
        governs = self._block_end(index, _width(lines[index][:column])) > index + 1
        plain = governs and not lines[index + 1].strip()
        if plain and parse_condition(Typed(expression, "", 0), self.file.path):
            self._report(directive, message, Change(directive, right))
        else:
            self._report(directive, message)

    def _rest(self, index: int, column: int) -> Span:
        start = self.file.line_starts[index]
        return Span(self.file.path, start + column, start + len(self.file.lines[index].rstrip()))

    def _typed(self, start: int, end: int) -> Typed:
        return Typed(self.file.text[start:end], self.file.path, start)

    def _report(self, span: Span, message: str, *fix: Change) -> None:
        self.problems.append(Problem(RuleName.MALFORMED, span, message, fix))
