"""Lines that made a list or a heading, but not the one that they were typed for."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from docweir.formats.asciidoc.delimiters import ADMONITIONS
from docweir.formats.asciidoc.lines import TITLE, Line
from docweir.formats.asciidoc.slips.page import PageSlips, line_before
from docweir.formats.asciidoc.slips.registry import BlockCheck
from docweir.formats.asciidoc.slips.slip import BlockSlip, quote
from docweir.formats.asciidoc.tree import Document, ListBlock, Section
from docweir.model import Change, RuleName
from docweir.source import Span

_NUMBER = re.compile(r"\s*(\d+)\. ")
_IMAGE = re.compile(r"image::\s+\S+\[.*\]")
# A verb and a label of the interface, or a nested step.
_STEP = re.compile(r"\.[A-Z][a-z]+(?<!ing) (?:the )?\*\w.*\.|\.\.[A-Z][a-z].*")
# A list item, a title, or a sentence.
_BODY = re.compile(r"[*.] \S|\.[A-Z]|[A-Z][^<@;]*(?: [a-z]+){3}[^<@;]*[.:]$")
_TITLES = frozenset(
    ("procedure", "prerequisites", "verification", "additional resources", "next steps", "example")
)


@BlockCheck("AccidentalList", ListBlock, "dlist")
def _image_or_label_as_term(page: PageSlips, block: ListBlock) -> Iterator[BlockSlip]:
    for item in block.items:
        term = item.terms[0].source.string
        if term == "image" and _IMAGE.fullmatch(page.typed(item.span)):
            message = "Readers see 'image' as a term, and no image. Drop the space after '::'."
            yield BlockSlip(item.span, message)
        is_label = term in ADMONITIONS and page.typed(item.span).startswith(f"{term}:: ")
        # Among other terms in capitals, it is a level of logging or the like.
        if is_label and sum(other.terms[0].source.string.isupper() for other in block.items) == 1:
            message = f"Readers see '{term}' as a term, and no admonition. Write '{term}: Text'."
            yield BlockSlip(item.span, message)


@BlockCheck(RuleName.LIST_RESTART, ListBlock, "olist")
def _first_number(page: PageSlips, block: ListBlock) -> Iterator[BlockSlip]:
    typed = _NUMBER.match(page.typed(block.span))
    if typed and int(typed[1][:9]) > 1 and "start" not in block.attributes:
        message = (
            f"Readers see this item as number 1, although it is typed as {typed[1]}. Join the "
            f"blocks above it to their step with '+', or put '[start={typed[1]}]' above it."
        )
        yield BlockSlip(block.span, message)


@BlockCheck("AccidentalList", ListBlock, "olist")
def _title_or_ellipsis_as_step(page: PageSlips, block: ListBlock) -> Iterator[BlockSlip]:
    for item in block.items:
        title = item.text.source.string if item.text else ""
        is_whole_line = item.span.end - item.span.start == len(". ") + len(title)
        if title.lower() in _TITLES and is_whole_line and not _is_list_of_words(block):
            message = f"Readers see {quote(title)} as a numbered step. Write '.{title}'."
            yield BlockSlip(item.span, message, [Change(item.span, f".{title}")])
    first = block.items[0].span
    if len(block.items) == 1 and re.match(r"\.{3} [a-z]", page.typed(first)):
        lines, index = page.lines_around(first)
        if not any(line.marker == ".." for line in lines[:index]):
            message = "Readers see a numbered item, and no ellipsis. Start the line with '{empty}'."
            yield BlockSlip(first, message, is_guess=True)


@BlockCheck("MalformedList", ListBlock, "olist", needs_metadata=True)
def _step_as_title(page: PageSlips, block: ListBlock) -> Iterator[BlockSlip]:
    for line in block.above or ():
        if _STEP.fullmatch(line.string) or (line.string[-1] == "." and _follows_a_step(page, line)):
            message = "Readers see this line as the title of the steps. If it is one of them, put "
            text = line.offset + len(line.string) - len(line.string.lstrip("."))
            fix = [] if line.string.startswith("..") else [Change(Span(line.path, text, text), " ")]
            yield BlockSlip(line.place, f"{message}a space after its marker.", fix, is_guess=True)


def _follows_a_step(page: PageSlips, line: Line) -> bool:
    """Tell whether a step, or the title of the steps, stands just above the line."""
    lines, index = page.lines_around(line.place)
    return any(x.list_type == "olist" or x.kind == TITLE for x in lines[max(index - 2, 0) : index])


def _is_list_of_words(block: ListBlock) -> bool:
    texts = [item.text.source.string for item in block.items if item.text]
    return len(texts) > 1 and all(text.count(" ") < 2 for text in texts)


@BlockCheck(RuleName.STRAY_INDENT, ListBlock, "olist ulist")
def _nested_by_indent(page: PageSlips, block: ListBlock) -> Iterator[BlockSlip]:
    """Find an item that is nested as in Markdown, and not by its marker."""
    for above, item in pairwise(block.items):
        if not above.blocks and above.text and above.text.source.string.endswith(":"):
            outer, inner = (page.typed(above.span), page.typed(item.span))
            if len(inner) - len(inner.lstrip()) >= len(outer) - len(outer.lstrip()) + 2:
                message = (
                    "Readers see this item beside the one above it, and not under it: indentation "
                    "does not nest a list. Give it a longer marker, such as '**' or '..'."
                )
                yield BlockSlip(item.span, message)


@BlockCheck("MissingBlankLine", Document)
def _text_as_author(page: PageSlips, document: Document) -> Iterator[BlockSlip]:
    """Find text right under a page's title. In an included file, it names no authors."""
    span = document.title.source.span() if document.title and document.authors else None
    if span is None or page.parser.mode.alone:
        return
    lines, index = page.lines_around(span)
    below = takewhile(lambda line: line.string, lines[index + 1 :])
    line = next((x for x in below if not x.string.startswith((":", "//"))), None)
    if line and line.string.split()[0] in document.authors[0].name and _BODY.match(line.string):
        message = (
            f"Readers get {quote(line.string)} as the author's name, and not in the text, because "
            "it stands right under the page's title. Put a blank line before it."
        )
        yield BlockSlip(line.place, message, [line_before(line, "")])


@BlockCheck("AccidentalHeading", Section)
def _underlined_by_a_delimiter(_: PageSlips, section: Section) -> Iterator[BlockSlip]:
    """Find a short line over a delimiter of about its length, and a marker in a title."""
    title = section.title.source.string if section.title else ""
    if title.startswith("=") and re.match(r"=+ \w", title):
        message = "Readers see a '=' in this heading. Its marker has no space inside it."
        yield BlockSlip(section.span, message, name="MalformedHeading")
    label = title.rstrip(":").upper()
    is_label = label in ADMONITIONS
    if not (is_label or title.endswith(":")) or section.span.end - section.span.start > len(title):
        return
    advice = f"Write '[{label}]'." if is_label else "Put a blank line between them."
    message = f"Readers see {quote(title)} as a heading, with the delimiter for its underline."
    yield BlockSlip(section.span, f"{message} {advice}")
