"""Lines that made a list or a heading, but not the one that they were typed for."""

import re
from itertools import pairwise, takewhile

from docweir.formats.asciidoc.delimiters import ADMONITIONS
from docweir.formats.asciidoc.lines import Line
from docweir.formats.asciidoc.slips.page import PageSlips, line_before
from docweir.formats.asciidoc.slips.slip import INDENT, quote
from docweir.formats.asciidoc.tree import Block, Document, ListBlock, ListItem, Section
from docweir.model import Change, RuleName
from docweir.source import Span

_NUMBER = re.compile(r"\s*(\d+)\. ")
_IMAGE = re.compile(r"image::\s+\S+\[.*\]")
_STEP = re.compile(r"\.(?:Click|Select|Enter|Run|Open|Log in) .*\.|\.\.[A-Z][a-z].*")
# A list item, a title, or a sentence.
_BODY = re.compile(r"[*.] \S|\.[A-Z]|[A-Z][^<@;]*(?: [a-z]+){3}[^<@;]*[.:]$")
_TITLES = frozenset(
    ("procedure", "prerequisites", "verification", "additional resources", "next steps", "example")
)
_LONGEST_TITLE = max(map(len, _TITLES))


def check_list(page: PageSlips, block: ListBlock) -> None:
    if block.context == "dlist":
        for item in block.items:
            if item.terms[0].source.string == "image" and _IMAGE.fullmatch(_typed(page, item)):
                message = "Readers see 'image' as a term, and no image. Drop the space after '::'."
                page.report(item.span, message)
            _check_label_as_term(page, block, item)
    if block.context not in ("olist", "ulist"):
        return
    if block.context == "olist":
        _check_first_number(page, block)
        _check_steps(page, block)
        _check_ellipsis(page, block)
    for above, item in pairwise(block.items):
        if not above.blocks and above.text and above.text.source.string.endswith(":"):
            _check_nesting(page, above, item)


def _typed(page: PageSlips, block: Block) -> str:
    """The block's first line."""
    return page.parser.sources.read(block.span.path).text[block.span.start : block.span.end]


def _check_label_as_term(page: PageSlips, block: ListBlock, item: ListItem) -> None:
    term = item.terms[0].source.string
    if term not in ADMONITIONS or not _typed(page, item).startswith(f"{term}:: "):
        return
    # Among other terms in capitals, it is a level of logging or the like.
    if sum(other.terms[0].source.string.isupper() for other in block.items) == 1:
        message = f"Readers see '{term}' as a term, and no admonition. Write '{term}: Text'."
        page.report(item.span, message)


def _check_first_number(page: PageSlips, block: ListBlock) -> None:
    typed = _NUMBER.match(_typed(page, block))
    if typed and int(typed[1][:9]) > 1 and "start" not in block.attributes:
        message = (
            f"Readers see this item as number 1, although it is typed as {typed[1]}. Join the "
            f"blocks above it to their step with '+', or put '[start={typed[1]}]' above it."
        )
        page.report(block.span, message, rule=RuleName.LIST_RESTART)


def _check_ellipsis(page: PageSlips, block: ListBlock) -> None:
    first = block.items[0]
    if len(block.items) == 1 and re.match(r"\.{3} [a-z]", _typed(page, first)):
        lines, index = page.lines_around(first.span)
        if not any(line.marker == ".." for line in lines[:index]):
            message = "Readers see a numbered item, and no ellipsis. Start the line with '{empty}'."
            page.report(first.span, message)


def _check_steps(page: PageSlips, block: ListBlock) -> None:
    """A space after the dot makes a step of a title, and the lack of one a title of a step."""
    for item in block.items:
        title = item.text.source.string if item.text else ""
        if len(title) > _LONGEST_TITLE:
            continue
        is_whole_line = item.span.end - item.span.start == len(". ") + len(title)
        if title.lower() in _TITLES and is_whole_line and not _is_list_of_words(block):
            message = f"Readers see {quote(title)} as a numbered step. Write '.{title}'."
            page.report(item.span, message, [Change(item.span, f".{title}")])
    for line in block.above or ():
        if _STEP.fullmatch(line.string) or (
            line.string.endswith(".") and _follows_a_step(page, line)
        ):
            message = "Readers see this line as the title of the steps. If it is one of them, put "
            text = line.offset + len(line.string) - len(line.string.lstrip("."))
            space = Change(Span(line.path, text, text), " ")
            fix = [] if line.string.startswith("..") else [space]
            page.report(line.place, f"{message}a space after its marker.", fix)


def _follows_a_step(page: PageSlips, line: Line) -> bool:
    lines, index = page.lines_around(line.place)
    return any(above.list_type == "olist" for above in lines[max(index - 2, 0) : index])


def _is_list_of_words(block: ListBlock) -> bool:
    texts = [item.text.source.string for item in block.items if item.text]
    return len(texts) > 1 and all(text.count(" ") < 2 for text in texts)


def _check_nesting(page: PageSlips, above: Block, item: Block) -> None:
    """Markdown nests by indentation, and AsciiDoc by the marker."""
    outer, inner = (len(x) - len(x.lstrip()) for x in (_typed(page, above), _typed(page, item)))
    if inner >= outer + 2:
        message = (
            "Readers see this item beside the one above it, and not under it: indentation does "
            "not nest a list. Give it a longer marker, such as '**' or '..'."
        )
        page.report(item.span, message, rule=INDENT)


def check_header(page: PageSlips, document: Document) -> None:
    """The line right under a page's title names its authors. In an included file, it is text."""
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
        page.report(line.place, message, [line_before(line, "")])


def check_heading(page: PageSlips, section: Section) -> None:
    """A short line over a delimiter of about its length is an underlined title."""
    title = section.title.source.string if section.title else ""
    if re.match(r"=+ \w", title):
        message = "Readers see a '=' in this heading. Its marker has no space inside it."
        page.report(section.span, message)
    label = title.rstrip(":").upper()
    is_label = label in ADMONITIONS
    if not (is_label or title.endswith(":")) or section.span.end - section.span.start > len(title):
        return
    advice = f"Write '[{label}]'." if is_label else "Put a blank line between them."
    message = f"Readers see {quote(title)} as a heading, with the delimiter for its underline."
    page.report(section.span, f"{message} {advice}")
