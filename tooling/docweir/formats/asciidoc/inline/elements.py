"""What inline markup means. Elements hold no positions, so equal texts can share them."""

from typing import Literal

from msgspec import Struct

from docweir.formats.asciidoc.inline.run import Ends, Run

Style = Literal[
    "strong", "emphasis", "monospaced", "mark", "superscript", "subscript", "span", "button"
]


class Element(Struct, frozen=True, gc=False):
    pass


class Placed(Element, frozen=True):
    """An element that knows where in its text it is typed."""

    at: Ends


class Styled(Placed, frozen=True):
    style: Style
    id: str | None = None
    roles: tuple[str, ...] = ()


class Link(Placed, frozen=True):
    url: str
    bare: bool  # Its text is the address.
    id: str | None = None
    roles: tuple[str, ...] = ()
    title: str | None = None
    window: str | None = None
    relations: tuple[str, ...] = ()
    is_xref: bool = False  # It is typed as a cross-reference, to a file that is no document.
    macro: str = ""  # The longer name that "link:" ends, which is likely an extension's macro.
    is_swapped: bool = False  # It names no site, and its text starts with a link that does.


class Xref(Placed, frozen=True):
    """A cross-reference. Without text of its own, its content is the target as typed."""

    target: str  # An ID or a title; "" is the top of the document.
    has_text: bool
    document: str | None = None  # From the book's folder, without a suffix.
    prefix: str = ""  # The value of `relfileprefix`.
    roles: tuple[str, ...] = ()
    style: str | None = None  # The value of `xrefstyle`.


class Target(Placed, frozen=True):
    """An inline anchor."""

    id: str
    reftext: str | None = None


class Image(Placed, frozen=True):
    uri: str  # With `imagesdir` in front.
    alt: Run
    alt_is_typed: bool
    attributes: dict[str, str]
    target: str = ""  # As typed, attributes expanded.


class Icon(Placed, frozen=True):
    alt: Run
    alt_is_typed: bool
    attributes: dict[str, str]
    name: str
    mode: str | None  # The value of `icons`. Any other than "font" asks for an image file.


class Footnote(Placed, frozen=True):
    """A footnote, or with an `id` and no `text`, another reference to one."""

    id: str | None
    text: Run | None


class Keys(Element, frozen=True):
    keys: tuple[str, ...]


class Menu(Element, frozen=True):
    """A path through menus. Its content has a `MenuArrow` between the steps."""


class MenuArrow(Element, frozen=True):
    pass


class IndexTerm(Element, frozen=True):
    terms: tuple[str, ...]


class Math(Placed, frozen=True):
    notation: str  # "latexmath" or "asciimath".


class Callout(Placed, frozen=True):
    number: int


class LineBreak(Element, frozen=True):
    pass


class Html(Placed, frozen=True):
    """A tag, or a whole script or style sheet, that was passed through."""

    markup: str


class HtmlComment(Placed, frozen=True):
    text: str


class Symbol(Element, frozen=True):
    """Characters that a replacement or a character reference puts on the page."""

    shown: str
    prose: str | Run  # What the rules read.


class Shielded(Element, frozen=True):
    """A passthrough, with its own substitutions done."""

    content: Run


class Argument(Shielded, frozen=True):
    """The text that a writer gives to a declared macro."""


class Call(Placed, frozen=True):
    """A use of a declared macro. No token stands for it: readers get what its template makes."""

    name: str
    is_outermost: bool  # It is in no other's template or text.
    is_escaped: bool = False
    template: str | None = None  # None if it is printed as typed.
    arguments: dict[str, tuple[Run, int]] = {}  # Each with the origin of what follows it.


class Node(Struct, frozen=True):
    """An element and what it holds, for the converter."""

    element: Element
    children: list["Node | str"]
