"""The lexer: a file's lines and directives, which are made once for all books and variants.

The outline, the names and the preprocessor all read these tokens. No token says which block it is
in, because a condition can cut a block.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from docweir.formats.asciidoc.attrlist import AttributeList, parse_attribute_list
from docweir.formats.asciidoc.lines import WHITESPACE, Line, as_line, derived, lines_of, made_up
from docweir.source import PerFile, SourceFile, Text

KEYWORDS = ("ifdef", "ifndef", "ifeval", "endif", "include")
_DIRECTIVE = re.compile(
    r"\\?(?:(ifdef|ifndef|ifeval|endif)::([^\s\[]*)|(include)::([^\s\[][^\[]*(?<!\s)))\[(.*)\]$"
)
_JOINER = re.compile(r"[,+]")
_FRONT_MATTER = "---"

# For each line of a file that is to be read otherwise, counted from 0: the lines to read instead.
Repairs = Mapping[int, Sequence[str]]


class Directive(Struct, eq=False, gc=False):
    name: str  # One of KEYWORDS.
    target: Text
    brackets: Text  # What stands between them.
    line: Line
    attributes: AttributeList | None = None  # Of an include, unless they refer to an attribute.

    @property
    def is_one_line(self) -> bool:
        """Tell whether it is a conditional that has its text in its brackets."""
        return self.name in ("ifdef", "ifndef") and bool(self.brackets.string)


Chunk = Sequence[Line] | Directive  # A run of ordinary lines, or the directive between two.


class Tokens:
    """The lines of a file. Only in AsciiDoc are there directives and front matter."""

    def __init__(self, file: SourceFile, is_asciidoc: bool) -> None:
        self.is_asciidoc = is_asciidoc
        strings = [line.rstrip(WHITESPACE) for line in file.lines] if is_asciidoc else file.lines
        self.lines = lines_of(file.path, strings, file.line_starts)
        self.body = 0  # The index of the first line after any front matter.
        if is_asciidoc and strings[:1] == [_FRONT_MATTER] and _FRONT_MATTER in strings[1:]:
            self.body = strings.index(_FRONT_MATTER, 1) + 1
        self.chunks = self.chunks_of(self.lines[self.body :])
        self.directives = {c.line: c for c in self.chunks if isinstance(c, Directive)}

    def select(self, indexes: Iterable[int] | None, repairs: Repairs) -> list[Line]:
        """Return the lines with these indexes, or else all after the front matter, as repaired."""
        selected: list[Line] = []
        for index in range(self.body, len(self.lines)) if indexes is None else indexes:
            line = self.lines[index]
            selected += [_instead(s, line) for s in repairs[index]] if index in repairs else (line,)
        return selected

    def chunks_of(self, lines: Iterable[Line]) -> list[Chunk]:
        chunks: list[Chunk] = []
        run: list[Line] = []
        for line in lines:
            found = as_directive(line) if "::" in line.string and self.is_asciidoc else line
            if isinstance(found, Directive):
                chunks += (run, found) if run else (found,)
                run = []
            else:
                run.append(found)
        return [*chunks, run] if run else chunks


def lex(file: SourceFile, *, is_asciidoc: bool = True) -> Tokens:
    return _tokens(file, is_asciidoc)


_tokens = PerFile(Tokens, 2048)


def looks_like_directive(string: str) -> bool:
    """Tell whether a line is a directive, or one that a backslash escapes."""
    return _DIRECTIVE.match(string) is not None


def as_directive(line: Line) -> Directive | Line:
    """Return the directive on a line, or else the line, without a backslash that escapes one."""
    found = _DIRECTIVE.match(line.string)
    if found is None:
        return line
    if line.string[0] == "\\":
        return as_line(line.slice(1), line)
    brackets = line.slice(*found.span(5))
    if found[1]:
        return Directive(found[1], line.slice(*found.span(2)), brackets, line)
    listed = None if "{" in found[5] else parse_attribute_list(brackets)
    return Directive(found[3], line.slice(*found.span(4)), brackets, line, listed)


def split_condition(target: str) -> tuple[list[str], bool]:
    """Return the names that an `ifdef` or `ifndef` tests, and whether one of them is enough."""
    # The first of "," and "+" decides; the other is then part of a name.
    joiner = _JOINER.search(target)
    return (target.split(joiner[0]), joiner[0] == ",") if joiner else ([target], True)


def _instead(string: str, line: Line) -> Line:
    """Return a line that reads `string` in the place of `line`, with the positions they share."""
    start = line.string.find(string)
    if start < 0:
        return made_up(string, line)
    return derived(line.slice(start, start + len(string)), line.place)
