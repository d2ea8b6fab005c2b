"""Finding the directives of a file, which takes knowing where comments and code are."""

import re
from typing import NamedTuple

from msgspec import Struct

from docweir.formats.asciidoc import lines
from docweir.formats.asciidoc.delimiters import (
    CONTAINERS,
    DISCRETE,
    VERBATIM_STYLES,
    closer_of,
    kind_of,
    underlined_level,
)
from docweir.formats.asciidoc.outline.directives import Directive, read_directive
from docweir.formats.asciidoc.outline.pairing import closes
from docweir.source import SourceFile

# Apart, and for text in lower case, because a pattern with a literal start is far quicker.
_CANDIDATES = (
    re.compile("::"),
    re.compile(r"if(?:n?def|eval) ?[:;\[]"),
    re.compile(r"endif(?: ?[:;\[]|[^\S\n]*$)", re.MULTILINE),
    re.compile(r"include ?[:;\[]"),
)
_CODE = frozenset(("listing", "literal", "source", "pass", "stem", "latexmath", "asciimath"))
_SHOWS_ASCIIDOC = re.compile(r"(?:\[.*,\s*|```\s*)(?:asciidoc|adoc)\b", re.IGNORECASE)
_STYLE = re.compile(r"\[(\w+) *[],%#.]")


class Scan(Struct):
    directives: list[Directive] = []
    delimiters: list[tuple[int, str]] = []
    # Those of each comment block, where Asciidoctor sees them only while it is skipping a branch.
    commented: list[list[Directive]] = []
    comment_lines: set[int] = set()


def scan(file: SourceFile) -> Scan:
    candidates = _candidate_lines(file.text.lower())
    has_comment = "////" in file.text or "[comment" in file.text
    if not has_comment and (directives := _sound_directives(file, candidates)) is not None:
        return Scan(directives)
    scanner = _Scanner()
    for index, line in enumerate(file.lines):
        scanner.read(index, line.rstrip(), index in candidates)
    return scanner.found


def _sound_directives(file: SourceFile, candidates: set[int]) -> list[Directive] | None:
    """Where all are well formed and pair up, as in most files, no block around them matters."""
    found: list[Directive] = []
    openers: list[Directive] = []
    for index in sorted(candidates):
        line = file.lines[index].rstrip()
        directive = read_directive(index, line, False)
        if directive is None and read_directive(index, line, True) is None:
            continue
        if directive is None or directive.fault:
            return None
        if directive.depth_change > 0:
            openers.append(directive)
        elif directive.depth_change and not (openers and closes(directive, openers.pop())):
            return None
        found.append(directive)
    return None if openers else found


def _candidate_lines(text: str) -> set[int]:
    lines = set()
    for pattern in _CANDIDATES:
        index = counted_to = 0
        for found in pattern.finditer(text):
            index += text.count("\n", counted_to, found.start())
            counted_to = found.start()
            lines.add(index)
    return lines


class _Block(NamedTuple):
    closer: str  # "" for a paragraph, which a blank line ends.
    kind: str
    shows_asciidoc: bool = False
    in_list: bool = False


