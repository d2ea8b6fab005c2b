"""The blocks of an AsciiDoc document, with Asciidoctor's names for things.

Attributes are already expanded everywhere, and captions and numbers are already assigned.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from docweir.asciidoc.inline import Inline
from docweir.model import Anchor, Problem
from docweir.source import Span


@dataclass(slots=True, kw_only=True)
class Block:
    """What every block has. `span` is its first line, after any title and attribute lines."""

    context: str
    span: Span
    id: str | None = None
    style: str | None = None
    roles: tuple[str, ...] = ()
    options: frozenset[str] = frozenset()
    title: Inline | None = None
    reftext: Inline | None = None
    caption: str | None = None  # What stands before the title, such as "Table 1. ".
    numeral: str | None = None  # The "1" of that caption, or the "A" of an appendix.
    attributes: Mapping[str, str] = field(default_factory=dict)  # Named ones: "width", "start"...
    blocks: list["Block"] = field(default_factory=list)

    def children(self) -> Iterator["Block"]:
        """The blocks directly inside this one, list items and cells included."""
        return iter(self.blocks)

    def walk(self) -> Iterator["Block"]:
        """This block and all the blocks inside it, in reading order."""
        yield self
        for child in self.children():
            yield from child.walk()


@dataclass(slots=True, kw_only=True)
class Section(Block):
    """A "section", or a discrete heading ("floating_title"), which has no blocks."""

    level: int  # "==" is 1, after `leveloffset`.
    name: str = "section"  # Or "part", "chapter", "appendix", "preface", "glossary" and so on.
    number: str | None = None  # "1.2." or "I:", where the heading shows it. A caption replaces it.
    sectnum: str | None = None  # The "1.2." of any numbered section, for references to it.
    generated_id: bool = False


@dataclass(slots=True, kw_only=True)
class Paragraph(Block):
    """A "paragraph"."""

    text: Inline


@dataclass(slots=True, kw_only=True)
class Verbatim(Block):
    """A "listing", "literal", "verse", "pass" or "stem" block. Source code has style "source"."""

    text: Inline
    subs: tuple[str, ...] = ()
    language: str | None = None  # For "stem": "asciimath" or "latexmath".
    attribution: Inline | None = None
    citetitle: Inline | None = None


@dataclass(slots=True, kw_only=True)
class Container(Block):
    """An "admonition", "example", "sidebar", "quote", "open" or "preamble" block.

    Made from a paragraph ("NOTE: Text"), it has `text` and no blocks. An admonition's `style` is
    "NOTE", "TIP" and so on, and its `caption` is the label that readers see.
    """

    text: Inline | None = None
    attribution: Inline | None = None
    citetitle: Inline | None = None


@dataclass(slots=True, kw_only=True)
class ListItem(Block):
    """A "list_item", with its list's style. In a description list it has terms, maybe no text."""

    text: Inline | None = None
    terms: list[Inline] = field(default_factory=list)
    checked: bool | None = None  # In a checklist.


@dataclass(slots=True, kw_only=True)
class ListBlock(Block):
    """A "ulist", "olist", "dlist" or "colist". An "olist" always has a style, such as "arabic"."""

    items: list[ListItem] = field(default_factory=list)

    def children(self) -> Iterator[Block]:
        return iter(self.items)


@dataclass(slots=True, kw_only=True)
class Column:
    width: float | None  # A percentage of the table's width; None when the content decides.
    halign: str = "left"
    valign: str = "top"
    style: str | None = None


@dataclass(slots=True, kw_only=True)
class Cell(Block):
    """A "table_cell". With the style "asciidoc" it has blocks, and otherwise paragraphs.

    The other styles are None, "emphasis", "header", "literal", "monospaced" and "strong".
    """

    paragraphs: list[Inline] = field(default_factory=list)
    colspan: int = 1
    rowspan: int = 1
    halign: str = "left"
    valign: str = "top"


@dataclass(slots=True, kw_only=True)
class Table(Block):
    """A "table". `attributes` may have "frame", "grid", "stripes", "width" and "float"."""

    columns: list[Column] = field(default_factory=list)
    head: list[list[Cell]] = field(default_factory=list)
    body: list[list[Cell]] = field(default_factory=list)
    foot: list[list[Cell]] = field(default_factory=list)

    def children(self) -> Iterator[Block]:
        return (cell for row in (*self.head, *self.body, *self.foot) for cell in row)


@dataclass(slots=True, kw_only=True)
class Media(Block):
    """An "image", "video" or "audio". `attributes` may have "width", "link", "align" and so on."""

    target: str  # As typed, attributes expanded.
    uri: str  # With `imagesdir` in front, as Asciidoctor's HTML has it.
    path: str | None  # The file, from the project root; None for a URL or a missing file.
    alt: str = ""


@dataclass(slots=True, kw_only=True)
class Marker(Block):
    """A block with no content."""

    context: Literal["thematic_break", "page_break", "toc"]


@dataclass(slots=True, kw_only=True)
class Author:
    name: str
    email: str | None = None


@dataclass(slots=True, kw_only=True)
class Document(Block):
    """A page. `title` is its "= Title", and `attributes` are as they stand after its header."""

    path: str  # As given to `parse`.
    page: str = ""  # Its path from the source folder, without the suffix.
    included: frozenset[str] = frozenset()  # Paths from the page's folder, without suffixes.
    doctype: str = "article"
    authors: list[Author] = field(default_factory=list)
    front_matter_title: str | None = None
    permalink: str | None = None
    anchors: list[Anchor] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
