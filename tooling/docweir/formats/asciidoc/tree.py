"""The blocks of an AsciiDoc document, with Asciidoctor's names for things.

Attributes are already expanded everywhere, and captions and numbers are already assigned.
"""

import posixpath
from collections.abc import Mapping, Sequence, Set
from typing import Literal

from msgspec import Struct

from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.elements import Xref
from docweir.formats.asciidoc.inline.xrefs import names_file
from docweir.formats.asciidoc.lines import Line
from docweir.layout import Layout, Unresolved
from docweir.model import Anchor, Problem, Prose, Reference
from docweir.source import Span


class Block(Struct, kw_only=True, eq=False, gc=False):
    """What every block has. `span` is its first line, after any title and attribute lines."""

    context: str
    span: Span
    id: str | None = None
    style: str | None = None
    roles: Sequence[str] = ()
    options: Set[str] = frozenset()
    title: Inline | None = None
    reftext: Inline | None = None
    caption: str | None = None  # What stands before the title, such as "Table 1. ".
    numeral: str | None = None  # The "1" of that caption, or the "A" of an appendix.
    attributes: Mapping[str, str] = {}  # Named ones: "width", "start"...
    blocks: list["Block"] = []
    above: Sequence[Line] | None = None  # Its title and attribute lines, if it has any metadata.

    def children(self) -> Sequence["Block"]:
        """Return the blocks directly inside this one, list items and cells included."""
        return self.blocks

    def walk(self) -> list["Block"]:
        """Return this block and all the blocks inside it, in reading order."""
        found, pending = [], [self]
        while pending:
            found.append(block := pending.pop())
            if children := block.children():
                pending += children[::-1]
        return found


class Section(Block, kw_only=True):
    """A "section", or a discrete heading ("floating_title"), which has no blocks."""

    level: int  # "==" is 1, after `leveloffset`.
    name: str = "section"  # Or "part", "chapter", "appendix", "preface", "glossary" and so on.
    number: str | None = None  # "1.2." or "I:", where the heading shows it. A caption replaces it.
    sectnum: str | None = None  # The "1.2." of any numbered section, for references to it.
    first_anchor: int = 0  # Where its own start among the document's anchors.


class Paragraph(Block, kw_only=True):
    """A "paragraph"."""

    text: Inline


class Verbatim(Block, kw_only=True):
    """A "listing", "literal", "verse", "pass" or "stem" block. Source code has style "source"."""

    text: Inline
    subs: tuple[str, ...] = ()
    language: str | None = None  # For "stem": "asciimath" or "latexmath".
    attribution: Inline | None = None
    citetitle: Inline | None = None


class Diagram(Verbatim, kw_only=True):
    """A "literal" block whose `language` is "mermaid", "graphviz" or "plantuml"."""

    source: str | None = None  # What its program is given. None if it cannot be drawn.


class Container(Block, kw_only=True):
    """An "admonition", "example", "sidebar", "quote", "open" or "preamble" block.

    Made from a paragraph ("NOTE: Text"), it has `text` and no blocks. An admonition's `style` is
    "NOTE", "TIP" and so on, and its `label` is what readers see of that.
    """

    label: str | None = None
    text: Inline | None = None
    attribution: Inline | None = None
    citetitle: Inline | None = None


class ListItem(Block, kw_only=True):
    """A "list_item", with its list's style. In a description list it has terms, maybe no text."""

    text: Inline | None = None
    terms: list[Inline] = []
    checked: bool | None = None  # In a checklist.
    numbering: str = ""  # The style of an "olist".


class ListBlock(Block, kw_only=True):
    """A "ulist", "olist", "dlist" or "colist". An "olist" always has a style, such as "arabic"."""

    items: list[ListItem] = []

    def children(self) -> Sequence[Block]:
        return self.items


class Column(Struct, kw_only=True, eq=False, gc=False):
    width: float | None  # A percentage of the table's width; None when the content decides.
    halign: str = "left"
    valign: str = "top"
    style: str | None = None


class Cell(Block, kw_only=True):
    """A "table_cell". With the style "asciidoc" it has blocks, and otherwise paragraphs.

    The other styles are None, "emphasis", "header", "literal", "monospaced" and "strong".
    """

    paragraphs: list[Inline] = []
    colspan: int = 1
    rowspan: int = 1
    halign: str = "left"
    valign: str = "top"


class Table(Block, kw_only=True):
    """A "table". `attributes` may have "frame", "grid", "stripes", "width" and "float"."""

    columns: list[Column] = []
    head: list[list[Cell]] = []
    body: list[list[Cell]] = []
    foot: list[list[Cell]] = []

    def children(self) -> Sequence[Block]:
        return [cell for row in (*self.head, *self.body, *self.foot) for cell in row]


class Media(Block, kw_only=True):
    """An "image", "video" or "audio". `attributes` may have "width", "link", "align" and so on."""

    target: str  # As typed, attributes expanded.
    uri: str  # With `imagesdir` in front, as Asciidoctor's HTML has it.
    alt: str = ""
    typed_alt: Prose | None = None


class Marker(Block, kw_only=True):
    """A block with no content."""

    context: Literal["thematic_break", "page_break", "toc"]


class Author(Struct, kw_only=True, eq=False, gc=False):
    name: str
    email: str | None = None


class Document(Block, kw_only=True):
    """A page. `title` is its "= Title", and `attributes` are as they stand after its header."""

    path: str  # As given to `parse`.
    layout: Layout
    page: str = ""  # Its name in the layout.
    included: frozenset[str] = frozenset()  # Paths from the page's folder, without suffixes.
    media: Mapping[str, str] = {}  # By URI: the file, from the project root, if it is there.
    doctype: str = "article"
    navtitle: Inline | None = None  # Its name in Antora's navigation.
    authors: list[Author] = []
    front_matter_title: str | None = None
    permalink: str | None = None
    anchors: list[Anchor] = []
    problems: list[Problem] = []

    def page_of(self, xref: Xref) -> str | Unresolved | None:
        """Return the name of the page that a cross-reference leads to; None for no other."""
        if self.layout.conventions(self.path).resource_ids:
            if xref.document is None:
                return None if xref.target else self.page
            page = self.layout.xref(xref.prefix + xref.document, self.path)
            return None if page == self.page and xref.target else page
        own = posixpath.splitext(posixpath.basename(self.path))[0]
        if xref.document in (None, own) or xref.document in self.included:
            return None
        return self.layout.xref(f"{xref.prefix}{xref.document}", self.path)

    def reference(self, xref: Xref, span: Span) -> Reference:
        page = self.page_of(xref)
        if not self.layout.conventions(self.path).resource_ids:
            assert not isinstance(page, Unresolved)
            page = page or (None if xref.target else self.page)
            return Reference("xref", span, xref.target, page, xref.has_text)
        typed = f"{xref.prefix}{xref.document}.adoc" if xref.document else ""
        if isinstance(page, Unresolved):
            url = (page.url or f"#{typed}") + (xref.target and f"#{xref.target}")
            return Reference("link", span, url, None, xref.has_text)
        # An ID alone never leads to another page.
        return Reference("xref", span, xref.target, page or self.page, xref.has_text, False, typed)

    @staticmethod
    def image_xref(typed: str) -> Xref | None:
        """Return what the `xref` of an image stands for; None if it names no page or ID."""
        path, _, fragment = typed.partition("#")
        if path.endswith(".adoc") and not names_file(path):
            return Xref((0, 0), fragment, True, path.removesuffix(".adoc"))
        return None if posixpath.splitext(path)[1] else Xref((0, 0), typed.lstrip("#"), True)
