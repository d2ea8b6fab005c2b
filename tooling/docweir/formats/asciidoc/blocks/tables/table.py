"""Tables: their columns, header and footer, and what each cell holds."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from docweir import limits
from docweir.formats.asciidoc.blocks.metadata import apply_metadata, assign_caption
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.blocks.tables import cells as formats
from docweir.formats.asciidoc.blocks.tables.cell_content import fill_cell
from docweir.formats.asciidoc.blocks.tables.cells import ALIGNMENT, STYLES, RawCell, alignments
from docweir.formats.asciidoc.blocks.tables.rows import Grid, faulty_cell, first_row_width, lay_out
from docweir.formats.asciidoc.blocks.tables.shifted import shifted_cells
from docweir.formats.asciidoc.lines import BLANK, COMMENT, Line
from docweir.formats.asciidoc.numerals import integer
from docweir.formats.asciidoc.tree import Cell, Column, Table
from docweir.model import RuleName

_FORMATS = {
    "psv": (formats.prefixed_cells, "|"),
    "csv": (formats.quoted_cells, ","),
    "tsv": (formats.quoted_cells, "\t"),
    "dsv": (formats.delimited_cells, ":"),
}
_COLUMN = rf"(?:([0-9]+)\*)?{ALIGNMENT}([0-9]+%?|~)?([a-z])?"


def make_table(
    parser: Parser, opener: Line, lines: Sequence[Line], meta: Metadata, *, is_whole: bool
) -> Table:
    table = apply_metadata(parser, Table(context="table", span=opener.place), meta)
    lines = _without_comments(parser, lines)
    cells, separator = _cut(parser, opener, lines, meta)
    typed = (meta.get("cols") or "").replace(" ", "")
    table.columns = list(islice(_columns(typed), limits.TABLE_CELLS + 1))
    table.columns = table.columns or [Column(width=1) for _ in range(first_row_width(cells))]
    _share_width(table.columns, is_automatic="autowidth" in meta.options)
    grid = lay_out(cells, len(table.columns))
    _count_cells(parser, opener, cells, len(table.columns), len(grid.rows))
    if grid.lost and is_whole:
        _report_lost(parser, grid, lines, len(table.columns))
    elif is_whole and parser.mode.recover and separator in "|!":
        parser.reading.problems += filter(None, [shifted_cells(grid, lines, len(table.columns))])
    has_header = "header" in meta.options or (
        "noheader" not in meta.options and _implies_header(lines, cells)
    )
    outer = parser.reserved
    parser.reserved += separator + ('"' if separator in ",\t" else "")
    with parser.inside(opener, "table"):
        parser.lead = None
        rows = [
            [
                _cell(parser, raw, column, is_header=has_header and number == 0)
                for raw, column in zip(row, table.columns, strict=False)
            ]
            for number, row in enumerate(grid.rows)
        ]
        if parser.mode.recover:  # They are to be repaired, and their anchors and text count.
            for raw in (raw for row in grid.lost for raw in row):
                _cell(parser, raw, Column(width=1), is_header=False)
    parser.reserved = outer
    table.head, table.body = (rows[:1], rows[1:]) if has_header else ([], rows)
    if "footer" in meta.options and table.body:
        table.foot = [table.body.pop()]
    assign_caption(parser, table, "table", meta)
    return table


def _without_comments(parser: Parser, lines: Sequence[Line]) -> list[Line]:
    for index, line in enumerate(lines):
        if line.kind == COMMENT:
            parser.pass_comment(line)
            if parser.comments.waiting:
                parser.comments.settle(parser.comments.take(), _row_after(lines, index))
    return [line for line in lines if line.kind != COMMENT]


def _row_after(lines: Sequence[Line], comment: int) -> Sequence[Line]:
    ends = (i for i in range(comment + 1, len(lines)) if lines[i].kind in (BLANK, COMMENT))
    return lines[comment : next(ends, None)]


def _cut(
    parser: Parser, opener: Line, lines: Sequence[Line], meta: Metadata
) -> tuple[list[RawCell], str]:
    name = meta.get("format") or {",": "csv", ":": "dsv"}.get(opener.string[0], "psv")
    if name not in _FORMATS:
        message = f"The table is read as 'psv', not as '{name}'. Use 'psv', 'csv', 'tsv' or 'dsv'."
        parser.unsupported(opener.place, message)
    cut, separator = _FORMATS.get(name, _FORMATS["psv"])
    if separator == "|" and "table" in parser.within:
        separator = "!"
    separator = (meta.get("separator") or separator).replace("\\t", "\t")
    cells = list(islice(cut(lines, separator), limits.TABLE_CELLS + 1))
    if sum(cell.spec.repeat * cell.spec.colspan for cell in cells) > limits.TABLE_CELLS:
        raise parser.over_limit(opener, "cells in one table", limits.TABLE_CELLS)
    return cells, separator


def _count_cells(
    parser: Parser, opener: Line, cells: Sequence[RawCell], width: int, height: int
) -> None:
    """Count what spans, repeats and `cols` add, which make a large table of a few characters."""
    if width * max(height, 1) > limits.TABLE_CELLS:
        raise parser.over_limit(opener, "cells in one table", limits.TABLE_CELLS)
    parser.count_repeats(max(width * max(height, 1) - len(cells), 0))
    for cell in cells:
        if cell.spec.repeat > 1:
            parser.count_repeats((cell.spec.repeat - 1) * (len(cell.parts) // 2))
            parser.count_characters((cell.spec.repeat - 1) * len(cell.text().string))


def _columns(typed: str) -> Iterator[Column]:
    """Yield the columns that `cols` gives, with widths that are still proportions."""
    if typed == str(integer(typed)):
        typed += "*"
    for part in typed.split("," if "," in typed else ";") if typed else ():
        if match := re.fullmatch(_COLUMN, part):
            halign, valign = alignments(match[2])
            for _ in range(integer(match[1] or "1")):
                yield Column(
                    width=None if match[3] == "~" else integer(match[3] or "1"),
                    halign=halign or "left",
                    valign=valign or "top",
                    style=STYLES.get(match[4]),
                )


def _share_width(columns: Sequence[Column], *, is_automatic: bool) -> None:
    total = sum(column.width or 0 for column in columns)
    if any(column.width is None for column in columns):
        total = max(total, 100)
    for column in columns:
        if is_automatic or column.width is None:
            column.width = None
        else:
            column.width = round(100 * column.width / total if total else 100 / len(columns), 4)


def _implies_header(lines: Sequence[Line], cells: Sequence[RawCell]) -> bool:
    """Tell whether the first line has whole cells, and a blank line after it."""
    if len(lines) < 2 or lines[0].kind == BLANK or lines[1].kind != BLANK:
        return False
    following = next((i for i in range(2, len(lines)) if lines[i].kind != BLANK), None)
    return following is None or any(c.index == following and c.starts_line for c in cells)


def _cell(parser: Parser, raw: RawCell, column: Column, *, is_header: bool) -> Cell:
    spec = raw.spec
    style = None if is_header else spec.style or column.style
    cell = Cell(context="table_cell", span=raw.line.place, style=None if style == "none" else style)
    cell.colspan, cell.rowspan = spec.colspan, spec.rowspan
    cell.halign, cell.valign = spec.halign or column.halign, spec.valign or column.valign
    fill_cell(parser, cell, raw, is_header=is_header)
    return cell


def _report_lost(parser: Parser, grid: Grid, lines: Sequence[Line], width: int) -> None:
    count = sum(map(len, grid.lost))
    lost = "1 cell" if count == 1 else f"{count} cells"
    message = (
        f"This row does not fit the table's {width} columns, so readers lose {lost} and may see "
        "others in the wrong column. Give each row all its cells, in every variant."
    )
    parser.report(RuleName.INCOMPLETE_ROW, faulty_cell(grid, lines).line.place, message)
