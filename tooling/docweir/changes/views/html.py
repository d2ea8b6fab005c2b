"""One self-contained page, with both versions side by side. It runs no script."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby
from typing import TextIO

from docweir.changes.blocks import Block, Picture
from docweir.changes.compare import Parts, Row, differing_words
from docweir.changes.difference import Comparison, Difference
from docweir.changes.files import MOST_PICTURE_BYTES
from docweir.changes.sites import PageChange
from docweir.changes.views import wording
from docweir.report.escape import visible
from docweir.report.summary import counted

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_MOST_OPEN_PAGES = 10  # With more, only as many of those with losses start open.


def write(difference: Difference, out: TextIO, details: bool) -> None:
    # Character references make the page right whatever the encoding of the stream.
    page = "\n".join(_document(difference, details)) + "\n"
    out.write(page.encode("ascii", "xmlcharrefreplace").decode())


class _Pictures:
    """The embedded pictures. In an `img`, an SVG runs no script and fetches nothing."""

    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self._contents = contents
        self._shown: set[str] = set()
        self._room = MOST_PICTURE_BYTES // 2  # For those that are shown again, on another page.

    def html(self, picture: Picture | None) -> str:
        if not (picture and picture.media_type):
            return ""
        digest = picture.digest
        if (data := self._contents.get(digest)) is None:
            return '<div class="unshown">Too large to show, or not in this clone</div>'
        anchor = "" if digest in self._shown else f' id="p{digest}"'
        self._shown.add(digest)
        if not anchor:
            self._room -= len(data)
            if self._room < 0:
                return f'<div class="unshown"><a href="#p{digest}">Shown above</a></div>'
        source = f"data:{picture.media_type};base64,{b64encode(data).decode()}"
        return f'<img{anchor} alt="{_text(picture.path)}" src="{source}">'


def _text(text: str) -> str:
    """Escape text for HTML, and also for a CI log that the page may be printed in."""
    lines = "\n".join(visible(line.expandtabs(4)) for line in text.split("\n"))
    return escape(lines).replace("[", "&#91;").replace("::", "&#58;:")


def _document(difference: Difference, details: bool) -> Iterator[str]:
    style = files(__package__).joinpath("diff.css").read_text(encoding="utf-8")
    title, pictures = _text(difference.title), _Pictures(difference.pictures)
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
                yield from _page(comparison, page, details, is_open, pictures)
            yield "</section>"
    yield "</body>\n</html>"


def _page(
    comparison: Comparison, page: PageChange, details: bool, is_open: bool, pictures: _Pictures
) -> Iterator[str]:
    label = f"<b>{_text(page.label)}</b> <span>{wording.page_summary(page)}</span>"
    if not (details and page.counts):
        yield f'<p class="page">{label}</p>'
        return
    yield f"<details{' open' * is_open}>"
    yield f"<summary>{label}</summary>\n<table>\n<thead><tr>"
    for side in (comparison.old_label, comparison.new_label):
        yield f'<th scope="col">{_text(side)}</th>'
    yield "</tr></thead>\n<tbody>"
    yield from _rows(page.rows, pictures)
    yield "</tbody>\n</table>\n</details>"


def _rows(rows: Sequence[Row], pictures: _Pictures) -> Iterator[str]:
    shown = _with_context(rows)
    for is_shown, group in groupby(range(len(rows)), key=shown.__contains__):
        run = [rows[index] for index in group]
        if is_shown:
            yield from (_row(row, pictures) for row in run)
        else:
            gap = counted(len(run), "unchanged block")
            yield f'<tr class="gap"><td colspan="2">{gap}</td></tr>'


def _with_context(rows: Sequence[Row]) -> set[int]:
    """Select the rows that differ, their neighbours, and the headings that they are under."""
    shown = set()
    heading = 0
    for index, row in enumerate(rows):
        if row.block.kind == "heading":
            heading = index
        if row.state != "same":
            shown |= {heading, index - 1, index, index + 1}
    return shown


def _row(row: Row, pictures: _Pictures) -> str:
    old: Parts | None = None
    new: Parts | None = None
    if row.state in ("changed", "reformatted") and row.old and row.new:
        old, new = differing_words(row.old.shown, row.new.shown)
    has_pictures = row.state in ("lost", "gained", "changed")
    was, now = (pictures.html(b.picture) if b and has_pictures else "" for b in (row.old, row.new))
    if not now and (note := wording.picture_note(row)):
        now = f'<div class="unshown">{note.capitalize()}</div>'
    cells = _cell(row.old, old, "del", was) + _cell(row.new, new, "ins", now)
    return f'<tr class="{row.state}">{cells}</tr>'


def _cell(block: Block | None, parts: Parts | None, tag: str, below: str) -> str:
    if block is None:
        return '<td class="absent"></td>'
    content = "".join(
        f"<{tag}>{_text(text)}</{tag}>" if differs else _text(text)
        for differs, text in parts or [(False, block.shown)]
    )
    level = f' data-level="{block.level}"' if block.kind == "heading" else ""
    return f'<td class="{tag}"><div class="{block.kind}"{level}>{content}</div>{below}</td>'
