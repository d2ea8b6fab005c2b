"""The names in an rST file, in all its branches. The parser confirms those that it reads."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import structs

from docweir.formats.rst_myst.spelling import ROLE_TARGET, Spelling, tags_in
from docweir.model import Change
from docweir.model.names import Name, NameKind, blanked, find_names
from docweir.source import SourceFile, Span

_BODY = r"(?:\n(?: *\n)*\1 +\S.*)*"  # The lines that are indented more than group 1.
_COMMENT = re.compile(
    rf"^( *)(?P<blank>\.\. +(?![_|\[]|\S+ ?::(?:\s|$))\S.*{_BODY}|\.\. *(?=\n\1 +\S){_BODY})",
    re.MULTILINE,
)
_SUBSTITUTION = re.compile(r"^ *\.\. +\|([\w-]+)\| ", re.MULTILINE)
_REFERENCE = re.compile(r"(?<!\\)(?<!\.\. )\|(\w[\w-]*)(?=\|)")
_EXPRESSION = re.compile(r"\.\. +only ?:: +(.+)")
# A label ends at the first colon that a space follows. In a table, the cell may end after it.
_LABEL = re.compile(
    r"\.\. +_(?:`([^`\n]+)`|([^:\n_`](?:[^:\n]|:(?=\S))*)):(?= *$| +\|)|^ +:name: +(\S.*?) *$",
    re.MULTILINE,
)
_DIRECTIVE = re.compile(r"\.\. +([\w:.+-]+?) ?::")
_REF = re.compile(rf":(?:ref|numref):{ROLE_TARGET}")
# The links `text <name_>`_, `a name`_ and name_. The last two also stand in targets.
_NAMED_LINK = re.compile(
    r"<([^`<>]{1,200})_>`_"
    r"|(?<![^\s(\[{<'\"|/-])(?:`([^`<>\s][^`<>]{0,200})`|([^\W_](?:[-.+:_]?[^\W_]){0,200}+))_(?![\w`>])"
)
_IN_TARGET = re.compile(r" *(?:\.\. +_.*:|__|:target:) +`?")
_DOC = re.compile(rf":doc:{ROLE_TARGET}")
_FILE = re.compile(
    r"\.\. +(?:\|[^|\n]+\| +)?(?:include|literalinclude|image|figure) ?:: +(\S.*?) *$"
    rf"|^ +:(?:file|diff): +(\S.*?) *$|:download:{ROLE_TARGET}",
    re.MULTILINE,
)
_TOCTREE = re.compile(rf"^( *)\.\. +toctree ?::({_BODY})", re.MULTILINE)
_ENTRY = re.compile(r"^ +(?:[^\n<]*<([^<>\n]+)>|([^\s:][^\n]*?)) *$", re.MULTILINE)
_ADORNMENT = re.compile(r"([^\w\s])\1+")
_TABLE_BORDER = re.compile(r"^ *(?:\+[-=+]+\+|=+(?: +=+)+) *$", re.MULTILINE)

_BEING_TYPED: dict[NameKind, re.Pattern[str]] = {
    "condition": re.compile(r"\.\. +only:: +(?:.*[\s(])?([\w-]*)$"),
    "id": re.compile(r":(?:ref|numref):`(?:[^`<]*<)?([^`<>]*)$"),
    "file": re.compile(
        r"(?::(?:doc|download):`(?:[^`<]*<)?|\.\. +(?:include|literalinclude|image|figure):: +)"
        r"([^\s`<>]*)$"
    ),
    "attribute": re.compile(r"(?<![\w|])\|([\w-]*)$"),
}


def names_in(file: SourceFile, text: str) -> Iterator[Name]:
    """Yield the names that rST spells in `text`, which has the file's offsets."""
    text = blanked(text, _COMMENT)
    yield from find_names(file, text, _SUBSTITUTION, "attribute", "definition")
    yield from find_names(file, text, _REFERENCE, "attribute")
    yield from find_names(file, text, _LABEL, "id", "definition")
    yield from find_names(file, text, _REF, "id")
    links = find_names(file, text, _NAMED_LINK, "id")
    yield from (structs.replace(name, is_local=True) for name in links)
    yield from find_names(file, text, _DOC, "file", from_page=True)
    yield from find_names(file, text, _FILE, "file", from_page=True)
    yield from tags_in(file, text, _EXPRESSION)
    for toctree in _TOCTREE.finditer(text):
        yield from find_names(file, text, _ENTRY, "file", from_page=True, within=toctree.span(2))


def relinked(file: SourceFile, link: Span, label: str) -> Change:
    """Return the change that makes a named link lead to another label, with the text it has."""
    text, line = file.text, file.line_span(file.position(link.start)[0] - 1)
    if text.endswith("<", 0, link.start) or _IN_TARGET.fullmatch(text, line.start, link.start):
        return Change(link, label)
    ticks = text[link.end] == "`"
    whole = Span(file.path, link.start - ticks, link.end + ticks + 1)
    return Change(whole, f"`{text[link.start : link.end]} <{label}_>`__")


def realign(file: SourceFile, changes: Sequence[Change]) -> Iterator[Change]:
    """Yield the changes that keep titles underlined and table columns in line after `changes`."""
    by_line, by_padding = Counter[int](), Counter[Span]()
    borders = list(_TABLE_BORDER.finditer(file.text))
    for span, text in ((change.span, change.text) for change in changes):
        growth, line = len(text) - (span.end - span.start), file.position(span.start)[0] - 1
        if padding := _cell_padding(file, borders, span, line):
            by_padding[padding] += growth
        else:
            by_line[line] += growth
    for span, growth in by_padding.items():
        if growth and growth < span.end - span.start:
            yield Change(span, " " * (span.end - span.start - growth))
    for line, growth in by_line.items():
        under = "".join(file.lines[line + 1 : line + 2]).rstrip()
        if growth and _ADORNMENT.fullmatch(under) and len(under) >= len(file.lines[line].rstrip()):
            has_overline = line > 0 and file.lines[line - 1].rstrip() == under
            for index in (line - 1, line + 1) if has_overline else (line + 1,):
                yield Change(file.line_span(index), under[0] * (len(under) + growth))


def _cell_padding(
    file: SourceFile, borders: Sequence[re.Match[str]], span: Span, line: int
) -> Span | None:
    """Return the spaces between this text and the next column, if it is in a drawn table."""
    above = bisect_right(borders, span.start, key=re.Match.end)
    if not 0 < above < len(borders):
        return None
    border = borders[above - 1]
    start, text = file.line_starts[line], file.lines[line]
    is_grid = "+" in border[0]
    edges = (m.start() for m in re.finditer(r"\+" if is_grid else "(?<= )=", border[0]))
    edge = next((column for column in edges if start + column >= span.end), len(text))
    if edge >= len(text) or (text[edge] != "|" if is_grid else text[edge - 1] != " "):
        return None
    return Span(file.path, start + len(text[:edge].rstrip()), start + edge)


SPELLING = Spelling(lambda file: names_in(file, file.text), _COMMENT, _DIRECTIVE, _BEING_TYPED)
