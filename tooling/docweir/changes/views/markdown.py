"""The view for a job summary or a comment on a pull request."""

from collections.abc import Iterator
from itertools import groupby
from typing import TextIO

from docweir.changes.compare import Parts, Row, differing_words
from docweir.changes.difference import Comparison, Difference
from docweir.changes.sites import PageChange
from docweir.changes.views import wording
from docweir.report.escape import markdown

# GitHub drops a job summary of over 1 MiB whole.
MOST_BYTES = 900_000
_MOST_ROWS = 40  # For each page. Headings come first, then what is lost.
_KEPT_CHARACTERS = 60  # Of unchanged text, on each side of a change.
_LONGEST_RUN = 300
_MOST_RUNS = 30
_SEE_HTML = "`docweir diff --format html` shows everything."


def write(difference: Difference, out: TextIO, details: bool) -> None:
    summaries = "".join(
        f"- {markdown(comparison.name)}: {wording.comparison_summary(comparison)}\n"
        for comparison in difference.comparisons
    )
    notes = "".join(f"\n{markdown(note)}\n" for note in wording.uncompared(difference))
    out.write(f"## {markdown(difference.title)}\n\n{summaries}{notes}")
    changed = [comparison for comparison in difference.comparisons if comparison.pages]
    for comparison in changed:
        room = MOST_BYTES // len(changed)
        for part in _parts(comparison, details):
            room -= len(part.encode())
            if room < 0:
                out.write(f"\nThe rest is too long for a summary. {_SEE_HTML}\n")
                break
            out.write(part)


def _parts(comparison: Comparison, details: bool) -> Iterator[str]:
    yield f"\n### {markdown(comparison.name)}\n\n| Page | For its readers |\n|---|---|\n"
    for page in comparison.pages:
        yield f"| {markdown(page.label)} | {wording.page_summary(page)} |\n"
    for page in comparison.pages if details else ():
        if items := _items(page):
            # Blank lines make the label Markdown too, so one kind of escape serves throughout.
            label = f"<summary>\n\n{markdown(page.label)}\n\n</summary>"
            yield f"\n<details>{label}\n\n{items}\n\n</details>\n"


def _items(page: PageChange) -> str:
    rows = [row for row in wording.under_headings(page.rows) if row.state != "same"]
    by_weight = sorted(range(len(rows)), key=lambda index: _rank(rows[index]))
    items = [_item(rows[index]) for index in sorted(by_weight[:_MOST_ROWS])]
    if len(rows) > _MOST_ROWS:
        items.append(f"- And {len(rows) - _MOST_ROWS:,} more. {_SEE_HTML}")
    return "\n".join(items)


def _rank(row: Row) -> tuple[bool, bool, bool]:
    return row.block.kind != "heading", row.state != "lost", row.block.kind != "admonition"


def _item(row: Row) -> str:
    label = f"- **{wording.NOUNS[row.block.kind].capitalize()} {row.state}:** "
    if not (row.old and row.new):
        return label + markdown(_shortened(row.block.shown, _LONGEST_RUN))
    if note := wording.picture_note(row):
        return label + markdown(f"{_shortened(row.block.shown, _LONGEST_RUN)}: {note}")
    if row.old.level != row.new.level:
        label += f"(level {row.old.level} to {row.new.level}) "
    old, new = differing_words(row.old.shown, row.new.shown)
    return label + f"{_marked(old, 'del')} → {_marked(new, 'ins')}"


def _marked(parts: Parts, tag: str) -> str:
    runs = []
    # Neighbouring runs are escaped as one, or their ends could join into a mention or a link.
    for differs, group in groupby(parts, key=lambda part: part[0]):
        text = "".join(text for _, text in group)
        shown = markdown(_shortened(text, _LONGEST_RUN if differs else 2 * _KEPT_CHARACTERS))
        space = " " if text[-1].isspace() else ""
        runs.append((f"<{tag}>{shown}</{tag}>" if differs else shown) + space)
    return "".join(runs[:_MOST_RUNS]).rstrip() + " …" * (len(runs) > _MOST_RUNS)


def _shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    if len(text) <= length:
        return text
    head, tail = text[: length // 2], text[-length // 2 :]
    return f"{head.rpartition(' ')[0] or head} … {tail.partition(' ')[2] or tail}"
