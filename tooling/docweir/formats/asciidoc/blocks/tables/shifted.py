"""Tables that lose no cell, but whose rows are not those that were typed."""

from collections.abc import Sequence

from docweir.formats.asciidoc.blocks.tables.cells import RawCell
from docweir.formats.asciidoc.blocks.tables.rows import Grid
from docweir.formats.asciidoc.lines import BLANK, Line
from docweir.model import Problem, new_problem

_Group = tuple[RawCell, int]  # Cells that are typed together: the first, and how many columns.


def shifted_cells(grid: Grid, lines: Sequence[Line], width: int) -> Problem | None:
    """Report a grid that disagrees with rows which are typed as lines, or parted by blank lines."""
    cells = list(dict.fromkeys(cell for row in grid.rows for cell in row))
    if len(cells) < 2 or any(cell.spec.rowspan > 1 for cell in cells):
        return None
    firsts = {row[0] for row in grid.rows}
    by_line = {cell for cell in cells if cell.starts_line}
    by_gap = {cell for cell in by_line if lines[cell.index - 1].kind == BLANK}
    for starts in (by_line, by_gap):
        groups = _groups(cells, starts)
        if problem := _wrong_width(groups, width) or _out_of_step(groups, firsts, width):
            return problem
    return None


def _groups(cells: Sequence[RawCell], starts: set[RawCell]) -> list[_Group]:
    groups = [(cells[0], 0)]
    for cell in cells:
        first, size = (cell, 0) if cell in starts and cell is not cells[0] else groups.pop()
        groups.append((first, size + cell.spec.colspan * cell.spec.repeat))
    return groups


def _wrong_width(groups: Sequence[_Group], width: int) -> Problem | None:
    sizes = {size for _, size in groups[1:]}
    if len(groups) < 3 or len(sizes) > 1:
        return None
    size = sizes.pop()
    if size == 1 or width % size == 0 or (width > 1 and size % width == 0):
        return None
    columns = "one column" if width == 1 else f"{width} columns"
    message = (
        f"Readers see this table in {columns}, although its rows have {size} cells. "
        f'Put [cols="{size}*"] above the table.'
    )
    return new_problem("ShiftedCells", groups[0][0].line.place, message)


def _out_of_step(groups: Sequence[_Group], firsts: set[RawCell], width: int) -> Problem | None:
    """Find a group that starts in the middle of a row, where most groups are whole rows."""
    whole = [index for index, (_, size) in enumerate(groups) if size == width]
    astray = next((index for index in whole if groups[index][0] not in firsts), None)
    if astray is None or 2 * len(whole) < len(groups):
        return None
    cause = next(first for first, _ in reversed(groups[:astray]) if first in firsts)
    message = (
        f"This row does not have the table's {width} cells, so readers see the cells after it in "
        "the wrong columns. Give each row all its cells, and write '\\|' for a bar in a cell."
    )
    return new_problem("ShiftedCells", cause.line.place, message)
