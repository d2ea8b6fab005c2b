"""A file as the preprocessor takes it: runs of ordinary lines, with directives between them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from docweir.formats.asciidoc.lines import WHITESPACE, Line, as_line, derived, lines_of, made_up
from docweir.formats.asciidoc.outline import repairs
from docweir.source import PerFile, SourceFile, Text

_SUFFIXES = (".adoc", ".asciidoc", ".asc", ".ad", ".txt")
_DIRECTIVE = re.compile(
    r"\\?(?:(ifdef|ifndef|ifeval|endif)::([^\s\[]*)|(include)::([^\s\[][^\[]*(?<!\s)))\[(.*)\]$"
)
_STARTS = ("if", "endif", "include", "\\")
_FRONT_MATTER = "---"

# For each line of a file that is to be read otherwise, counted from 0: the lines to read instead.
Repairs = Mapping[int, Sequence[str]]


class Directive(NamedTuple):
    name: str
    target: Text
    brackets: Text  # What stands between them.
    line: Line


Chunk = tuple[Line, ...] | Directive


def is_asciidoc(path: str) -> bool:
    return path.endswith(_SUFFIXES)


def looks_like_directive(string: str) -> bool:
    return string.startswith(_STARTS) and _DIRECTIVE.match(string) is not None


def as_directive(line: Line) -> Directive | Line:
    """The directive on a line, or else the line, without any backslash that escapes one."""
    found = _DIRECTIVE.match(line.string)
    if found is None:
        return line
    if line.string[0] == "\\":
        return as_line(line.slice(1), line)
    name = 1 if found[1] else 3
    target, brackets = line.slice(*found.span(name + 1)), line.slice(*found.span(5))
    return Directive(found[name], target, brackets, line)


def chunks_of(lines: Iterable[Line]) -> list[Chunk]:
    chunks: list[Chunk] = []
    run: list[Line] = []
    for line in lines:
        found = as_directive(line) if line.string.startswith(_STARTS) else line
        if isinstance(found, Directive):
            chunks += (tuple(run), found) if run else (found,)
            run = []
        else:
            run.append(found)
    return [*chunks, tuple(run)] if run else chunks


class Scanned:
    """The lines of a file. Only in AsciiDoc are there directives and front matter."""

    def __init__(self, file: SourceFile, asciidoc: bool, repaired: bool) -> None:
        self.file = file
        self.asciidoc = asciidoc
        strings = [string.rstrip(WHITESPACE) for string in file.lines] if asciidoc else file.lines
        self.lines = lines_of(file.path, strings, file.line_starts)
        self.body = 0  # The index of the first line after any front matter.
        if asciidoc and strings[:1] == [_FRONT_MATTER] and _FRONT_MATTER in strings[1:]:
            self.body = strings.index(_FRONT_MATTER, 1) + 1
        self._repairs = _repairs(file, self.lines) if asciidoc and repaired else {}
        self.chunks = self.chunks_from(self.select(None, {}))

    def select(self, indexes: Iterable[int] | None, mends: Repairs) -> list[Line]:
        """The lines with these indexes, or else all after the front matter, as repaired."""
        mends = {**self._repairs, **mends}
        if indexes is None:
            if not mends:
                return self.lines[self.body :]
            indexes = range(self.body, len(self.lines))
        selected: list[Line] = []
        for index in indexes:
            line = self.lines[index]
            selected += [_instead(s, line) for s in mends[index]] if index in mends else (line,)
        return selected

    def chunks_from(self, lines: Sequence[Line]) -> list[Chunk]:
        if self.asciidoc:
            return chunks_of(lines)
        return [tuple(lines)] if lines else []


def scan(file: SourceFile, *, asciidoc: bool, repaired: bool) -> Scanned:
    return _scan(file, asciidoc, repaired)


_scan = PerFile(Scanned, 2048)


def _repairs(file: SourceFile, lines: Sequence[Line]) -> Repairs:
    """Broken conditionals as they were meant. Those still open at the end close by themselves."""
    found = repairs(file)
    if not found:
        return {}
    mends = {index: [] if text == "//" else [text] for index, text in found.lines.items()}
    for index, count in found.closes.items():
        if index < len(lines):
            mends[index] = ["endif::[]"] * count + mends.get(index, [lines[index].string])
    return mends


def _instead(string: str, line: Line) -> Line:
    """A line that reads `string` in the place of `line`, with what positions the two share."""
    start = line.string.find(string)
    if start < 0:
        return made_up(string, line)
    return derived(line.slice(start, start + len(string)), line.place)
