"""Lines, each with the kind of block that it could start, and with its parts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Final

from msgspec import Struct

from docweir.formats.asciidoc.attrlist import AttributeList, parse_attribute_list
from docweir.formats.asciidoc.delimiters import closer_of
from docweir.memo import Memo
from docweir.source import Joined, Piece, Span, StandIn, Text, Typed

# Plain integers, because an enumeration's members are slow to look up.
TEXT: Final = 0
BLANK: Final = 1
CONTINUATION: Final = 2  # "+"
DELIMITER: Final = 3
ATTRIBUTES: Final = 4  # "[source]" or "[[id]]"
COMMENT: Final = 5
TITLE: Final = 6  # ".Title"
ENTRY: Final = 7  # ":name: value"
HEADING: Final = 8
BREAK: Final = 9
MACRO: Final = 10  # "name::target[]"
ENDS_A_PARAGRAPH: Final = frozenset((BLANK, CONTINUATION, DELIMITER, ATTRIBUTES))

WHITESPACE: Final = " \t\v\f\0"  # Not the no-break space, which `str.strip` would take too.
ID: Final = r"(?:[^\W\d]|:)[\w\-:.]*"

_SHAPE = re.compile(
    r"(--$|([-.=*_+/])\2{3,}$|[|,:!]={3,}$|```(?!`))"
    rf"|(\[(?:|[\w.#%{{,\"'].*|\[(?:|{ID}(?:,.+)?)\])\]$)"
    r"|(//(?!/))"
    r"|(\.\.?[^ \t.])"
    r"|(:!?\w[^:]*:(?:[ \t]|$))"
    r"|((?:={1,6}|#{1,6})[ \t]+\S)"
    r"|('{3,}$|<{3,}$| {0,3}([-*_])( *)\9\10\9$)"
    r"|(\w[\w-]*::(?!\s)[^\[]*\[.*\]$)"
    r"|(\+$)"
)
_KIND_OF_GROUP = {
    1: DELIMITER,
    3: ATTRIBUTES,
    4: COMMENT,
    5: TITLE,
    6: ENTRY,
    7: HEADING,
    8: BREAK,
    11: MACRO,
    12: CONTINUATION,
}
_ITEM = re.compile(
    r"(?:[ \t]*(?:(-|\*+|•)|(\.+|[0-9]+\.|[a-zA-Z]\.|[IVXivx]+\)))|<(?:[0-9]+|\.)>)[ \t]+"
)
_NOT_IN_A_NAME = re.compile(r"[^\w-]")
_STYLE = re.compile(r"\[(\w+) *[],%#.]")
_TERM_END = re.compile(r"(:{2,4}|;;)(?:$|[ \t]+)")


class AttributeEntry(Struct, gc=False):
    """The parts of a line such as `:name: value`."""

    name: str  # In lower case, and without the characters that Asciidoctor drops.
    typed_name: Text  # Without any "!".
    text: Text  # The value, as far as it is on this line.
    unsets: bool

    @property
    def is_plain(self) -> bool:
        """Tell whether its name is typed as references and conditions spell it."""
        return self.name == self.typed_name.string.lower()


class Line(Typed):
    """A line without its trailing spaces.

    If it could be a list item, `list_type` is the list's, `marker` is what its siblings share, and
    `rest` is the text after that of an item that is no term.
    """

    place: Span
    kind: int = TEXT
    list_type: str = ""
    marker: str = ""
    rest: Text | None = None
    entry: AttributeEntry | None = None
    attributes: AttributeList | None = None  # Of an attribute line that refers to no attribute.

    @property
    def is_indented(self) -> bool:
        return self.string.startswith((" ", "\t"))

    @property
    def style(self) -> str | None:
        """Return the style that an attribute line has typed out, such as "source"."""
        found = _STYLE.match(self.string)
        return found[1] if found else None

    @property
    def closer(self) -> str:
        """Return the line that ends the block which this delimiter opens."""
        return closer_of(self.string)


class DerivedLine(Line, kw_only=True):
    """A line that is not one stretch of a file. Its `place` is that of the line it came from."""

    text: Text

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        return self.text.pieces(start, end)

    def span(self, start: int = 0, end: int | None = None) -> Span | None:
        return self.text.span(start, end)

    def slice(self, start: int, end: int | None = None) -> Text:  # type: ignore[override]
        return self.text.slice(start, end)


def lines_of(path: str, strings: Iterable[str], offsets: Iterable[int]) -> list[Line]:
    return [
        _classified(Line(string, path, offset, Span(path, offset, offset + len(string))))
        for string, offset in zip(strings, offsets, strict=False)
    ]


def derived(text: Text, origin: Span) -> Line:
    line = DerivedLine(text.string, origin.path, origin.start, origin, text=text)
    return _classified(line)


def _classified(line: Line) -> Line:
    """Fill in all that follows from a new line's string."""
    string = line.string
    if not string:
        line.kind = BLANK
        return line
    may_have_term = "::" in string or ";;" in string
    if string[:2].isalpha() and string[0] not in "IVXivx" and not may_have_term:
        return line  # As most are.
    if item := _ITEM.match(string):
        (line.list_type, line.marker), line.rest = _list_of(item), line.slice(item.end())
        if string[-1] not in "-*":  # Or else it may be a break, such as "* * *".
            return line
    elif may_have_term and (term := find_term(string)):
        line.list_type, line.marker = "dlist", term[1]
    shape = _SHAPE.match(string)
    line.kind = kind = _KIND_OF_GROUP[shape.lastindex or 0] if shape else TEXT
    if kind == ENTRY:
        line.entry = _entry(line)
    elif kind == ATTRIBUTES and "{" not in string:
        line.attributes = parse_attribute_list(line.slice(1, len(string) - 1))
    return line


