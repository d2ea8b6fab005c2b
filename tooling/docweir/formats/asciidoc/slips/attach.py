"""Attaching a block to the list item above it."""

from docweir.formats.asciidoc.lexer import lex, looks_like_directive
from docweir.formats.asciidoc.lines import ATTRIBUTES, BLANK, TITLE
from docweir.formats.asciidoc.slips.page import first_above
from docweir.formats.protocol import Attachment
from docweir.model import Change
from docweir.source import SourceFile, Span

_ADVICE = "Join each block between the steps to the one above it, with a line that has only '+'."


def attach_to_item(file: SourceFile, block: Span) -> Attachment:
    lines = lex(file).lines
    top = first_above(lines, file.position(block.start)[0] - 1, ATTRIBUTES, TITLE)
    gap = first_above(lines, top, BLANK)
    above = lines[gap - 1].string if gap else "//"
    if above.startswith("endif::") and gap > 2 and lines[gap - 2].string == "+":
        return Attachment(lines[gap - 3].place, "Move its '+' out of the condition.")
    # After a directive, a comment or a line break, the right place takes a writer to choose.
    if above.startswith("//") or looks_like_directive(above) or above.endswith("+"):
        return Attachment(lines[top].place, _ADVICE)
    blank = Span(file.path, lines[gap].offset, lines[top].offset)
    return Attachment(lines[top].place, _ADVICE, (Change(blank, "+\n"),))
