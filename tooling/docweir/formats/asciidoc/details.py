"""What readers get from an AsciiDoc block, beyond its kind, its texts and its children."""

import posixpath
import re
from collections.abc import Iterator

from docweir.formats.asciidoc import tree
from docweir.model import Detail

# These only steer the parser, or the tree has their effect elsewhere. Any other may be published.
# fmt: off
_PARSER_ATTRIBUTES = frozenset({
    "alt", "attribution", "caption", "citetitle", "cols", "format", "id", "ids", "indent",
    "language", "link", "options", "opts", "reftext", "role", "separator", "subs", "tabsize",
    "title", "xref",
})
# fmt: on
_PARSER_OPTIONS = frozenset({"checklist", "footer", "hardbreaks", "header", "noheader"})
_PLAIN_STYLES = frozenset(
    {"example", "listing", "literal", "normal", "open", "pass", "quote", "sidebar", "source"}
)
_NAMED_BY_STYLE = frozenset({"admonition", "floating_title", "olist", "tabs"})
_BYLINE = ("revnumber", "revdate", "revremark")
_SWITCHES = ("notitle", "noheader", "nofootnotes")
_Pairs = Iterator[tuple[str, str | None]]


def given(pairs: _Pairs) -> tuple[Detail, ...]:
    """Return the details that have a value."""
    return tuple([Detail(name, value) for name, value in pairs if value is not None])


def of_block(block: tree.Block) -> _Pairs:
    match block:
        case tree.Section():
            yield "numbered", None if block.caption else block.number
            yield "discrete", None if block.context == "section" else ""
        case tree.Container(label=str(label)) if label.lower() != (block.style or "").lower():
            yield "label", label
        case tree.Media(context="image"):
            stem = posixpath.splitext(posixpath.basename(block.target))[0]
            is_default = block.typed_alt or re.sub("[_-]", " ", stem).endswith(block.alt or "\n")
            yield "alt", None if is_default else block.alt
        case tree.Media():
            yield block.context, ""
        case tree.Diagram():
            is_typed = block.source == block.text.prose.string
            yield "diagram", "" if is_typed else block.source
        case tree.Table():
            widths = [str(round(column.width or 0)) for column in block.columns]
            yield "widths", " ".join(widths) if len(set(widths)) > 1 else None
    if block.style and block.style not in _PLAIN_STYLES and block.context not in _NAMED_BY_STYLE:
        yield "style", block.style
    if block.caption:
        yield "numbered", block.caption.strip()
    if block.roles:
        yield "role", " ".join(block.roles) or None
    if block.options:
        yield from ((option, "") for option in sorted(block.options - _PARSER_OPTIONS))
    for name, value in sorted(block.attributes.items()) if block.attributes else ():
        is_first_number = name == "start" and block.context == "olist"
        if not (name in _PARSER_ATTRIBUTES or name.endswith("-option") or is_first_number):
            yield name, value


def of_cell(cell: tree.Cell, is_head: bool) -> _Pairs:
    yield "rows", str(cell.rowspan) if cell.rowspan > 1 else None
    yield "columns", str(cell.colspan) if cell.colspan > 1 else None
    yield "align", None if cell.halign == "left" else cell.halign
    yield "valign", None if cell.valign == "top" else cell.valign
    yield "style", None if is_head or cell.style == "asciidoc" else cell.style


def of_document(document: tree.Document) -> _Pairs:
    attributes = document.attributes
    if document.title:
        for author in document.authors:
            yield "author", f"{author.name} ({author.email})" if author.email else author.name
        yield from ((name, attributes.get(name)) for name in _BYLINE)
        if (label := attributes.get("version-label")) != "Version" and "revnumber" in attributes:
            yield "version-label", label or ""
    else:
        yield "title", attributes.get("title") or document.front_matter_title
    yield from ((name, "") for name in _SWITCHES if name in attributes)
    for kind in ("appendix", "chapter", "part", "section"):  # The words in references to them.
        if (word := attributes.get(f"{kind}-refsig")) != kind.capitalize():
            yield f"{kind}-refsig", word
    yield "doctype", "manpage" if document.doctype == "manpage" else None
    yield "role", " ".join(document.roles) or None
    yield "navtitle", document.navtitle.plain if document.navtitle else None
    yield "reftext", document.reftext.plain if document.reftext else None
    yield "permalink", document.permalink
    if "icons" not in attributes:
        built_in = document.layout.built_in_attributes(document.path, ())
        yield "icons", "off" if "icons" in built_in else None
