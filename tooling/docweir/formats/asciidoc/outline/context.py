"""Where a file's tokens stand in comments or in code, in all its branches at once.

The parser cannot tell: it reads one variant, and only after the outline has repaired the file.
"""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from docweir.formats.asciidoc import lines
from docweir.formats.asciidoc.delimiters import (
    CONTAINERS,
    DISCRETE,
    VERBATIM_STYLES,
    kind_of,
    underlined_level,
)
from docweir.formats.asciidoc.lexer import Directive, as_directive, lex
from docweir.formats.asciidoc.lines import AttributeEntry, Line, as_line
from docweir.formats.asciidoc.outline.near_misses import TypedDirective, read_directive
from docweir.source import SourceFile

# Without "::", a line is meant as a directive only if its lower case has this.
_KEYWORD = re.compile(r"if(?:n?def|eval|(?<=endif)) ?[:;\[]|if(?<=endif)$|include ?[:;\[]")
_CODE = frozenset(("listing", "literal", "source", "pass", "stem", "latexmath", "asciimath"))
_SHOWS_ASCIIDOC = re.compile(r"(?:\[.*,\s*|```\s*)(?:asciidoc|adoc)\b", re.IGNORECASE)


class Context(Struct):
    directives: list[TypedDirective] = []
    # Before each line, and after the last: the delimiters that still wait for their like.
    open_blocks: list[frozenset[str]] = []
    # Those of each comment block, where Asciidoctor sees them only while it is skipping a branch.
    commented: list[list[TypedDirective]] = []
    comment_lines: set[int] = set()


def find_context(file: SourceFile) -> Context:
    tokens = lex(file)
    tracker = _Tracker(tokens.directives)
    open_blocks = tracker.found.open_blocks = [tracker.unpaired]
    for index, line in enumerate(tokens.lines):
        tracker.read(index, line, "::" in line.string or bool(_KEYWORD.search(line.string.lower())))
        open_blocks.append(tracker.unpaired)
    return tracker.found


def entries(file: SourceFile, context: Context) -> Iterator[AttributeEntry]:
    """Yield the attribute entries outside comments, also those in a one-line conditional."""
    tokens = lex(file)
    for index, line in enumerate(tokens.lines):
        if (directive := tokens.directives.get(line)) and directive.is_one_line:
            line = as_line(directive.brackets, line)
        if line.entry and line.entry.is_plain and index not in context.comment_lines:
            yield line.entry


class _Block(Struct):
    closer: str  # "" for a paragraph, which a blank line ends.
    kind: str
    shows_asciidoc: bool = False
    in_list: bool = False


