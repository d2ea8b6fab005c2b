"""A page's source as one variant has it, for people to read."""

import re
from itertools import accumulate

from docweir.formats.rst.blocks.body import parse
from docweir.formats.rst.reading import read
from docweir.formats.rst_myst import files, tree
from docweir.formats.rst_myst.assemble import parsed
from docweir.formats.rst_myst.attributes import barred_names
from docweir.formats.rst_myst.directives import excerpts
from docweir.formats.rst_myst.lines import TAB_WIDTH
from docweir.formats.rst_myst.options import Options
from docweir.formats.rst_myst.state import PageState
from docweir.formats.rst_myst.texts import spliced
from docweir.source import Span, Text, Typed

_ADORNMENT = re.compile(r"( *)([!-/:-@[-`{-~])\2{2,}")


def resolved(path: str, options: Options) -> str:
    # Reading finds the attributes that are expanded, and refuses what is over a limit.
    references = read(path, options).substituted
    values = {at.typed_span(): options.attribute(at.string[1:-1]) for at in references}
    file = options.sources.read(path)
    lines = _Resolver(PageState(path, options), values).part(files.whole(file))
    return "".join(line + "\n" for line in lines)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class _Resolver:
    def __init__(self, page: PageState, values: dict[Span | None, Text | None]) -> None:
        self.page = page
        self.values = values
        self.open: list[tuple[str, int]] = []

    def part(self, part: Text) -> list[str]:
        if not isinstance(part, Typed):
            return part.string.splitlines()
        sources = self.page.options.sources
        file = sources.read(part.path)
        typed = part.string.removesuffix("\n").split("\n")
        starts = accumulate((len(line) + 1 for line in typed), initial=part.offset)
        lines = [
            self._expanded(Typed(t, file.path, s)) for t, s in zip(typed, starts, strict=False)
        ]
        self._fit_adornments(typed, lines)
        first_row = file.position(part.offset)[0]
        self.open.append((file.path, part.offset))
        blocks = parsed(sources, part, parse, TAB_WIDTH)
        # A drawn table must keep its shape.
        found = tree.directives(blocks, lambda parent: type(parent) is not tree.Table)
        # From the last to the first, so that the rows of those still to come stay as they are.
        for block in reversed(list(found)):
            if block.kind.family in ("only", "include") and (span := block.at.span()):
                row = file.position(span.start)[0] - first_row
                self._replace(block, lines, row, lines[row].find(".. "))
        self.open.pop()
        return lines

    def _expanded(self, line: Typed) -> str:
        found = (match.span() for match in barred_names(line.string))
        values = {at: value for at in found if (value := self.values.get(line.span(*at)))}
        return spliced(line, values).string.expandtabs().rstrip()

    @staticmethod
    def _fit_adornments(typed: list[str], lines: list[str]) -> None:
        for row, (before, after) in enumerate(zip(typed[:-1], lines, strict=False)):
            if "|" in before and before != after and (line := _ADORNMENT.fullmatch(lines[row + 1])):
                fitted = line[1] + line[2] * max(len(after) - len(line[1]), 4)
                if row and lines[row - 1] == lines[row + 1]:
                    lines[row - 1] = fitted
                lines[row + 1] = fitted

    def _replace(self, block: tree.Directive, lines: list[str], row: int, column: int) -> None:
        end = row + 1
        for number in range(end, len(lines)):
            if lines[number]:
                if _indent(lines[number]) <= column:
                    break
                end = number + 1
        content = self._content(block, lines[row + 1 : end])
        if content is None:
            return
        while content and not content[0]:
            del content[0]
        marker = lines[row][:column]  # Of a list item, or only spaces.
        new = [line and " " * column + line for line in content] or [""]
        new[0] = (marker + new[0][column:]).rstrip()
        if new == [""] and lines[end : end + 1] == [""]:
            new, end = [], end + 1
        elif content and any(lines[end : end + 1]):
            new.append("")
        lines[row:end] = new

    def _content(self, block: tree.Directive, body: list[str]) -> list[str] | None:
        """Return what takes the directive's place; None if it stays."""
        if block.kind.family == "only":
            verdict = self.page.verdict(block)
            if not isinstance(verdict, bool):
                return None
            body = body[block.argument.string.count("\n") if block.argument else 0 :]
            indent = min((_indent(line) for line in body if line), default=0)
            return [line[indent:] for line in body] if verdict else []
        if not (block.argument and block.includes_markup()):
            return None
        _, part = excerpts.included(self.page, block, block.argument.string) or (None, None)
        if not part or (isinstance(part, Typed) and (part.path, part.offset) in self.open):
            return None
        return self.part(part)
