"""The tables that directives make from lists and from CSV."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from docutils.parsers.rst import directives as convert

from docweir import limits
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.state import PageState
from docweir.formats.rst_myst.texts import without
from docweir.model import RuleName
from docweir.source import Text

_LOST = "so readers lose the whole table"


def from_lists(
    page: PageState, block: tree.Directive, content: list[tree.Block]
) -> list[tree.Block]:
    """Turn a `list-table` into a table. What is not two levels of bullets is reported and kept."""
    faults = [child for child in content if type(child) is tree.Fault]
    rows = _bullets(content)
    cells = [_bullets(row.children) for row in rows or ()]
    if not rows or None in cells:
        at = rows[cells.index(None)].at if rows else block.at
        if not (faults or any(_has_fault(row) for row in rows or ())):
            message = f"This is not a list of rows ('* ') of cells ('- '), {_LOST}. Align them."
            page.report("MalformedTable", at, message)
        return content
    widths = [len(row or ()) for row in cells]
    page.check_limit(sum(widths), "cells in one table", limits.TABLE_CELLS)
    usual = Counter(widths).most_common(1)[0][0]
    for row, width in zip(rows, widths, strict=True):
        if width != usual and not _has_fault(row):
            message = (
                f"This row has {width} {'cell' if width == 1 else 'cells'} where the table has "
                f"{usual} columns, {_LOST}. Give every row as many; a cell may be empty."
            )
            page.report(RuleName.INCOMPLETE_ROW, row.at, message)
    head = _check_shape(page, block, len(rows), usual)
    table: list[tree.Block] = []
    for number, (row, items) in enumerate(zip(rows, cells, strict=True)):
        table += [child for child in row.children if type(child) is not tree.Group]
        table += [
            tree.Cell(item.children, number < head, row=number, column=column)
            for column, item in enumerate(items or ())
        ]
    return [*(child for child in content if type(child) is not tree.Group), tree.Table(table)]


def _has_fault(row: tree.Item) -> bool:
    return any(type(child) is tree.Fault for child in row.children)


def _bullets(blocks: list[tree.Block]) -> list[tree.Item] | None:
    """Return the items, if `blocks` holds only bullets. An `only` may have split their list."""
    items: list[tree.Item] = []
    for block in blocks:
        if type(block) is tree.Group and block.kind == "bullets":
            items += [item for item in block.children if isinstance(item, tree.Item)]
        elif type(block) not in (tree.Fault, tree.RuleComment, tree.Attributes, tree.Block):
            return None
    return items


def csv_cells(block: tree.Directive) -> Iterator[Text]:
    """Yield the cells that are typed in a `csv-table`, as far as they can be read."""
    dialect = _Dialect(block)
    for data in (block.options["header"].value if block.option("header") else None, block.body):
        for row in dialect.rows(data) if data else ():
            yield from row


def from_csv(
    page: PageState, block: tree.Directive, data: Text, cell: Callable[[Text], list[tree.Block]]
) -> list[tree.Block]:
    """Turn a `csv-table` into a table. `cell` parses one of its cells."""
    dialect = _Dialect(block)
    header = list(dialect.rows(block.options["header"].value)) if block.option("header") else []
    if dialect.unread:
        _report_header(page, block, dialect)
        dialect.unread = None
    rows = list(dialect.rows(data))
    head, columns = len(header), max(map(len, header + rows), default=0)
    page.check_limit(sum(map(len, header + rows)), "cells in one table", limits.TABLE_CELLS)
    if dialect.unread:
        message = (
            f"This cell's closing quote is missing or not followed by '{dialect.delimiter}', "
            f"{_LOST}. Write a quote inside a cell twice."
        )
        page.report("MalformedTable", dialect.unread, message)
    else:
        head += _check_shape(page, block, len(rows), columns)
    if header and len(header[0]) == 1 and header[0][0].string.count(",") == columns - 1 > 0:
        _report_header(page, block, dialect, "so readers get it all in the first column")
    cells: list[tree.Block] = [
        tree.Cell(cell(text), number < head, number, column)
        for number, row in enumerate(header + rows)
        for column, text in enumerate(row)
    ]
    return [tree.Table(cells)]


def _report_header(
    page: PageState, block: tree.Directive, dialect: "_Dialect", effect: str = _LOST
) -> None:
    at, header = block.options["header"]
    delimiter = block.option("delim")
    if dialect.delimiter != "," and "," in header.string:
        message = (
            f"The header has commas between its cells where ':delim:' is '{delimiter}', {effect}. "
            "The header takes the table's own delimiter."
        )
        corrected = re.sub(r'("[^"]*")|,', lambda m: m[1] or dialect.delimiter, header.string)
        fix = () if dialect.delimiter.isspace() else tree.change(header, corrected)
        page.report("MalformedTable", at, message, *fix)
    elif dialect.unread:
        message = f"A quote in the header is not closed or not followed by '{dialect.delimiter}'"
        page.report("MalformedTable", at, f"{message}, {_LOST}. Write a quote inside a cell twice.")


def _check_shape(page: PageState, block: tree.Directive, rows: int, columns: int) -> int:
    """Report the options that do not fit the table, and return how many rows are headers."""
    head = block.number("header-rows") or 0
    if (block.number("stub-columns") or 0) >= max(columns, 1):
        message = f"No column is left after the stubs, {_LOST}. Add one, or lower the number."
        page.report("MalformedTable", block.options["stub-columns"].at, message)
    if head >= max(rows, 1):
        message = f"No row is left after the header rows, {_LOST}. Add one, or lower the number."
        page.report("MalformedTable", block.options["header-rows"].at, message)
    widths = re.findall(r"\d+", block.option("widths") or "")
    if widths and len(widths) != columns:
        message = f"There are {len(widths)} widths for {columns} columns, {_LOST}. Make them agree."
        page.report("MalformedTable", block.options["widths"].at, message)
    return head


class _Dialect:
    """CSV as docutils has Python read it. The `csv` module gives no offsets."""

    def __init__(self, block: tree.Directive) -> None:
        self.unread: Text | None = None  # From the first cell that cannot be read.
        self.delimiter = self._character(block, "delim") or ","
        self.quote = self._character(block, "quote") or '"'
        escape = self._character(block, "escape")
        d, q, e = map(re.escape, (self.delimiter, self.quote, escape or self.quote))
        self._escaped = re.compile(f"{e}(?=.)." if escape else f"{q}{q}", re.DOTALL)
        spaces = "" if "keepspace" in block.options else " *+"
        quoted = rf"(?:[^{q}{e}]++|{self._escaped.pattern})*+"
        bare = rf"(?:[^{d}{e}\n]++|{e}.)*+" if escape else rf"[^{d}\n]*+"
        self._cell = re.compile(
            rf"{spaces}(?:{q}({quoted}){q}|(?!{q})({bare}))({d}|\n|\Z)", re.DOTALL
        )
        self._unescapes_bare = bool(escape)

    @staticmethod
    def _character(block: tree.Directive, name: str) -> str | None:
        with suppress(ValueError, OverflowError):
            if value := block.option(name):
                return convert.single_char_or_whitespace_or_unicode(value)
        return None

    def rows(self, data: Text) -> Iterator[list[Text]]:
        string, position, count = data.string.rstrip("\n"), 0, 0
        row: list[Text] = []
        while (position < len(string) or row) and count <= limits.TABLE_CELLS:
            cell = self._cell.match(string, position)
            if cell is None:
                self.unread = data.slice(position).strip()
                return
            count += 1
            is_quoted = cell[1] is not None
            text = data.slice(*cell.span(1 if is_quoted else 2))
            row.append(without(text, self._escaped) if is_quoted or self._unescapes_bare else text)
            position = cell.end()
            if cell[3] != self.delimiter or count > limits.TABLE_CELLS:
                yield row
                row = []
