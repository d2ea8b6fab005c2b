"""Tables, with columns as wide as a browser would make them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from docutils import nodes

from docweir.build.exports.pdf.document import Place, anchors, draw, write
from docweir.build.exports.pdf.syntax import NOTHING, Code, array, call, join, points
from docweir.build.exports.pdf.text import width_of

_SIZES = (9.5, 8.5, 7.5)  # A table takes the first at which its words fit.
_INSET = 10  # On both sides of a cell together, as in template.typ.
_LONGEST_WHOLE_WORD = 16  # In ems. A column is not widened for more.
_TALLEST_HEADER = 20  # In lines.
_ALIGNMENTS = {
    "text-center": "center",
    "text-right": "right",
    "valign-middle": "horizon",
    "valign-bottom": "bottom",
}


class _Cell(NamedTuple):
    entry: nodes.entry
    row: int
    columns: range
    rows: int
    in_head: bool


@draw.register
def _(node: nodes.tgroup, place: Place) -> Code:
    specs = [child for child in node if isinstance(child, nodes.colspec)]
    cells = list(_grid(node))
    if not cells:
        return NOTHING
    count = max(cell.columns.stop for cell in cells)
    size, widths = _widths(node.parent, specs, cells, count, place)
    stubs = {index for index, spec in enumerate(specs) if spec.get("stub")}
    head, body = list[Code](), list[Code]()
    repeats = True
    for cell in cells:
        room = sum(widths[column] for column in cell.columns) - _INSET
        # Typst never cuts a header, and would let a long one run off the page.
        repeats &= not cell.in_head or _lines(cell.entry, room / size) + cell.row < _TALLEST_HEADER
        inside = replace(place, width=max(room, size), size=size)
        (head if cell.in_head else body).append(_cell(cell, inside, cell.columns[0] in stubs))
    lines = {"frame-none", "grid-none"} <= set(node.parent["classes"])
    return call(
        "data-table",
        points(size),
        *([call("table.header", *head)] if head and repeats else head),
        *body,
        columns=array(map(points, widths)),
        stroke="none" if lines or "horizontal" in node.parent["classes"] else None,
    )


def _lines(entry: nodes.entry, ems: float) -> float:
    text = entry.astext()
    return width_of(text, 1, False) / max(ems, 1) + text.count("\n")


def _grid(group: nodes.tgroup) -> Iterator[_Cell]:
    top = 0
    for part in group.children:
        rows = [row for row in part.children if isinstance(row, nodes.row)]
        free_from: dict[int, int] = {}  # By column, the first row that no cell reaches into.
        for index, row in enumerate(rows):
            column = 0
            for entry in row.children:
                assert isinstance(entry, nodes.entry)
                while free_from.get(column, 0) > index:
                    column += 1
                columns = range(column, column + 1 + entry.get("morecols", 0))
                height = min(1 + entry.get("morerows", 0), len(rows) - index)
                free_from.update(dict.fromkeys(columns, index + height))
                yield _Cell(entry, top + index, columns, height, isinstance(part, nodes.thead))
        top += len(rows)


def _cell(cell: _Cell, place: Place, is_stub: bool) -> Code:
    entry = cell.entry
    classes = (*entry["classes"], *entry.parent["classes"])
    is_header = cell.in_head or is_stub or "header" in classes or "footer" in classes
    body = [anchors(entry.parent, place), anchors(entry, place)]
    text = join((*body, *(write(child, place) for child in entry.children)))
    return call(
        "table.cell",
        call("strong", text) if is_header else text,
        x=str(cell.columns[0]),
        y=str(cell.row),
        colspan=str(len(cell.columns)) if len(cell.columns) > 1 else None,
        rowspan=str(cell.rows) if cell.rows > 1 else None,
        align="+".join({_ALIGNMENTS[c]: 0 for c in entry["classes"] if c in _ALIGNMENTS}) or None,
        fill="tint" if is_header else None,
        # Typst would keep the rows of a span on one page, however long they are.
        breakable="true" if cell.rows > 1 else None,
    )


def _widths(
    table: nodes.Element, specs: list[nodes.colspec], cells: list[_Cell], count: int, place: Place
) -> tuple[float, list[float]]:
    """Return the size of the text, and the width of each column."""
    least, most = [1.0] * count, [1.0] * count  # In ems.
    for cell in cells:
        word, line = _extent(cell.entry)
        for column in cell.columns:
            least[column] = max(least[column], min(word, _LONGEST_WHOLE_WORD) / len(cell.columns))
            most[column] = max(most[column], least[column], min(line, 60) / len(cell.columns))
    room = max(place.width - count * _INSET, count)
    size = min(next((s for s in _SIZES if sum(least) * s <= room), _SIZES[-1]), place.size)
    least, most = [w * size for w in least], [w * size for w in most]
    shares = [float(spec.get("colwidth") or 1) for spec in specs]
    if "colwidths-given" in table["classes"] and len(set(shares)) > 1 and len(shares) == count:
        most = [max(low, room * s / sum(shares)) for low, s in zip(least, shares, strict=True)]
    if sum(least) >= room:
        widths = [width * room / sum(least) for width in least]
    elif sum(most) <= room:
        widths = most if "autowidth" in table["classes"] else [w * room / sum(most) for w in most]
    else:
        part = (room - sum(least)) / (sum(most) - sum(least))
        widths = [low + (high - low) * part for low, high in zip(least, most, strict=True)]
    return size, [width + _INSET for width in widths]


def _extent(node: nodes.Node, in_code: bool = False) -> tuple[float, float]:
    """Measure, in ems, the longest word and the longest line if nothing were wrapped."""
    if isinstance(node, nodes.Text):
        lines = node.splitlines() if in_code else [node]
        longest = max(node.split(), key=len, default="")
        # Chinese and Japanese have no spaces, and wrap anywhere.
        word = width_of(longest, 1, in_code) if max(longest, default="") < "\u2e80" else 2
        return word, width_of(max(lines, key=len, default="")[:150], 1, in_code)
    if isinstance(node, nodes.image):
        return (2, 2) if isinstance(node.parent, nodes.TextElement) else (8, 24)
    in_code = in_code or isinstance(node, nodes.literal | nodes.literal_block)
    extents = [_extent(child, in_code) for child in node.children]
    words, lengths = zip(*extents, strict=True) if extents else ((0.0,), (0.0,))
    if isinstance(node, nodes.row):
        return sum(words) + 1.1 * len(words), sum(lengths) + 1.1 * len(words)
    is_indented = isinstance(node, nodes.list_item | nodes.literal_block | nodes.Admonition)
    indent = 2.5 if is_indented else 0
    line = sum(lengths) if isinstance(node, nodes.TextElement) else max(lengths)
    return max(words) + indent, line + indent
