"""Blocks of code: highlighted by Pygments as in the site, and wrapped with a mark."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from heapq import nlargest
from itertools import chain, groupby
from typing import Any, NamedTuple

from docutils import nodes
from pygments.styles import get_style_by_name
from pygments.token import Error
from sphinx import addnodes
from sphinx.highlighting import PygmentsBridge

from docweir.build.exports.pdf.document import Place, draw, write
from docweir.build.exports.pdf.syntax import NOTHING, Code, call, join, string
from docweir.build.exports.pdf.text import CODE_ADVANCE, CODE_SCALE, advance
from docweir.sphinxext.adoc import elements

_PADDING = 14  # As template.typ draws a listing.
_MARK_COLUMNS = 2  # Those that a callout takes, and the mark before the rest of a wrapped line.
_SMALLEST = 8.4  # The size of the text whose code is just under seven points.
_STYLE = get_style_by_name("xcode")
_LEXERS = PygmentsBridge()


class _Cell(NamedTuple):
    """A character with its style, or something drawn, such as a callout."""

    text: str
    style: Code | None = None  # A function.
    drawn: Code | None = None

    @property
    def columns(self) -> float:
        return _MARK_COLUMNS if self.drawn else advance(self.text, True) / CODE_ADVANCE


_Line = list[_Cell]


@draw.register
def _(node: nodes.literal_block | nodes.doctest_block, place: Place) -> Code:
    if "verse" in node.parent["classes"]:
        return call("para", _verse(node, place))
    place.document.note_characters(node.astext(), node)
    if node.rawsource != node.astext() and not isinstance(node, nodes.doctest_block):
        lines = _split(_marked_up(node, replace(place, in_code=True)))
    else:
        lines = _highlighted(node, place)
    return _listing(node, lines, place)


@draw.register
def _(node: addnodes.productionlist, place: Place) -> Code:
    place.document.note_characters(node.astext(), node)
    cells = (_Cell(character) for rule in node.children for character in rule.astext())
    return _listing(node, _split(cells), place)


def _verse(node: nodes.Element, place: Place) -> Code:
    parts = []
    for child in node.children:
        if isinstance(child, nodes.Text):
            place.document.note_characters(child, node)
        parts.append(
            string(child.astext()) if isinstance(child, nodes.Text) else write(child, place)
        )
    return join(parts)


def _highlighted(node: nodes.Element, place: Place) -> list[_Line]:
    config = place.document.env.config
    code = node.get("code", node.astext())
    language = "pycon" if isinstance(node, nodes.doctest_block) else node.get("language", "text")
    options = {**config.highlight_options.get(language, {}), "stripnl": False}
    tokens: list[tuple[Any, str]] = list(
        _LEXERS.get_lexer(code, language, options, True, node).get_tokens(code)
    )
    is_whole = "".join(text for _, text in tokens).rstrip("\n") == code.rstrip("\n")
    # As in Sphinx, "default" is Python only if it reads as Python.
    if not is_whole or (language == "default" and any(kind in Error for kind, _ in tokens)):
        tokens = [(Error, code)]
    lines = _split(_Cell(c, _colour(kind)) for kind, text in tokens for c in text)
    by_line: dict[int, list[int | str]] = node.get("marks", {})
    for number, marks in by_line.items():
        lines += [[] for _ in range(number + 1 - len(lines))]
        for mark in marks:
            lines[number] += map(_Cell, mark) if isinstance(mark, str) else [_callout(str(mark))]
    return lines


@cache
def _colour(kind: Any) -> str | None:
    while not _STYLE.styles_token(kind):
        kind = kind.parent
    colour = None if kind in Error else _STYLE.style_for_token(kind)["color"]
    return None if colour in (None, "000000") else f'text.with(fill:rgb("{colour}"))'


def _callout(number: str) -> _Cell:
    return _Cell("", drawn=call("conum", string(number)))


def _marked_up(node: nodes.Node, place: Place, style: str | None = None) -> Iterator[_Cell]:
    """Yield the cells of code with markup, which takes the place of highlighting."""
    for child in node.children:
        if isinstance(child, nodes.Text):
            yield from (_Cell(character, style) for character in child.astext())
        elif isinstance(child, elements.line_break):
            continue  # The line's own end follows.
        elif isinstance(child, nodes.Element) and "conum" in child["classes"]:
            yield _callout(child.astext())
        elif isinstance(child, nodes.footnote_reference | nodes.image | nodes.math | nodes.raw):
            yield _Cell("", drawn=write(child, place))
        else:
            assert isinstance(child, nodes.Element)
            yield from _marked_up(child, place, _style_of(child, place, style))


def _style_of(node: nodes.Element, place: Place, around: str | None) -> str:
    """Return a Typst function that does to any text what this node does to its own."""
    hollow = node.copy()
    hollow["ids"] = []
    hollow += _Argument()
    body = draw(hollow, place)
    return f"(it=>{call(around, body) if around else body})"


class _Argument(nodes.Element):
    pass


@draw.register
def _(node: _Argument, place: Place) -> Code:
    return "it"


def _split(cells: Iterator[_Cell]) -> list[_Line]:
    lines: list[_Line] = [[]]
    for cell in cells:
        if cell.text == "\n":
            lines.append([])
        elif cell.text == "\t":
            lines[-1] += [_Cell(" ")] * (8 - len(lines[-1]) % 8)
        else:
            lines[-1].append(cell)
    return lines[:-1] if len(lines) > 1 and not lines[-1] else lines


def _listing(node: nodes.Element, lines: list[_Line], place: Place) -> Code:
    options: dict[str, Any] = node.get("highlight_args", {})
    first, marked = options.get("linenostart", 1), set(options.get("hl_lines") or ())
    gutter = len(str(first + len(lines))) + 1 if node.get("linenos") else 0
    columns = (place.width - _PADDING) / (place.size * CODE_SCALE * CODE_ADVANCE)
    longest = (
        gutter
        + max(sum(cell.columns for cell in line) for line in nlargest(3, lines, key=len))
        + 0.1
    )
    # Smaller type is easier to read than wrapped lines, above all in a command's tabular output.
    scale = columns / longest if columns < longest <= columns * place.size / _SMALLEST else 1
    columns = columns / scale - gutter
    parts = []
    for index, line in enumerate(lines):
        for order, row in enumerate(_wrapped(line, max(columns, 2 * _MARK_COLUMNS + 1))):
            if gutter:
                number = "" if order else str(first + index)
                parts.append(call("line-number", string(number.rjust(gutter - 1) + " ")))
            text = _row(row)
            parts.append("continued" if order else NOTHING)
            parts += call("highlight", text) if index + 1 in marked else text, '"\\n"'
    return call(
        "listing", join(parts[:-1]), breakable=str(len(parts) > 24).lower(), scale=f"{scale:.3f}"
    )


def _wrapped(line: _Line, columns: float) -> Iterator[_Line]:
    """Cut after a space in the second half of the row, or else between two words."""
    start, used, room = 0, 0.0, columns
    for index, cell in enumerate(line):
        used += cell.columns
        if used > room and index > start:
            places = range(index, (start + index) // 2, -1)
            spaces = (i for i in places if line[i - 1].text == " ")
            # After a hyphen, it would look like the printer's.
            signs = (
                i for i in places if not (line[i - 1].text.isalnum() or line[i - 1].text == "-")
            )
            hyphens = (i for i in places if line[i].text == "-")
            cut = next(chain(spaces, signs, hyphens), index)
            yield line[start:cut]
            start, room = cut, columns - _MARK_COLUMNS
            used = sum(kept.columns for kept in line[cut : index + 1])
    yield line[start:]


def _row(cells: _Line) -> Code:
    parts = []
    for (style, is_drawn), run in groupby(cells, lambda cell: (cell.style, bool(cell.drawn))):
        if is_drawn:
            parts += [cell.drawn or NOTHING for cell in run]
        else:
            text = string("".join(cell.text for cell in run))
            parts.append(call(style, text) if style else text)
    return join(parts)