def _entry(line: Line) -> AttributeEntry:
    string = line.string
    colon = string.index(":", 1)
    before, after = string[1] == "!", string[colon - 1] == "!"
    typed = line.slice(1 + before, colon - after)
    name = _NOT_IN_A_NAME.sub("", typed.string).lower()
    return AttributeEntry(name, typed, trimmed(line.slice(colon + 1)), before or after)


def _list_of(item: re.Match[str]) -> tuple[str, str]:
    if item[1]:
        return "ulist", item[1]
    marker = item[2]
    if not marker:
        return "colist", "<1>"
    if marker[0] == ".":
        return "olist", marker
    if marker[0].isdigit():
        return "olist", "1."
    if marker[-1] == ".":
        return "olist", "a." if marker.islower() else "A."
    return "olist", "i)" if marker[-2].islower() else "I)"


def find_term(string: str, marker: str | None = None) -> re.Match[str] | None:
    """Return the marker that ends a description list's term, and the spaces after it."""
    if "::" not in string and ";;" not in string:
        return None
    if string.startswith("//") and not string.startswith("///"):
        return None
    first = len(string) - len(string.lstrip(" \t"))
    if marker is None:
        return _TERM_END.search(string, first + 1)
    for found in _TERM_END.finditer(string, first + 1):
        if found[1] == marker and (marker == ";;" or string[found.start() - 1] != ":"):
            return found
    return None


def as_line(text: Text, origin: Line) -> Line:
    """Return a line that holds `text`, which was made from `origin`."""
    if type(text) is Typed:
        return lines_of(text.path, [text.string], [text.offset])[0]
    return text if isinstance(text, Line) else derived(text, origin.place)


def made_up(string: str, origin: Line) -> Line:
    """Return a line that no file holds, in the place of `origin`."""
    place = origin.place
    return derived(StandIn(string, place), place)


def trimmed(text: Text) -> Text:
    """Return `text` without the white space at its ends."""
    string = text.string.strip(WHITESPACE + "\n")
    if len(string) == len(text.string):
        return text
    start = text.string.index(string[:1])
    return text.slice(start, start + len(string))


def join(lines: Sequence[Text]) -> Text:
    return lines[0] if len(lines) == 1 else _joined[tuple(lines)]


# Variants then share the text, whose string is hashed once for all that is kept by it.
_joined = Memo[tuple[Text, ...], Text](partial(Joined, separator="\n"))
