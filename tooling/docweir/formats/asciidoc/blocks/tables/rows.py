"""Laying a table's cells out in rows, and finding the row that is at fault when some are lost."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from docweir.formats.asciidoc.blocks.tables.cells import RawCell
from docweir.formats.asciidoc.lines import BLANK, Line


class Grid(Struct):
    rows: list[list[RawCell]] = []
    lost: list[list[RawCell]] = []  # Rows that are too short or too long.


def first_row_width(cells: Sequence[RawCell]) -> int:
    """Count the columns of a table without `cols`, up to the next cell that starts a line."""
    width = 0
    for position, cell in enumerate(cells):
        if position and cell.starts_line:
            break
        width += cell.spec.colspan * cell.spec.repeat
    return width


def lay_out(cells: Sequence[RawCell], width: int) -> Grid:
    grid = Grid()
    row: list[RawCell] = []
    number = 0  # Of this row.
    filled = 0  # How many of its columns are.
    from_above = 0  # How many columns are filled by cells of earlier rows.
    ending: Counter[int] = Counter()  # How many of those columns are free again in each row.
    for cell in cells:
        spec = cell.spec
        for _ in range(spec.repeat):
            row.append(cell)
            filled += spec.colspan
            if spec.rowspan > 1:
                from_above += spec.colspan
                ending[number + spec.rowspan] += spec.colspan
            if filled >= width:
                (grid.rows if filled == width else grid.lost).append(row)
                number += 1
                from_above -= ending.pop(number, 0)
                row, filled = [], from_above
    if row:
        grid.lost.append(row)
    return grid


def faulty_cell(grid: Grid, lines: Sequence[Line]) -> RawCell:
    """Return the first cell of the last row that starts where the writer started one.

    Once a cell is missing, every later row is out of step, and only the last is lost.
    """
    lost = grid.lost[0][0]
    firsts = [*(row[0] for row in grid.rows if row[0].index <= lost.index), lost]

    def follows_blank(cell: RawCell) -> bool:
        return cell.starts_line and (cell.index == 0 or lines[cell.index - 1].kind == BLANK)

    after_blank = [cell for cell in firsts if follows_blank(cell)]
    is_spaced = len(after_blank) > 1 and not _rows_are_lines(grid, firsts, after_blank[-1])
    starts = after_blank if is_spaced else [cell for cell in firsts if cell.starts_line]
    return starts[-1] if starts else lost


def _rows_are_lines(grid: Grid, firsts: Sequence[RawCell], start: RawCell) -> bool:
    """Tell whether whole rows follow `start` line by line, as under a header and one blank line."""
    position = firsts.index(start)
    row = grid.rows[position] if position < len(grid.rows) else ()
    return len(row) > 1 and not any(cell.starts_line for cell in row[1:])
