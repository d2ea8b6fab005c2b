"""Going through a page's blocks, and handing each to the checks that apply to it."""

import re

from docweir.formats.asciidoc.blocks.parser import Parser
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.slips.code_blocks import check_code
from docweir.formats.asciidoc.slips.cut_text import cut_description
from docweir.formats.asciidoc.slips.frames import (
    check_box,
    check_empty,
    check_table,
    report_stray_style,
)
from docweir.formats.asciidoc.slips.metadata import check_metadata, check_unattached
from docweir.formats.asciidoc.slips.mistaken import check_header, check_heading, check_list
from docweir.formats.asciidoc.slips.output import Place
from docweir.formats.asciidoc.slips.page import PageSlips
from docweir.formats.asciidoc.slips.run_in import report_cut_code, report_in_cell, report_in_text
from docweir.formats.asciidoc.slips.texts import slips_in
from docweir.formats.asciidoc.tree import (
    Block,
    Cell,
    Container,
    Document,
    ListBlock,
    ListItem,
    Media,
    Paragraph,
    Section,
    Table,
    Verbatim,
)
from docweir.model import Change, Problem, RuleName
from docweir.source import Span

_SIGN = re.compile(r"[*.=+:#\[\]-]+|[A-Z]+")


def find_slips(parser: Parser, document: Document, problems: list[Problem]) -> list[Problem]:
    """The parser's `problems` and the page's slips, without those that only follow from another."""
    page = PageSlips(parser)
    for above in parser.unattached:
        check_unattached(page, above)
    check_header(page, document)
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


def _visit(page: PageSlips, block: Block, *, in_list: bool) -> None:
    suspects = page.suspects
    if block.above:
        check_metadata(page, block, block.above)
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
        elif isinstance(block, Container) and not block.text:
            (check_box if block.blocks else check_empty)(page, block)
        in_list = False
    elif type(block) is ListBlock:
        check_list(page, block)
    elif type(block) is Section:
        check_heading(page, block)
    elif isinstance(block, Verbatim):
        check_code(page, block)
        if not block.text.source.string:
            check_empty(page, block)
    elif isinstance(block, Cell):
        in_list = False
        _check_cell(page, block)
        if len(block.blocks) == 1 and _is_one_sign(block.blocks[0]):
            return
    elif isinstance(block, Table):
        check_table(page, block)
    elif isinstance(block, Media) and block.context == "image":
        _check_image(page, block)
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
    if cell.paragraphs and cell.style != "literal" and report_stray_style(page, cell):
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
    """In a cell, "*" or "--" stands for "all" or "none", and "WARNING" is a level."""
    return isinstance(block, Paragraph) and bool(_SIGN.fullmatch(block.text.source.string))


def _check_image(page: PageSlips, block: Media) -> None:
    path, start, end = block.span.path, block.span.start, block.span.end
    line = page.parser.sources.read(path).text[start:end]
    offset = line.find("[") + 1
    content = line[offset:-1]
    if line.startswith("image::") and re.fullmatch(r"[^\[\]]*\]\[\w+=[^\[\]]*", content):
        message = "The second pair of brackets ends up in this image's description. Join the two."
        page.report(block.span, message)
    elif line.startswith("image::") and (found := cut_description(content)):
        message, length = found
        span = Span(path, start + offset, start + offset + length)
        fix = [] if '"' in content[:length] else [Change(span, f'"{content[:length]}"')]
        page.report(span, message, fix)
