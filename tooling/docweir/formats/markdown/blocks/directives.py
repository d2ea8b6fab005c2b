"""Splitting a fenced directive into its argument, options and body, by MyST-Parser's rules."""

import re
from collections.abc import Iterator

from myst_parser.parsers.options import TokenizeError, options_to_tokens

from docweir.formats.markdown.blocks.lines import SourceLines
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.directives.values import wrong_values
from docweir.formats.rst_myst.specs import BUILT_IN, LOST, Spec, kind_of
from docweir.formats.rst_myst.texts import yaml_scalar
from docweir.formats.rst_myst.tree import Fault
from docweir.source import Joined, Text

_OPTION = re.compile(r"\s*:(?!::)")
_LATE_OPTION = re.compile(r"\s*:([\w-]+):(?:\s|$)")
_INCLUDE = BUILT_IN["include"]
_OF_MYST = {
    "include": _INCLUDE._replace(
        options=frozenset({*(_INCLUDE.options or ()), "heading-offset"})
        | {"relative-docs", "relative-images"}
    ),
    "figure-md": Spec("wrapper", "text?", "blocks", None),
    "code-cell": Spec("code", "text?", "code", None),
}


class FencedDirective:
    """One directive. `body` is None where it is empty."""

    def __init__(self, at: Text, name: str, first_line: Text, content: Text) -> None:
        name = name.lower()
        kind = _OF_MYST.get(name) or kind_of(name)
        self.faults: list[Fault] = []
        self.block = tree.Directive([], at, name, kind, None, {})
        lines = SourceLines(content)
        start = self._options(lines) if kind.options is None or kind.options else 0
        rows = [row for row in range(start, len(lines.data)) if lines.data[row].strip()]
        self.body = lines.rows(rows[0], rows[-1] + 1) if rows else None
        if first_line.string and kind.argument:
            self.block.argument = first_line
        elif first_line.string:
            self.body = Joined([first_line, lines.rows(start, len(lines.data))], "\n")

    def _options(self, lines: SourceLines) -> int:
        """Read the options, and return the first row after them."""
        data = lines.data
        if data[0].startswith("---"):
            stop = next((n for n in range(1, len(data)) if data[n].startswith("---")), len(data))
            indent = min((len(s) - len(s.lstrip()) for s in data[1:stop] if s.strip()), default=0)
            self._read([lines.part(row, indent) for row in range(1, stop)])
            return min(stop + 1, len(data))
        parts = []
        for row, line in enumerate(data):
            if not (marker := _OPTION.match(line)):
                break
            parts.append(lines.part(row, marker.end()))
        self._read(parts)
        return len(parts)

    def _read(self, parts: list[Text]) -> None:
        if not parts:
            return
        text = Joined(parts, "\n")
        try:
            pairs, _ = options_to_tokens(text.string)
        except TokenizeError as error:
            message = (
                f"These options cannot be read ({error.problem}), so all of them are ignored. "
                "Write ':name: value', and put a blank line before the body."
            )
            row = min(error.problem_mark.line, len(parts) - 1)
            at = parts[row] if parts[row].string else text
            self.faults.append(Fault("DirectiveOption", at, message))
            return
        for key, token in pairs:
            at, value = parts[key.start.line], text.slice(0, 0)
            if token:
                value = yaml_scalar(text, token.value, token.start.index, token.end.index)
            self.block.options[key.value] = tree.Option(at, value)

    def check(self) -> bool:
        """Add what MyST-Parser or Sphinx would reject. False if readers get nothing from it."""
        block, body = self.block, self.body
        kind, name, at = block.kind, block.name, block.at
        if kind.options is None or kind.family == "only":
            return True
        if kind.family == "substitution":
            message = f"'{name}' only defines a substitution in rST, {LOST}. Type the text itself."
            self.faults.append(Fault("MalformedSubstitution", at, message))
            return False
        if block.argument is None and kind.argument in ("word", "text"):
            message = f"'{name}' needs an argument on this line, {LOST}. Add it."
            self.faults.append(Fault("DirectiveArgument", at, message))
            return False
        if body is None and kind.needs_body:
            message = f"This '{name}' is empty. Put its text between the fences."
            self.faults.append(Fault("EmptyBlock", at, message))
            return False
        self.faults += self._misplaced()
        self.faults += wrong_values(block, flags=False)
        return True

    def _misplaced(self) -> Iterator[Fault]:
        block, body = self.block, self.body
        kind, name, argument = block.kind, block.name, block.argument
        late = _LATE_OPTION.match(body.string) if body else None
        if argument and kind.argument.startswith("word") and len(argument.string.split()) > 1:
            message = f"'{name}' takes one word after its name, {LOST}. Give only one."
            yield Fault("DirectiveArgument", block.at, message)
        elif body and late and late[1] in (kind.options or ()):
            message = "After a blank line, this option is read as part of the body."
            yield Fault("DirectiveOption", body.strip(), f"{message} Remove the blank line.")
        elif body and kind.body == "none":
            message = f"'{name}' takes no body, so readers lose this text."
            advice = "Move it after the closing fence."
            yield Fault("DirectiveContent", body.strip(), f"{message} {advice}")
