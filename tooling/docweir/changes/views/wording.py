"""The phrases that every view shares."""

from collections import Counter
from collections.abc import Iterator, Sequence

from docweir.changes.blocks import Block
from docweir.changes.compare import Row, differing_lines
from docweir.changes.difference import Comparison, Difference
from docweir.changes.sites import PageChange
from docweir.report.summary import counted

NOUNS = {
    "heading": "heading",
    "text": "paragraph",
    "admonition": "admonition",
    "row": "table row",
    "code": "code block",
    "image": "image",
    "anchor": "anchor",
    "link": "link",
    "markup": "markup detail",
    "translation": "translation",
    "detail": "detail",
    "entry": "navigation item",
    "file": "file",
    "setting": "setting",
    "redirect": "redirect",
}
_PAGE_STATES = ("changed", "added", "removed", "renamed")
_BLOCK_STATES = ("lost", "gained", "changed", "reformatted", "moved")


def comparison_summary(comparison: Comparison) -> str:
    """Sum up a comparison, as in "2 pages changed, 33 headings lost"."""
    states: Counter[str] = Counter(page.state for page in comparison.pages)
    pages = [f"{counted(states[s], 'page')} {s}" for s in _PAGE_STATES if states[s]]
    totals = sum((page.counts for page in comparison.pages), Counter[tuple[str, str]]())
    nothing = "no changes" if comparison.is_complete else "nothing differs in what was compared"
    return ", ".join(pages + _phrases(totals)) or nothing


def uncompared(difference: Difference) -> list[str]:
    return [f"Not compared: {what}." for what in difference.uncompared]


def page_summary(page: PageChange) -> str:
    state = [] if page.state in ("changed", "other") else [f"page {page.state}"]
    if page.state == "other" and page.old_name:
        state = ["file renamed"]
    return ", ".join(state + _phrases(page.counts))


def _phrases(counts: Counter[tuple[str, str]]) -> list[str]:
    return [
        f"{counted(counts[kind, state], noun)} {state}"
        for kind, noun in NOUNS.items()
        for state in _BLOCK_STATES
        if counts[kind, state]
    ]


def under_headings(rows: Sequence[Row]) -> Iterator[Row]:
    """Yield the rows that differ, each run after the unchanged heading that it is under."""
    heading = None
    for row in rows:
        if row.block.kind == "heading":
            heading = row if row.state == "same" else None
        elif heading and row.state != "same":
            yield heading
            heading = None
        if row.state != "same" and (row.new or row.state != "moved"):
            yield row


def signed_lines(row: Row) -> list[tuple[str, str]]:
    """Return a row as the signed lines of a unified diff. "~" is moved, and "!" a file."""
    if row.state in ("same", "moved"):
        return [(" " if row.state == "same" else "~", line) for line in _lines(row.block)]
    if note := picture_note(row):
        return [("!", f"{_lines(row.block)[0]}: {note}")]
    if row.old and row.new and row.block.kind == "code" and row.state == "changed":
        pairs = list(differing_lines(row.old.text, row.new.text))
        sides = [("-", old) for old, _ in pairs] + [("+", new) for _, new in pairs]
        return [(sign, f"    {line}") for sign, line in sides if line is not None]
    blocks = (("-", row.old), ("+", row.new))
    return [(sign, line) for sign, block in blocks if block for line in _lines(block)]


def picture_note(row: Row) -> str:
    """Say what became of a file, where that is all that changed."""
    if not (row.old and row.new and row.state == "changed" and row.old.text == row.new.text):
        return ""
    if row.old.picture and row.new.picture:
        return "the file has other content"
    return "the file is gone" if row.old.picture else "the file is new"


def _lines(block: Block) -> list[str]:
    if block.kind == "code":
        return [f"    {line}" for line in block.shown.split("\n")]
    if block.kind == "heading":
        return [f"{'=' * max(block.level, 1)} {block.shown}"]
    is_prose = block.kind in ("text", "admonition", "entry")
    return [block.shown if is_prose else f"{block.kind}: {block.shown}"]
