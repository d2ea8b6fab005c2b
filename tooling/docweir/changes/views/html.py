"""One self-contained page, with both versions side by side. It runs no script."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import TextIO

from docweir.changes.blocks import Block
from docweir.changes.compare import Parts, Row, differing_words
from docweir.changes.difference import Comparison, Difference, PageChange
from docweir.changes.views import wording
from docweir.report.escape import visible
from docweir.report.summary import counted

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_MOST_OPEN_PAGES = 10  # With more, only as many of those with losses start open.


def write(difference: Difference, out: TextIO, details: bool) -> None:
    # Character references make the page right whatever the encoding of the stream.
    page = "\n".join(_document(difference, details)) + "\n"
    out.write(page.encode("ascii", "xmlcharrefreplace").decode())


def _text(text: str) -> str:
    """Escaped for HTML, and also for a CI log that the page may be printed in."""
    lines = "\n".join(visible(line.expandtabs(4)) for line in text.split("\n"))
    return escape(lines).replace("[", "&#91;").replace("::", "&#58;:")


def _document(difference: Difference, details: bool) -> Iterator[str]:
    style = files(__package__).joinpath("diff.css").read_text(encoding="utf-8")
    title = _text(difference.title)
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<h1>{title}</h1>"
    yield '<nav aria-label="Summary"><ul>'
    for index, comparison in enumerate(difference.comparisons):
        name = _text(comparison.name)
        link = f'<a href="#v{index}">{name}</a>' if comparison.pages else f"<b>{name}</b>"
        yield f"<li>{link}: {wording.comparison_summary(comparison)}</li>"
    yield "</ul></nav>"
    yield from (f'<p class="note">{_text(note)}</p>' for note in wording.uncompared(difference))
    if details and any(len(c.pages) > _MOST_OPEN_PAGES for c in difference.comparisons):
        yield '<label class="all"><input type="checkbox" id="all"> Open all pages</label>'
    for index, comparison in enumerate(difference.comparisons):
        if comparison.pages:
            yield f'<section id="v{index}">\n<h2>{_text(comparison.name)}</h2>'
            few = len(comparison.pages) <= _MOST_OPEN_PAGES
            for rank, page in enumerate(comparison.pages):
                is_open = few or (rank < _MOST_OPEN_PAGES and page.losses > 0)
                yield from _page(comparison, page, details, is_open)
            yield "</section>"
    yield "</body>\n</html>"


def _page(comparison: Comparison, page: PageChange, details: bool, is_open: bool) -> Iterator[str]:
    label = f"<b>{_text(page.label)}</b> <span>{wording.page_summary(page)}</span>"
    if not (details and page.counts):
        yield f'<p class="page">{label}</p>'
        return
    yield f"<details{' open' * is_open}>"
    yield f"<summary>{label}</summary>\n<table>\n<thead><tr>"
    for side in (comparison.old_label, comparison.new_label):
        yield f'<th scope="col">{_text(side)}</th>'
    yield "</tr></thead>\n<tbody>"
    yield from _rows(page.rows)
    yield "</tbody>\n</table>\n</details>"


def _rows(rows: Sequence[Row]) -> Iterator[str]:
    shown_to = 0
    for index in _with_context(rows):
        yield from _gap(index - shown_to)
        yield _row(rows[index])
        shown_to = index + 1
    yield from _gap(len(rows) - shown_to)


def _with_context(rows: Sequence[Row]) -> list[int]:
    """The rows that differ, their neighbours, and the headings that they are under."""
    shown = set()
    heading = 0
    for index, row in enumerate(rows):
        if row.block.kind == "heading":
            heading = index
        if row.state != "same":
            shown |= {heading, max(index - 1, 0), index, min(index + 1, len(rows) - 1)}
    return sorted(shown)


def _gap(count: int) -> Iterator[str]:
    if count:
        yield f'<tr class="gap"><td colspan="2">{counted(count, "unchanged block")}</td></tr>'


def _row(row: Row) -> str:
    old: Parts | None = None
    new: Parts | None = None
    if row.state == "changed" and row.old and row.new:
        old, new = differing_words(row.old.shown, row.new.shown)
    cells = _cell(row.old, old, "del") + _cell(row.new, new, "ins")
    return f'<tr class="{row.state}">{cells}</tr>'


def _cell(block: Block | None, parts: Parts | None, tag: str) -> str:
    if block is None:
        return '<td class="absent"></td>'
    content = "".join(
        f"<{tag}>{_text(text)}</{tag}>" if differs else _text(text)
        for differs, text in parts or [(False, block.shown)]
    )
    level = f' data-level="{block.level}"' if block.kind == "heading" else ""
    return f'<td class="{tag}"><div class="{block.kind}"{level}>{content}</div></td>'
