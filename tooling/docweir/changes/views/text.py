"""The view for a terminal or a log: each page's changes, then each variant's summary."""

from collections.abc import Iterator
from typing import TextIO

from docweir.changes.difference import Difference
from docweir.changes.sites import PageChange
from docweir.changes.views import wording
from docweir.report.escape import log_line
from docweir.report.terminal import Paint, painter

_STYLES = {"-": "lost", "+": "gained", "~": "warning", "!": "warning", " ": "dim"}


def write(difference: Difference, out: TextIO, details: bool) -> None:
    paint = painter(out)
    lines: list[str] = []
    for comparison in difference.comparisons:
        for page in comparison.pages:
            title = log_line(f"{page.label} [{comparison.name}]: {wording.page_summary(page)}")
            lines += [paint("bold", title), *_changes(page, paint), ""] if details else [title]
    if lines and not details:
        lines.append("")
    lines += (paint("warning", log_line(note)) for note in wording.uncompared(difference))
    lines += (
        paint("bold", f"{comparison.name}: {wording.comparison_summary(comparison)}")
        for comparison in difference.comparisons
    )
    out.write("\n".join(lines) + "\n")


def _changes(page: PageChange, paint: Paint) -> Iterator[str]:
    for row in wording.under_headings(page.rows):
        for sign, line in wording.signed_lines(row):
            yield paint(_STYLES[sign], log_line(f"  {sign} {line.expandtabs(4)}".rstrip()))
