"""The text of HTML and XML, as a browser joins it."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from lxml import etree

from docweir.gate.passage import Passage

# At the edge of most elements, a word may end or go on. Phrases match through this character.
_EDGE = "\u200b"
_WITHIN_WORDS = frozenset({"b", "em", "emphasis", "i", "mark", "strong", "u"})
_BLOCKS = frozenset(
    "address article aside blockquote body caption dd details div dt entry figcaption footer form "  # noqa: SIM905
    "h1 h2 h3 h4 h5 h6 header label li listitem main nav option p para paragraph pre section "
    "simpara summary td term th title".split()
)
_CODE = frozenset({"code", "kbd", "literal", "pre", "programlisting", "samp", "screen", "tt"})
_CODE_CLASSES = frozenset({"math", "pre", "sig"})
# Sphinx repeats titles and the names of objects in these, without their markup.
_FLAT = frozenset({"a", "link", "reference", "title"})
_FLAT_CLASSES = frozenset({"genindextable", "modindextable"})
_OF_WORDS = frozenset({"alt", "aria-label", "content", "placeholder", "title"})
_NOT_TEXT = frozenset({"class", "classes", "rel", "role"})
_END_OF_PAGE = re.compile(rb"(?i)</(?:body|html)>")
_WRAPPERS = frozenset({"article", "body", "div", "main"})  # Testing their parts is quicker.
TextTest = Callable[[str], bool]
_TITLE_PARTS = re.compile(" [-–—|·] ")


def html_passages(data: bytes, is_wanted: TextTest) -> Iterator[Passage]:
    """Yield a page's text, apart from the blocks whose letters are not wanted."""
    # Browsers show what follows the end of a page, and libxml2 would drop it.
    data = _END_OF_PAGE.sub(b"", data)
    return _passages(data, etree.HTMLParser(encoding="utf-8", huge_tree=True), is_wanted)


def xml_passages(data: bytes) -> Iterator[Passage]:
    return _passages(data.lstrip(), etree.XMLParser(recover=True, huge_tree=True), bool)


def _passages(
    data: bytes, parser: "etree.XMLParser | etree.HTMLParser", is_wanted: TextTest
) -> Iterator[Passage]:
    """Yield the blocks, scripts, comments and attributes. What is malformed is plain text."""
    root = etree.fromstring(data, parser) if data.strip() else None
    if root is None or parser.error_log.filter_from_fatals():
        yield Passage(data.decode(errors="replace"), "code")
    if root is not None:
        yield from _Walk(root, is_wanted).passages
        yield from _unseen(root)


def _unseen(root: etree._Element) -> Iterator[Passage]:
    """Yield what is not running text. Classes choose a look, and lint checks those of writers."""
    asides = root.xpath("//comment()") + root.xpath("//processing-instruction()")
    code = [element.text or "" for element in (*asides, *root.iter("{*}script", "{*}style"))]
    for name, value in set(chain.from_iterable(map(etree._Element.items, root.iter("{*}*")))):
        if name in _OF_WORDS:
            yield Passage(value, "flat", is_block=True)
        elif name not in _NOT_TEXT:
            code.append(value)
    yield Passage("\0".join(code), "code")


class _Walk:
    def __init__(self, root: etree._Element, is_wanted: TextTest) -> None:
        self.passages: list[Passage] = []
        self._parts: list[str] = []
        self._open: dict[str, tuple[etree._Element, int]] = {}  # "code" and "flat": their starts.
        self._closed: dict[str, list[tuple[int, int]]] = {"code": [], "flat": []}
        walk = etree.iterwalk(root, ("start", "end", "comment", "pi"))
        for event, element in walk:
            tag = element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
            if not tag:
                self._parts.append(element.tail or "" if event != "start" else "")
            elif event == "end":
                self._end(element, tag)
            elif tag in _BLOCKS and tag not in _WRAPPERS and not is_wanted(_text_of(element)):
                self._end_block("")
                walk.skip_subtree()
            else:
                self._start(element, tag)
        self._end_block(None)

    def _start(self, element: etree._Element, tag: str) -> None:
        self._edge(tag, "")
        classes = element.get("class", "").split()
        if tag in _CODE or not _CODE_CLASSES.isdisjoint(classes):
            self._begin("code", element)
        elif (tag in _FLAT and "external" not in classes) or not _FLAT_CLASSES.isdisjoint(classes):
            self._begin("flat", element)
        if element.text and tag not in ("script", "style"):
            self._parts.append(element.text)

    def _end(self, element: etree._Element, tag: str) -> None:
        for kind in [kind for kind, (own, _) in self._open.items() if own is element]:
            self._closed[kind].append((self._open.pop(kind)[1], self._length()))
        self._edge(tag, tag)
        # Editors indent the spans of a drawing's text, also inside a word.
        if (tail := element.tail) and not (tag in ("text", "tspan") and tail.isspace()):
            self._parts.append(tail)

    def _begin(self, kind: str, element: etree._Element) -> None:
        if kind not in self._open:
            self._open[kind] = element, self._length()

    def _length(self) -> int:
        self._parts[:] = ["".join(self._parts)]
        return len(self._parts[0])

    def _edge(self, tag: str, ending: str) -> None:
        if tag in _BLOCKS:
            self._end_block(ending)
        elif tag not in _WITHIN_WORDS:
            self._parts.append(_EDGE)

    def _end_block(self, tag: str | None) -> None:
        """Make a passage of the text up to the end of `tag`, which is None outside any block."""
        text, closed = "".join(self._parts), self._closed
        self._parts.clear()
        for kind, (element, start) in self._open.items():
            closed[kind].append((start, len(text)))
            self._open[kind] = element, 0
        if tag == "title":  # A page's title is followed by that of its site.
            parts = _TITLE_PARTS.split(text)
            self.passages += (Passage(part, "flat", is_block=True) for part in parts)
            if len(parts) > 1:
                self.passages.append(Passage(text, "flat"))
        elif text and not text.isspace():
            self.passages.append(
                Passage(text, "prose", closed["code"], closed["flat"], tag is not None)
            )
        self._closed = {"code": [], "flat": []}


def _text_of(element: etree._Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)
