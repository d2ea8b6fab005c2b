"""Admonitions, examples, sidebars, quotations and open blocks."""

from collections.abc import Sequence

from docweir.formats.asciidoc.blocks.content import read_blocks
from docweir.formats.asciidoc.blocks.metadata import apply_metadata, assign_caption, credit
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser, Within
from docweir.formats.asciidoc.blocks.tabs import count_tabs, make_tabs
from docweir.formats.asciidoc.blocks.text_blocks import paragraph_text
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.delimiters import ADMONITIONS
from docweir.formats.asciidoc.lines import Line
from docweir.formats.asciidoc.tree import Container
from docweir.source import Text

_WITHIN: dict[str, Within] = {"admonition": "admonition", "quote": "quote"}


def make_container(
    parser: Parser, kind: str, first: Line, content: Sequence[Line] | Text, meta: Metadata
) -> Container:
    """Make a block of a context or style, from the lines of its blocks or from its own text."""
    context = "open" if kind in ("abstract", "partintro") else kind
    block = Container(context=context, span=first.place)
    if kind in ADMONITIONS:
        block.context, block.style = "admonition", kind
        block.label = meta.get("caption") or parser.store.get(f"{kind.lower()}-caption")
    if context != "open":
        parser.lead = None
    apply_metadata(parser, block, meta)
    number = count_tabs(parser) if kind == "example" and meta.style == "tabs" else None
    with parser.inside(first, _WITHIN.get(block.context)):
        if isinstance(content, Text):
            block.text = paragraph_text(parser, content, meta)
        else:
            block.blocks = read_blocks(parser, Cursor(list(content)))
    if number and make_tabs(parser, block, number, meta):
        return block
    if context == "quote":
        block.attribution = credit(parser, meta, "attribution", "2")
        block.citetitle = credit(parser, meta, "citetitle", "3")
    elif context == "example" and "collapsible" not in meta.options:
        assign_caption(parser, block, "example", meta)
    return block
