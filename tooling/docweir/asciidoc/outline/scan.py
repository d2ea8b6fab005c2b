"""Finding the directives of a file, which takes knowing where comments and code are."""

import re
from dataclasses import dataclass, field

from docweir.asciidoc.outline.directives import Directive, read_directive
from docweir.source import SourceFile

_DELIMITER = re.compile(r"([-./+=*_])\1{3,}|--|[|!,:]={3,}|```")
# Apart, and for text in lower case, because a pattern with a literal start is far quicker.
_CANDIDATES = (
    re.compile("::"),
    re.compile(r"if(?:n?def|eval) ?[:;\[]"),
    re.compile(r"endif(?: ?[:;\[]|[^\S\n]*$)", re.MULTILINE),
    re.compile(r"include ?[:;\[]"),
)
_VERBATIM = ("----", "....", "++++", "```")
_SHOWS_ASCIIDOC = re.compile(r"(?:\[.*,\s*|```\s*)(?:asciidoc|adoc)\b", re.IGNORECASE)
_CODE_STYLE = re.compile(r"\[(?:source|listing|literal)\b")


@dataclass(slots=True)
class Scan:
    directives: list[Directive] = field(default_factory=list)
    delimiters: list[tuple[int, str]] = field(default_factory=list)
    # Those of each comment block, where Asciidoctor sees them only while it is skipping a branch.
    commented: list[list[Directive]] = field(default_factory=list)
    comment_lines: set[int] = field(default_factory=set)


def scan(file: SourceFile) -> Scan:
    scanner = _Scanner()
    candidates = _candidate_lines(file.text.lower())
    if candidates or "////" in file.text or "[comment]" in file.text:
        for index, line in enumerate(file.lines):
            scanner.read(index, line.rstrip(), index in candidates)
    return scanner.found


def _candidate_lines(text: str) -> set[int]:
    lines = set()
    for pattern in _CANDIDATES:
        index = counted_to = 0
        for found in pattern.finditer(text):
            index += text.count("\n", counted_to, found.start())
            counted_to = found.start()
            lines.add(index)
    return lines


class _Scanner:
    def __init__(self) -> None:
        self.found = Scan()
        self._comment = ""  # The line that will end the comment block.
        self._code: str | None = None  # The line that will end the code; "" for a paragraph.
        self._shows_asciidoc = False
        self._style = ""
        self._code_at_open: list[str | None] = []
        self._code_for_sibling: list[str | None] = []  # Holds one, right after an endif.

    def read(self, index: int, line: str, is_candidate: bool) -> None:
        if self._comment:
            self._read_comment(index, line)
        elif not line:
            self._code = self._code or None
        elif line.startswith("//") and self._code is None and not line.startswith("///"):
            pass
        elif not (is_candidate and self._read_directive(index, line)):
            self._code_for_sibling.clear()
            self._read_text(index, line)

    def _read_comment(self, index: int, line: str) -> None:
        self.found.comment_lines.add(index)
        if line == self._comment:
            self._comment = ""
        elif "::" in line and (directive := read_directive(index, line, True)):
            self.found.commented[-1] += [] if directive.fault else [directive]

    def _read_directive(self, index: int, line: str) -> bool:
        in_code = self._code is not None
        directive = read_directive(index, line, in_code)
        if directive is None or (directive.fault and in_code and self._shows_asciidoc):
            return False
        if directive.pasted and line[0] in " \t" and not line.lstrip().startswith(("*", "-", ".")):
            return False  # An indented paragraph is code.
        self.found.directives.append(directive)
        if directive.depth_change > 0:
            # Neighbouring branches often each open the same block, so each starts afresh.
            if self._code_for_sibling:
                self._code = self._code_for_sibling.pop()
            self._code_at_open.append(self._code)
        elif directive.depth_change < 0 and self._code_at_open:
            self._code_for_sibling = [self._code_at_open.pop()]
        return True

    def _read_text(self, index: int, line: str) -> None:
        if self._code:
            if line == self._code:
                self._code = None
                self.found.delimiters.append((index, line))
            return
        delimiter = "```" if self._code is None and line.startswith("```") else line
        if _DELIMITER.fullmatch(delimiter):
            self._open(index, delimiter, line)
            self._style = ""
        elif line[0] == "[" and line[-1] == "]":
            self._style += line
        elif line[0] != "." or line[1:2] in " .":
            if self._style and _CODE_STYLE.search(self._style):
                self._code, self._shows_asciidoc = "", bool(_SHOWS_ASCIIDOC.search(self._style))
            self._style = ""

    def _open(self, index: int, delimiter: str, line: str) -> None:
        self._code = None
        if delimiter[0] == "/" or (delimiter == "--" and "[comment]" in self._style):
            self._comment = delimiter
            self.found.commented.append([])
            return
        self.found.delimiters.append((index, delimiter))
        if delimiter.startswith(_VERBATIM) or (
            delimiter == "--" and _CODE_STYLE.search(self._style)
        ):
            self._code = delimiter
            self._shows_asciidoc = bool(_SHOWS_ASCIIDOC.search(self._style + line))
