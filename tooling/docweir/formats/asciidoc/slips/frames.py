"""Delimited blocks and tables that do not hold what they were typed around."""

import re

from docweir.formats.asciidoc.lines import ATTRIBUTES, DELIMITER, TEXT
from docweir.formats.asciidoc.slips.page import PageSlips
from docweir.formats.asciidoc.tree import Block, Cell, Container, Table

_RULE = re.compile(r":?-{3,}:?")
# The "a" of "a|", parted from its bar or put after it.
_STRAY_STYLE = re.compile(r"(?<=[.:]\n)a\Z|\Aa(?=\n| [*.] )")


def check_empty(page: PageSlips, block: Block) -> None:
    """A doubled opener closes the block at once."""
    lines, index = page.lines_around(block.span)
    opener, *below = lines[index : index + 3]
    is_doubled = opener.kind == DELIMITER and len(below) == 2 and below[0].string == opener.string
    if is_doubled and below[1].kind == TEXT and not below[1].string.startswith(("if", "endif")):
        message = (
            f"Readers see an empty block, and this text outside it: the second '{opener.string}' "
            "closes the first. Move it to the end of the text."
        )
        page.report(below[0].place, message)


def check_box(page: PageSlips, block: Container) -> None:
    """A box with nothing but an admonition in it."""
    inner = block.blocks[0]
    if len(block.blocks) > 1 or inner.context != "admonition":
        return
    if block.context == "admonition" and inner.style == block.style:
        message = f"Readers see the {block.style} label twice, one box in another. Drop this one."
        # An included admonition is right wherever else it is used.
        page.report(inner.span if inner.span.path == block.span.path else block.span, message)
    elif block.context == "example" and block.above is None:
        lines, index = page.lines_around(block.span)
        label = lines[index + 1 : index + 2]
        if label and label[0].kind == ATTRIBUTES and label[0].string == f"[{inner.style}]":
            message = "Readers see an example box around this admonition. Move this line up by one."
            page.report(label[0].place, message)


def check_table(page: PageSlips, table: Table) -> None:
    rows = [*table.head, *table.body[:2]]
    if len(rows) > 1 and len(rows[1]) > 1 and all(_RULE.fullmatch(_text(c)) for c in rows[1]):
        message = (
            "Readers see this Markdown rule as a row of dashes. Remove it, and put '[%header]' "
            "above the table."
        )
        page.report(rows[1][0].paragraphs[0].source.span(), message)


def report_stray_style(page: PageSlips, cell: Cell) -> bool:
    """Whether a plain cell prints the letter that was to give it, or the next one, a style."""
    text = cell.paragraphs[-1].source
    found = _STRAY_STYLE.search(text.string)
    if found is None or (not found.start() and len(cell.paragraphs) > 1):
        return False
    message = "Readers see this 'a' in the cell. Write 'a|', with the letter right before the bar."
    page.report(text.span(*found.span()), message)
    return True


def _text(cell: Cell) -> str:
    return cell.paragraphs[0].source.string if cell.paragraphs else ""
