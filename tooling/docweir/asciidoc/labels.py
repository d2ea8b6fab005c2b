"""The strings that readers get with an AsciiDoc page, besides the texts of its blocks."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import get_args, get_type_hints

from docweir.asciidoc import tree
from docweir.asciidoc.inline import Inline
from docweir.asciidoc.inline import elements as e
from docweir.model import Label
from docweir.source import Span, StandIn

_OF_THE_PAGE = ("revnumber", "revdate", "revremark", "description", "keywords", "navtitle", "title")
_OF_MEDIA = ("link", "poster", "window", "list")
_LABELLED = (tree.Section, tree.Container, tree.Media, tree.ListBlock)
_Strings = Iterable[str | None]


def labels(document: tree.Document) -> Iterator[Label]:
    """Most have no position of their own, and stand in for the block that they belong to."""
    words = [document.front_matter_title, *map(document.attributes.get, _OF_THE_PAGE)]
    if "revnumber" in document.attributes:
        words.append(document.attributes.get("version-label"))
    words += (author.name for author in document.authors)
    yield from _labels(document.span, words, [author.email for author in document.authors])
    for block in document.walk():
        if block.caption or block.roles or block.reftext or isinstance(block, _LABELLED):
            yield from _of_block(block)
        for inline in _inlines(block):
            if inline.digest and any(map(_has_label, inline.digest.elements)):
                yield from _in_line(inline.nodes(), inline.source.span() or block.span)


def _has_label(element: e.Element) -> bool:
    words, names = _of_element(element)
    return any(words) or any(names)


def _labels(span: Span, words: _Strings, names: _Strings = ()) -> Iterator[Label]:
    yield from (Label(StandIn(string, span)) for string in words if string)
    yield from (Label(StandIn(string, span), is_name=True) for string in names if string)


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


def _inlines(block: tree.Block) -> Iterator[Inline]:
    for name in _inline_fields(block.__class__):
        value = getattr(block, name)
        if isinstance(value, Inline):
            yield value
        elif value:
            yield from value


@cache
def _inline_fields(kind: type[tree.Block]) -> list[str]:
    hints = get_type_hints(kind)
    return [name for name, hint in hints.items() if Inline in (hint, *get_args(hint))]


def _in_line(nodes: list[e.Node | str], span: Span) -> Iterator[Label]:
    for node in nodes:
        if isinstance(node, e.Node):
            yield from _labels(span, *_of_element(node.element))
            yield from _in_line(node.children, span)


def _of_element(element: e.Element) -> tuple[_Strings, _Strings]:
    """Its words and its names."""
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
