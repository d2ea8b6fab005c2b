"""Tables."""

import re

from docutils import nodes

from docweir.formats.asciidoc.tree import Cell, Table
from docweir.sphinxext.adoc import code
from docweir.sphinxext.adoc.converter import Converter

_STYLES: dict[str | None, type[nodes.TextElement]] = {
    "emphasis": nodes.emphasis,
    "strong": nodes.strong,
    "monospaced": nodes.literal,
}


def convert(converter: Converter, table: Table) -> nodes.Element:
    width = len(table.columns)
    group = nodes.tgroup(cols=width)
    columns = [nodes.colspec(colwidth=max(round(spec.width or 20), 1)) for spec in table.columns]
    group += columns
    if table.head:
        group += nodes.thead("", *_rows(converter, table.head, width, is_head=True))
    rows = _rows(converter, table.body + table.foot, width)
    for row in rows[len(table.body) :]:
        row["classes"].append("footer")
    group += nodes.tbody("", *rows)
    # docutils has no single header cells, and finds a header column only in full rows.
    if rows and all(len(cells) == width for cells in table.body + table.foot):
        for index, column in enumerate(columns):
            if all(cells[index].style == "header" for cells in table.body + table.foot):
                column["stub"] = 1
    node = nodes.table("", group, classes=_classes(table))
    if percent := re.fullmatch("([1-9][0-9]?)%?", table.attributes.get("width", "")):
        node["width"] = f"{percent[1]}%"
    if (side := table.attributes.get("float", table.attributes.get("align"))) in ("left", "right"):
        node["align"] = side
    return node


def _classes(table: Table) -> list[str]:
    is_sized = all(spec.width for spec in table.columns)
    classes = ["tableblock", "colwidths-given" if is_sized else "colwidths-auto"]
    if "autowidth" in table.options:
        classes.append("autowidth")
    attributes = table.attributes
    return classes + [
        f"{k}-{attributes[k]}" for k in ("frame", "grid", "stripes") if k in attributes
    ]


def _rows(
    converter: Converter, rows: list[list[Cell]], width: int, is_head: bool = False
) -> list[nodes.row]:
    """Convert rows to the whole grid that docutils needs. In AsciiDoc, a span may overhang."""
    converted = []
    last = nodes.entry()
    free_from = [0] * width  # For each column, the first row that no cell above reaches into.
    for index, cells in enumerate(rows):
        row = nodes.row()
        free = [place for place in reversed(range(width)) if free_from[place] <= index]
        for order, cell in enumerate(cells):
            entry = _entry(converter, cell, is_head)
            if not free:
                last += entry.children
                continue
            places = [free.pop()]
            later = len(cells) - order - 1
            while len(places) < cell.colspan and len(free) > later and free[-1] == places[-1] + 1:
                places.append(free.pop())
            height = max(min(cell.rowspan, len(rows) - index), 1)
            for place in places:
                free_from[place] = index + height
            spans = {"morecols": len(places) - 1, "morerows": height - 1}
            entry.attributes.update(span for span in spans.items() if span[1])
            row += entry
            last = entry
        row += [nodes.entry() for _ in free]
        converted.append(row)
    return converted


def _entry(converter: Converter, cell: Cell, is_head: bool) -> nodes.entry:
    entry = nodes.entry()
    if cell.blocks:  # It is a document of its own, and ends with its own footnotes.
        earlier = converter.footnotes.waiting
        entry += converter.blocks(cell.blocks)
        entry += converter.footnotes.take(earlier)
    style = None if is_head else cell.style
    for paragraph in cell.paragraphs:
        if style == "literal":
            content = converter.inline(paragraph, code.trimmed(paragraph.nodes()))
            entry += nodes.literal_block("", "", *content)
        elif content := converter.inline(paragraph):
            content = [_STYLES[style]("", "", *content)] if style in _STYLES else content
            entry += nodes.paragraph("", "", *content)
    if style == "header":
        entry["classes"].append("header")
    if cell.halign != "left":
        entry["classes"].append(f"text-{cell.halign}")
    if cell.valign != "top":
        entry["classes"].append(f"valign-{cell.valign}")
    return converter.page.place(entry, cell.span)
