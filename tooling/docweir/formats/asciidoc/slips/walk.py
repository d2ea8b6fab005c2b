"""Going through a page's blocks, and handing each to the checks that apply to it."""

import re
from collections.abc import Sequence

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
    _visit(page, [document], in_list=False)
    for inline in parser.macro_texts:
        _check_text(page, inline, "title")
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
        code.contains(problem.span) for code in page.without_subs
    )


def _start(span: Span) -> tuple[str, int]:
    return span.path, span.start


@Memo
def _checks_of(key: tuple[type[Block], str, bool]) -> list[RegisteredBlockCheck]:
    """Return the checks that a block's type, context and metadata trigger."""
    kind, context, is_bare = key
    return [
        (check, find)
        for module in (metadata, mistaken, code_blocks, frames)
        for check, find in BLOCK_CHECKS[module.__name__]
        if issubclass(kind, check.kind)
        and (not check.contexts or context in check.contexts.split())
        and not (is_bare and check.needs_metadata)
    ]


def _visit(page: PageSlips, blocks: Sequence[Block], in_list: bool) -> None:
    for block in blocks:
        for check, find in _checks_of[type(block), block.context, not block.above]:
            slip = None
            for slip in find(page, block):
                name = slip.name or check.name
                page.report(name, slip.span, slip.message, slip.fix, is_guess=slip.is_guess)
            if slip and check.is_final:
                break
        if block.title:
            _check_text(page, block.title, "title")
        if type(block) is ListItem:
            for term in block.terms:
                _check_text(page, term, "title")
            if block.text:
                _check_text(page, block.text, "item", in_list=True)
        elif type(block) is Paragraph or type(block) is Container:
            if block.text and "subs" not in block.attributes:
                _check_text(page, block.text, "paragraph", in_list=in_list)
        elif type(block) is Cell:
            _check_cell(page, block)
            if len(block.blocks) == 1 and _is_one_sign(block.blocks[0]):
                continue
        if children := block.children():
            is_closed = type(block) is Container or type(block) is Cell
            _visit(page, children, type(block) is ListItem or (in_list and not is_closed))


def _check_text(page: PageSlips, inline: Inline, place: Place, *, in_list: bool = False) -> None:
    if found := slips_in(inline, place):
        page.place(inline, found.slips)
        if found.line:
            report_in_text(page, inline.source, found.line, in_list=in_list)


def _check_cell(page: PageSlips, cell: Cell) -> None:
    is_code = cell.style in ("literal", "monospaced")  # Its marks are the code's own.
    if not cell.paragraphs or is_code or frames.report_stray_style(page, cell):
        return
    for inline in cell.paragraphs:
        found = slips_in(inline, "cell")
        if found and not (found.slips and report_cut_code(page, inline.source)):
            page.place(inline, found.slips)
            if found.line:  # The rest of the cell has the same cause.
                report_in_cell(page, cell, inline.source, found.line)
                return


def _is_one_sign(block: Block) -> bool:
    """Tell whether a cell's block is a sign, as "*" for "all" or "WARNING" for a level."""
    return isinstance(block, Paragraph) and bool(_SIGN.fullmatch(block.text.source.string))
