"""Delimited blocks, tables and images that do not hold what they were typed for."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.lexer import looks_like_directive
from docweir.formats.asciidoc.lines import ATTRIBUTES, DELIMITER, TEXT
from docweir.formats.asciidoc.slips.links import cut_description
from docweir.formats.asciidoc.slips.page import PageSlips
from docweir.formats.asciidoc.slips.registry import BlockCheck
from docweir.formats.asciidoc.slips.slip import BlockSlip
from docweir.formats.asciidoc.tree import Cell, Container, Media, Table, Verbatim
from docweir.model import Change
from docweir.source import Span

_RULE = re.compile(r":?-{3,}:?")
# The "a" of "a|", parted from its bar or put after it.
_STRAY_STYLE = re.compile(r"(?<=[.:]\n)a\Z|\Aa(?=\n| [*.] )")


@BlockCheck("EmptyBlock", Container)
@BlockCheck("EmptyBlock", Verbatim)
def _doubled_opener(page: PageSlips, block: Container | Verbatim) -> Iterator[BlockSlip]:
    """Find a second opener, which closes the block at once."""
    if block.blocks or (block.text and (type(block) is Container or block.text.source.string)):
        return
    lines, index = page.lines_around(block.span)
    opener, *below = lines[index : index + 3]
    is_doubled = opener.kind == DELIMITER and len(below) == 2 and below[0].string == opener.string
    if is_doubled and below[1].kind == TEXT and not looks_like_directive(below[1].string):
        message = (
            f"Readers see an empty block, and this text outside it: the second '{opener.string}' "
            "closes the first. Move it to the end of the text."
        )
        yield BlockSlip(below[0].place, message)


@BlockCheck("MalformedAdmonition", Container, "admonition example")
def _second_box(page: PageSlips, block: Container) -> Iterator[BlockSlip]:
    """Find a box with nothing but an admonition in it."""
    if block.text or len(block.blocks) != 1 or (inner := block.blocks[0]).context != "admonition":
        return
    if block.context == "admonition" and inner.style == block.style:
        message = f"Readers see the {block.style} label twice, one box in another. Drop this one."
        # An included admonition is right wherever else it is used.
        yield BlockSlip(inner.span if inner.span.path == block.span.path else block.span, message)
    elif block.context == "example" and block.above is None:
        lines, index = page.lines_around(block.span)
        label = lines[index + 1 : index + 2]
        if label and label[0].kind == ATTRIBUTES and label[0].string == f"[{inner.style}]":
            message = "Readers see an example box around this admonition. Move this line up by one."
            yield BlockSlip(label[0].place, message)


@BlockCheck("ForeignMarkup", Table)
def _markdown_rule(_: PageSlips, table: Table) -> Iterator[BlockSlip]:
    rows = [*table.head, *table.body[:2]]
    if len(rows) > 1 and len(rows[1]) > 1 and all(_RULE.fullmatch(_text(c)) for c in rows[1]):
        message = (
            "Readers see this Markdown rule as a row of dashes. Remove it, and put '[%header]' "
            "above the table."
        )
        yield BlockSlip(rows[1][0].paragraphs[0].source.span(), message)


@BlockCheck("CutText", Media, "image")
def _cut_description(page: PageSlips, block: Media) -> Iterator[BlockSlip]:
    line, span = page.typed(block.span), block.span
    offset = line.find("[") + 1
    content = line[offset:-1]
    if line.startswith("image::") and re.fullmatch(r"[^\[\]]*\]\[\w+=[^\[\]]*", content):
        message = "The second pair of brackets ends up in this image's description. Join the two."
        yield BlockSlip(span, message, name="MalformedMacro")
    elif line.startswith("image::") and (found := cut_description(content)):
        message, length = found
        span = Span(span.path, span.start + offset, span.start + offset + length)
        fix = [] if '"' in content[:length] else [Change(span, f'"{content[:length]}"')]
        yield BlockSlip(span, message, fix)


def report_stray_style(page: PageSlips, cell: Cell) -> bool:
    """Report a printed letter that was to give a cell a style, and tell whether there is one."""
    text = cell.paragraphs[-1].source
    found = _STRAY_STYLE.match(text.string) or _STRAY_STYLE.match(text.string, len(text.string) - 1)
    if found is None or (not found.start() and len(cell.paragraphs) > 1):
        return False
    message = "Readers see this 'a' in the cell. Write 'a|', with the letter right before the bar."
    page.report("MalformedTable", text.span(*found.span()), message)
    return True


def _text(cell: Cell) -> str:
    return cell.paragraphs[0].source.string if cell.paragraphs else ""
