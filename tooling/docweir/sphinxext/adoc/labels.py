"""The text of a cross-reference that has none of its own."""

from collections.abc import Callable

from docutils import nodes

from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.elements import Xref
from docweir.formats.asciidoc.state import LONGEST_LABEL
from docweir.formats.asciidoc.tree import Block, Section
from docweir.model import Anchor
from docweir.sphinxext.adoc.conversion import Conversion


def top_id(page: Conversion) -> str:
    return page.book.id or "_top"


def book_title(page: Conversion) -> str:
    """Return what the navigation calls the book."""
    book = page.book
    if book.title:
        return book.title.plain
    first = next((block.title for block in book.blocks if isinstance(block, Section)), None)
    named = book.attributes.get("title") or book.front_matter_title
    name = page.name.rpartition("/")[2] if page.conventions.site_header else page.name
    return named or (first.plain if first else name)


def fallback_text(page: Conversion, xref: Xref, other_page: str | None) -> str:
    if other_page:
        return f"{xref.prefix}{xref.document}.html"
    return f"[{xref.target}]" if xref.target else book_title(page)


def reference_text(
    page: Conversion,
    anchor: Anchor,
    style: str | None,
    convert: Callable[[Inline], list[nodes.Node]],
) -> list[nodes.Node]:
    """Make the text of a link to an anchor. `style` is the value of `xrefstyle`, if any."""
    block = page.blocks_by_id.get(anchor.name)
    label = None if block is None else block.reftext or block.title
    if block is None or label is None or len(label.prose.string) > LONGEST_LABEL:
        return [nodes.Text(anchor.title or f"[{anchor.name}]")]
    title = convert(label)
    if style is None or block.reftext:
        return title
    number = _number(page, block) if style in ("full", "short") else None
    if number and style == "short":
        return [nodes.Text(number)]
    if isinstance(block, Section) and block.name in ("chapter", "appendix"):
        title = [nodes.emphasis("", "", *title)]
    elif number:
        title = [nodes.Text("“"), *title, nodes.Text("”")]
    return [nodes.Text(f"{number}, "), *title] if number else title


def _number(page: Conversion, block: Block) -> str | None:
    """Return a block's number, such as "Section 1.2" or "Table 3"."""
    if not isinstance(block, Section):
        return block.caption.removesuffix(". ") if block.caption else None
    number = block.numeral if block.name == "appendix" else block.sectnum
    if not number:
        return None
    signifier = page.book.attributes.get(f"{block.name}-refsig")
    return " ".join(filter(None, (signifier, number.rstrip("."))))
