"""The strings that readers get with an AsciiDoc page, besides the texts of its blocks."""

from collections.abc import Iterable, Iterator

from docweir.asciidoc import tree
from docweir.asciidoc.inline import Inline
from docweir.asciidoc.inline import elements as e
from docweir.model import Label
from docweir.source import Span, StandIn

_OF_THE_PAGE = ("revnumber", "revdate", "revremark", "description", "keywords", "navtitle", "title")
_OF_MEDIA = ("link", "poster", "window", "list")
_Strings = Iterable[str | None]


def labels(document: tree.Document) -> Iterator[Label]:
    """Most have no position of their own, and stand in for the block that they belong to."""
    words = [document.front_matter_title, *map(document.attributes.get, _OF_THE_PAGE)]
    if "revnumber" in document.attributes:
        words.append(document.attributes.get("version-label"))
    words += (author.name for author in document.authors)
    yield from _labels(document.span, words, [author.email for author in document.authors])
    for block in document.walk():
        yield from _of_block(block)
        for inline in _inlines(block):
            if inline.prose.string != inline.source.string:  # Or else it has no markup.
                yield from _in_line(inline.nodes(), inline.source.span() or block.span)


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
    for name in block.__struct_fields__:
        value = getattr(block, name)
        for inline in value if name in ("terms", "paragraphs") else (value,):
            if isinstance(inline, Inline):
                yield inline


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
