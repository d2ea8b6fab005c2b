"""The strings that readers get with an AsciiDoc page, besides the texts of its blocks."""

from collections.abc import Iterable, Iterator

from docweir.formats.asciidoc import tree
from docweir.formats.asciidoc.inline import Inline
from docweir.model import Label
from docweir.source import Span, StandIn

_OF_THE_PAGE = ("revnumber", "revdate", "revremark", "description", "keywords", "navtitle", "title")
_OF_MEDIA = ("link", "poster", "window", "list")
_Strings = Iterable[str | None]


def of_document(document: tree.Document) -> Iterator[Label]:
    """Yield the labels of a page's header. Like most, they take the position of their block."""
    words = [document.front_matter_title, *map(document.attributes.get, _OF_THE_PAGE)]
    if "revnumber" in document.attributes:
        words.append(document.attributes.get("version-label"))
    words += (author.name for author in document.authors)
    yield from _labels(document.span, words, [author.email for author in document.authors])
    yield from of_block(document)
    if document.navtitle:
        yield from of_inline(document.navtitle, document.span)


def of_block(block: tree.Block) -> Iterator[Label]:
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
    if any(words) or any(names):
        yield from _labels(block.span, words, names)
    if block.reftext:
        yield Label(block.reftext.prose)
        yield from of_inline(block.reftext, block.span)


def of_inline(inline: Inline, block: Span) -> Iterator[Label]:
    for string, is_name in inline.digest.labels if inline.digest else ():
        yield Label(StandIn(string, inline.source.span() or block), is_name)


def _labels(span: Span, words: _Strings, names: _Strings) -> list[Label]:
    kinds = ((words, False), (names, True))
    return [Label(StandIn(s, span), is_name) for strings, is_name in kinds for s in strings if s]
