"""Going through a page's blocks, and handing each to the checks that apply to it."""

import re

from docweir.formats.asciidoc.blocks.parser import Parser
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.slips import code_blocks, frames, metadata, mistaken
from docweir.formats.asciidoc.slips.output import Place
from docweir.formats.asciidoc.slips.page import PageSlips
from docweir.formats.asciidoc.slips.registry import BLOCK_CHECKS, RegisteredBlockCheck
from docweir.formats.asciidoc.slips.run_in import report_cut_code, report_in_cell, report_in_text
from docweir.formats.asciidoc.slips.texts import slips_in
from docweir.formats.asciidoc.tree import (
    Block,
    Cell,
    Container,
    Document,
    ListItem,
    Paragraph,
)
from docweir.memo import Memo
from docweir.model import Problem, RuleName
from docweir.source import Span

_SIGN = re.compile(r"[*.=+:#\[\]-]+|[A-Z]+")


def find_slips(parser: Parser, document: Document, problems: list[Problem]) -> list[Problem]:
    """Return the parser's `problems` and the page's slips, but none that follows from another."""
    page = PageSlips(parser)
    for above in parser.unattached:
        metadata.check_unattached(page, above)
    _visit(page, document, in_list=False)
    explained = {_start(slip.span) for slip in page.problems}
    if explained:  # A reference that is mistyped is not broken as well.
        references = parser.reading.references
        references[:] = [
            r for r in references if r.kind != "xref" or _start(r.span) not in explained
        ]
    open_blocks = {_start(p.span) for p in problems if p.rule == RuleName.UNCLOSED_BLOCK}
    slips = (slip for slip in page.problems if _start(slip.span) not in open_blocks)
    return [p for p in (*problems, *slips) if not _follows_on(p, page, explained)]


def _follows_on(problem: Problem, page: PageSlips, explained: set[tuple[str, int]]) -> bool:
    if problem.rule == RuleName.SECTION_LEVEL:  # Of a heading that was not meant as one.
        return _start(problem.span) in explained
    return problem.rule in (RuleName.NOT_EXPANDED, RuleName.MARKUP) and any(
        _is_inside(problem.span, code) for code in page.without_subs
    )


def _start(span: Span) -> tuple[str, int]:
    return span.path, span.start


def _is_inside(span: Span, other: Span) -> bool:
    return span.path == other.path and other.start < span.start < other.end


@Memo
def _checks_of(key: tuple[type[Block], str, bool]) -> list[RegisteredBlockCheck]:
    """Return the checks that a block's type, context and metadata trigger."""
    kind, context, has_metadata = key
    return [
        (check, find)
        for module in (metadata, mistaken, code_blocks, frames)
        for check, find in BLOCK_CHECKS[module.__name__]
        if issubclass(kind, check.kind)
        and (not check.contexts or context in check.contexts.split())
        and (has_metadata or not check.needs_metadata)
    ]


def _visit(page: PageSlips, block: Block, *, in_list: bool) -> None:
    suspects = page.suspects
    for check, find in _checks_of[type(block), block.context, bool(block.above)]:
        before = page.suspects
        for slip in find(page, block):
            page.report(slip.name or check.name, slip.span, slip.message, slip.fix)
        if check.is_final and page.suspects > before:
            break
    if block.title:
        _check_text(page, block.title, "title")
    if type(block) is ListItem:
        in_list = True
        for term in block.terms:
            _check_text(page, term, "title")
        if block.text:
            _check_text(page, block.text, "item", in_list=True)
    elif type(block) is Paragraph or type(block) is Container:
        if block.text and "subs" not in block.attributes:
            _check_text(page, block.text, "paragraph", in_list=in_list)
        in_list = False
    elif type(block) is Cell:
        in_list = False
        _check_cell(page, block)
        if len(block.blocks) == 1 and _is_one_sign(block.blocks[0]):
            return
    for child in block.children():
        if not child.is_free_of_slips:
            _visit(page, child, in_list=in_list)
    block.is_free_of_slips = page.suspects == suspects


def _check_text(page: PageSlips, inline: Inline, place: Place, *, in_list: bool = False) -> None:
    if found := slips_in(inline, place):
        page.suspects += 1
        for slip in found.slips:
            page.place(inline, slip)
        if found.line:
            report_in_text(page, inline.source, found.line, in_list=in_list)


def _check_cell(page: PageSlips, cell: Cell) -> None:
    if cell.paragraphs and cell.style != "literal" and frames.report_stray_style(page, cell):
        return
    for inline in cell.paragraphs if cell.style != "literal" else ():
        if found := slips_in(inline, "cell"):
            page.suspects += 1
            if found.slips and report_cut_code(page, inline.source):
                continue
            for slip in found.slips:
                page.place(inline, slip)
            if found.line:  # The rest of the cell has the same cause.
                report_in_cell(page, cell, inline.source, found.line)
                return


def _is_one_sign(block: Block) -> bool:
    """Tell whether a cell's block is a sign, as "*" for "all" or "WARNING" for a level."""
    return isinstance(block, Paragraph) and bool(_SIGN.fullmatch(block.text.source.string))