class _Tracker:
    def __init__(self, directives: Mapping[Line, Directive]) -> None:
        self.found = Context()
        self.unpaired: frozenset[str] = frozenset()
        self._directives = directives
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

    def read(self, index: int, line: Line, is_candidate: bool) -> None:
        if self._comment is not None:
            self._read_comment(index, line)
        elif not line.string:
            self._end_paragraph()
            self._in_text, self._after_blank, self._title = False, True, None
        elif not (is_candidate and self._read_directive(index, line)):
            if self._open_for_sibling is not None and not line.string.startswith("//"):
                self._open_for_sibling = None
            self._read_text(index, line)

    def _directive(self, index: int, line: Line, in_code: bool) -> TypedDirective | None:
        token = self._directives.get(line) or as_directive(line)  # Front matter has no tokens.
        lexed = token if isinstance(token, Directive) else None
        return read_directive(index, line.string, lexed, in_code)

    def _read_comment(self, index: int, line: Line) -> None:
        if not self._comment and line.kind in lines.ENDS_A_PARAGRAPH:
            self._comment = None
            self.read(index, line, False)
            return
        self.found.comment_lines.add(index)
        if line.string == self._comment:
            self._comment = None
        elif "::" in line.string and (directive := self._directive(index, line, True)):
            self.found.commented[-1] += [] if directive.fault else [directive]

    def _read_directive(self, index: int, line: Line) -> bool:
        block = self._open[-1] if self._open else _Block("", "")
        in_code = block.kind in _CODE or block.kind == "comment"
        if block.kind == "comment":
            self.found.comment_lines.add(index)
        elif not in_code and line.kind == lines.COMMENT:
            return False
        directive = self._directive(index, line, in_code)
        if directive is None:
            return False
        if directive.fault and (block.shows_asciidoc or block.kind == "comment"):
            return False
        if directive.pasted and line.is_indented and line.string.lstrip()[0] not in "*-.":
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

    def _read_text(self, index: int, line: Line) -> None:
        title, self._title = self._title, None
        if title and underlined_level(title, line.string) is not None:
            self._end_paragraph()
            self._in_text, self._in_list = False, self._in_list and bool(self._open)
            return
        for depth, block in enumerate(self._open):
            if line.string == block.closer:  # Whatever is open inside it ends too.
                self._open, self._above, self._style = self._open[:depth], "", None
                self._in_text = self._after_blank = self._is_joined = False
                self._in_list = block.in_list
                self._note_delimiter(index, line.string)
                return
        if self._open and self._open[-1].kind not in CONTAINERS:
            if self._open[-1].kind == "comment":
                self.found.comment_lines.add(index)
            elif self._open[-1].kind == "table" and line.kind == lines.DELIMITER:
                self._open_block(index, line)  # In a cell.
            elif line.kind == lines.CONTINUATION:
                self._end_paragraph()
            elif line.kind == lines.COMMENT and self._open[-1].kind == "table":
                self.found.comment_lines.add(index)
            return
        self._read_block_line(index, line)

    def _read_block_line(self, index: int, line: Line) -> None:
        kind = line.kind
        after_blank, self._after_blank = self._after_blank, False
        is_joined = self._is_joined
        if kind not in (lines.ATTRIBUTES, lines.TITLE, lines.ENTRY):
            self._is_joined = self._in_list and kind == lines.CONTINUATION and not is_joined
        ends_item = kind == lines.DELIMITER or (after_blank and line.string[0] not in "+ \t")
        if self._in_list and ends_item and not is_joined:
            self._in_list, self._above, self._style = False, "", None  # The item kept them.
        if kind == lines.DELIMITER:
            self._open_block(index, line)
        elif kind == lines.ATTRIBUTES:
            self._in_text = False
            self._above += line.string
            self._style = line.style or self._style
        elif kind == lines.COMMENT:
            self.found.comment_lines.add(index)
        elif kind == lines.CONTINUATION and self._in_list:
            self._in_text = False
        elif not self._in_text and kind not in (lines.TITLE, lines.ENTRY):
            self._start_text(index, line)

    def _start_text(self, index: int, line: Line) -> None:
        style, above, kind = self._style, self._above, line.kind
        self._above, self._style = "", None
        if kind == lines.HEADING and not (self._open or self._in_list):
            return
        if style in DISCRETE or not (self._open or self._in_list):
            self._title = line.string
        if style in VERBATIM_STYLES:
            self._open += (_Block("", style, bool(_SHOWS_ASCIIDOC.search(above))),)
        elif line.list_type:
            self._in_text = self._in_list = True
        elif style == "comment" and not (self._open or self._in_list):
            self._start_comment(index, "")
        else:
            self._in_text = kind not in (lines.BREAK, lines.MACRO)

    def _open_block(self, index: int, line: Line) -> None:
        kind, closer = kind_of(line.string, self._style), line.closer
        shows_asciidoc = kind in _CODE and bool(_SHOWS_ASCIIDOC.search(self._above + line.string))
        self._above, self._style, self._in_text = "", None, False
        # The lines of a block or an item are read whole, and their directives with them, before
        # a comment among them is seen for what it is.
        if kind == "comment" and not (self._open or self._in_list):
            self._start_comment(index, closer)
            return
        self._open += (_Block(closer, kind, shows_asciidoc, self._in_list),)
        self._note_delimiter(index, closer)

    def _start_comment(self, index: int, closer: str) -> None:
        self._comment = closer
        self.found.comment_lines.add(index)
        self.found.commented.append([])

    def _note_delimiter(self, index: int, delimiter: str) -> None:
        if delimiter[0] == "/":
            self.found.comment_lines.add(index)
        else:
            self.unpaired ^= {delimiter}