class _Scanner:
    def __init__(self) -> None:
        self.found = Scan()
        self._comment: str | None = None  # The line that will end the comment.
        self._open: tuple[_Block, ...] = ()  # Outermost first.
        self._above = ""  # The attribute lines of the next block.
        self._style: str | None = None
        self._in_text = False  # A paragraph or a list item goes on.
        self._in_list = False
        self._is_joined = False  # A "+" waits for its block.
        self._after_blank = False
        self._title: str | None = None  # The last line, if an underline would make it a title.
        self._open_at_conditionals: list[tuple[_Block, ...]] = []
        self._open_for_sibling: tuple[_Block, ...] | None = None  # Right after an endif.

    def read(self, index: int, line: str, is_candidate: bool) -> None:
        if self._comment is not None:
            self._read_comment(index, line)
        elif not line:
            self._end_paragraph()
            self._in_text, self._after_blank, self._title = False, True, None
        elif not (is_candidate and self._read_directive(index, line)):
            if not line.startswith("//"):
                self._open_for_sibling = None
            self._read_text(index, line)

    def _read_comment(self, index: int, line: str) -> None:
        self.found.comment_lines.add(index)
        if line == self._comment or (not self._comment and _ends_a_paragraph(line)):
            is_paragraph, self._comment = not self._comment, None
            if is_paragraph:
                self.read(index, line, False)
        elif "::" in line and (directive := read_directive(index, line, True)):
            self.found.commented[-1] += [] if directive.fault else [directive]

    def _read_directive(self, index: int, line: str) -> bool:
        block = self._open[-1] if self._open else _Block("", "")
        in_code = block.kind in _CODE or block.kind == "comment"
        if not in_code and line.startswith("//") and not line.startswith("///"):
            return False
        directive = read_directive(index, line, in_code)
        if directive is None:
            return False
        if directive.fault and (block.shows_asciidoc or block.kind == "comment"):
            return False
        if directive.pasted and line[0] in " \t" and not line.lstrip().startswith(("*", "-", ".")):
            return False  # An indented paragraph is code.
        self.found.directives.append(directive)
        if directive.depth_change > 0:
            # Neighbouring branches often each open the same block, so each starts afresh.
            if self._open_for_sibling is not None:
                self._open, self._open_for_sibling = self._open_for_sibling, None
            self._open_at_conditionals.append(self._open)
        elif directive.depth_change < 0 and self._open_at_conditionals:
            self._open_for_sibling = self._open_at_conditionals.pop()
        elif directive.keyword == "include":
            self._title = None
        return True

    def _end_paragraph(self) -> None:
        if self._open and not self._open[-1].closer:
            self._open = self._open[:-1]

    def _read_text(self, index: int, line: str) -> None:
        title, self._title = self._title, None
        if title and underlined_level(title, line) is not None:
            self._end_paragraph()
            self._in_text, self._in_list = False, self._in_list and bool(self._open)
            return
        for depth, block in enumerate(self._open):
            if line == block.closer:  # Whatever is open inside it ends too.
                self._open, self._above, self._style = self._open[:depth], "", None
                self._in_text = self._after_blank = self._is_joined = False
                self._in_list = block.in_list
                self._note_delimiter(index, line)
                return
        if self._open and self._open[-1].kind not in CONTAINERS:
            if self._open[-1].kind == "comment":
                self.found.comment_lines.add(index)
            elif self._open[-1].kind == "table" and lines.shapes[line].kind == lines.DELIMITER:
                self._open_block(index, line)  # In a cell.
            elif line == "+":
                self._end_paragraph()
            return
        self._read_block_line(index, line)

    def _read_block_line(self, index: int, line: str) -> None:
        kind = lines.shapes[line].kind
        after_blank, self._after_blank = self._after_blank, False
        is_joined = self._is_joined
        if kind not in (lines.ATTRIBUTES, lines.TITLE, lines.ENTRY):
            self._is_joined = self._in_list and kind == lines.CONTINUATION and not is_joined
        ends_item = kind == lines.DELIMITER or (after_blank and line[0] not in "+ \t")
        if self._in_list and ends_item and not is_joined:
            self._in_list, self._above, self._style = False, "", None  # The item kept them.
        if kind == lines.DELIMITER:
            self._open_block(index, line)
        elif kind == lines.ATTRIBUTES:
            self._in_text = False
            self._above += line
            if style := _STYLE.match(line):
                self._style = style[1]
        elif kind == lines.CONTINUATION and self._in_list:
            self._in_text = False
        elif not self._in_text and kind not in (lines.COMMENT, lines.TITLE, lines.ENTRY):
            self._start_text(line, kind)

    def _start_text(self, line: str, kind: int) -> None:
        style, above = self._style, self._above
        self._above, self._style = "", None
        if kind == lines.HEADING and not (self._open or self._in_list):
            return
        if style in DISCRETE or not (self._open or self._in_list):
            self._title = line
        if style in VERBATIM_STYLES:
            self._open += (_Block("", style, bool(_SHOWS_ASCIIDOC.search(above))),)
        elif lines.shapes[line].list_type:
            self._in_text = self._in_list = True
        elif style == "comment" and not (self._open or self._in_list):
            self._comment = ""
            self.found.commented.append([])
        else:
            self._in_text = kind not in (lines.BREAK, lines.MACRO)

    def _open_block(self, index: int, line: str) -> None:
        kind, closer = kind_of(line, self._style), closer_of(line)
        shows_asciidoc = kind in _CODE and bool(_SHOWS_ASCIIDOC.search(self._above + line))
        self._above, self._style, self._in_text = "", None, False
        # The lines of a block or an item are read whole, and their directives with them, before
        # a comment among them is seen for what it is.
        if kind == "comment" and not (self._open or self._in_list):
            self._comment = closer
            self.found.commented.append([])
            return
        self._open += (_Block(closer, kind, shows_asciidoc, self._in_list),)
        self._note_delimiter(index, closer)

    def _note_delimiter(self, index: int, delimiter: str) -> None:
        if delimiter[0] != "/":
            self.found.delimiters.append((index, delimiter))


def _ends_a_paragraph(line: str) -> bool:
    return lines.shapes[line].kind in lines.ENDS_A_PARAGRAPH
