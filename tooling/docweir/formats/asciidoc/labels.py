"""The strings that readers get with an AsciiDoc page, besides the texts of its blocks."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any, get_args, get_type_hints

from docweir.formats.asciidoc import tree
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline import elements as e
from docweir.model import Label
from docweir.source import Span, StandIn

_OF_THE_PAGE = ("revnumber", "revdate", "revremark", "description", "keywords", "navtitle", "title")
_OF_MEDIA = ("link", "poster", "window", "list")
_LABELLED = (tree.Section, tree.Container, tree.Media)
_Strings = Iterable[str | None]


def labels(document: tree.Document) -> Iterator[Label]:
    """Yield a page's labels. Most have no position of their own, and take that of their block."""
    words = [document.front_matter_title, *map(document.attributes.get, _OF_THE_PAGE)]
    if "revnumber" in document.attributes:
        words.append(document.attributes.get("version-label"))
    words += (author.name for author in document.authors)
    yield from _labels(document.span, words, [author.email for author in document.authors])
    for block in document.walk():
        kind = type(block)
        # Without an attribute line, a list's style is one of a few built-in names.
        if block.caption or block.above is not None or kind in _LABELLED:
            yield from _of_block(block)
        for value in filter(None, _inline_fields(kind)(block)):
            for inline in value if type(value) is list else (value,):
                if inline.digest and inline.digest.elements:
                    yield from _in_line(inline.nodes(), inline.source.span() or block.span)


def _labels(span: Span, words: _Strings, names: _Strings = ()) -> list[Label]:
    kinds = ((words, False), (names, True))
    return [Label(StandIn(s, span), is_name) for strings, is_name in kinds for s in strings if s]


def _of_block(block: tree.Block) -> Iterator[Label]:
    words, names = [block.caption], [*block.roles]
    if isinstance(block, tree.Section):
        words.append(block.number)
    elif isinstance(block, tree.Container):
        words.append(block.label)
    elif isinstance(block, tree.Media):
        words.append(None if block.typed_alt else block.alt)
        names += (block.attributes.get(name, "") for name in _OF_MEDIA)
    elif isinstance(block, tree.ListBlock):
        names.append(block.style or "")
    yield from _labels(block.span, words, names)
    if block.reftext:
        yield Label(block.reftext.prose)


@cache
def _inline_fields(kind: type[tree.Block]) -> Callable[[tree.Block], tuple[Any, ...]]:
    hints = get_type_hints(kind)
    return attrgetter(*(name for name, hint in hints.items() if Inline in (hint, *get_args(hint))))


def _in_line(nodes: list[e.Node | str], span: Span) -> Iterator[Label]:
    for node in nodes:
        if isinstance(node, e.Node):
            yield from _labels(span, *_of_element(node.element))
            yield from _in_line(node.children, span)


def _of_element(element: e.Element) -> tuple[_Strings, _Strings]:
    """Return the words and the names that readers get with an inline element."""
    match element:
        case e.Styled() | e.Xref():
            return (), element.roles
        case e.Link():
            return [element.title], [element.window, *element.roles]
        case e.Target():
            return [element.reftext], ()
        case e.Image() | e.Icon():
            is_prose = isinstance(element, e.Image) and element.alt_is_typed
            names = map(element.attributes.get, ("link", "window", "role"))
            return [None if is_prose else element.alt.string], names
        case e.IndexTerm():
            return element.terms, ()
    return (), ()
