"""What inline markup means. Elements hold no positions, so equal texts can share them."""

import posixpath
from collections.abc import Container
from typing import Literal

from msgspec import Struct

from docweir.asciidoc.inline.run import Ends, Run

Style = Literal[
    "strong", "emphasis", "monospaced", "mark", "superscript", "subscript", "span", "button"
]


class Element(Struct, frozen=True, gc=False):
    pass


class Styled(Element, frozen=True):
    style: Style
    at: Ends
    id: str | None = None
    roles: tuple[str, ...] = ()


class Link(Element, frozen=True):
    url: str
    at: Ends
    bare: bool  # Its text is the address.
    id: str | None = None
    roles: tuple[str, ...] = ()
    title: str | None = None
    window: str | None = None
    relations: tuple[str, ...] = ()


class Xref(Element, frozen=True):
    """A cross-reference. Without text of its own, its content is the target as typed."""

    target: str  # An ID or a title; "" is the top of the document.
    at: Ends
    has_text: bool
    document: str | None = None  # From the book's folder, without a suffix.
    prefix: str = ""  # The value of `relfileprefix`.
    roles: tuple[str, ...] = ()
    style: str | None = None  # The value of `xrefstyle`.

    def page(self, origin: str, included: Container[str]) -> str | None:
        """The name of the page that this leads to from the page `origin`; None for no other."""
        if self.document is None or self.document in included:
            return None
        folder, name = posixpath.split(origin)
        if self.document == name:
            return None
        return posixpath.normpath(posixpath.join(folder, self.prefix + self.document)).lstrip("/")


class Target(Element, frozen=True):
    """An inline anchor."""

    id: str
    at: Ends
    reftext: str | None = None


class Image(Element, frozen=True):
    uri: str  # With `imagesdir` in front.
    at: Ends
    alt: Run
    alt_is_typed: bool
    attributes: dict[str, str]


class Icon(Element, frozen=True):
    at: Ends
    alt: Run
    wants_picture: bool  # `icons` is set, and nothing was given to show instead.
    attributes: dict[str, str]


class Footnote(Element, frozen=True):
    """A footnote, or with an `id` and no `text`, another reference to one."""

    id: str | None
    at: Ends
    text: Run | None


class Keys(Element, frozen=True):
    keys: tuple[str, ...]


class Menu(Element, frozen=True):
    """A path through menus. Its content has a `MenuArrow` between the steps."""


class MenuArrow(Element, frozen=True):
    pass


class IndexTerm(Element, frozen=True):
    terms: tuple[str, ...]


class Math(Element, frozen=True):
    notation: str  # "latexmath" or "asciimath".
    at: Ends


class Callout(Element, frozen=True):
    number: int
    at: Ends


class LineBreak(Element, frozen=True):
    pass


class Html(Element, frozen=True):
    """A tag, or a whole script or style sheet, that was passed through."""

    markup: str
    at: Ends


class HtmlComment(Element, frozen=True):
    text: str
    at: Ends


class Symbol(Element, frozen=True):
    """Characters that a replacement or a character reference puts on the page."""

    shown: str
    prose: str | Run  # Replacements stay as typed in prose.


class Shielded(Element, frozen=True):
    """A passthrough, with its own substitutions done."""

    content: Run


class Node(Struct, frozen=True):
    """An element and what it holds, for the converter."""

    element: Element
    children: list["Node | str"]
