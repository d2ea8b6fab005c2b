"""What to tell the writer about a patch: what is known of it, and what is not."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from docweir.refactor.patch import Leftover, Patch
from docweir.report.summary import counted
from docweir.source.paths import relative

_MOST_UNREAD = 20
_MOST_TEXTS = 5


def verdict(patch: Patch) -> str:
    if patch.is_certain:
        return "Readers of every variant see the same text."
    return "In every variant, the text and the links that docweir reads are as before."


def unread(patch: Patch, *, is_written: bool) -> Iterator[str]:
    """Yield the lines that say where the old name stays, and may still be a use."""
    found = [leftover for leftover in patch.leftovers if not leftover.is_text]
    heading = "Not checked: the old name is still typed on {}, where it may be a use:"
    return _listed(patch, found, heading, _MOST_UNREAD, is_written)


def texts(patch: Patch, *, is_written: bool) -> Iterator[str]:
    """Yield the lines that say where the old name stays, as words, as code or in a comment."""
    doubtful = {(own.path, own.line) for own in patch.leftovers if not own.is_text}
    found = [own for own in patch.leftovers if (own.path, own.line) not in doubtful]
    heading = "The old name is still typed on {}, where it is only text:"
    return _listed(patch, found, heading, _MOST_TEXTS, is_written)


def _listed(
    patch: Patch, found: Sequence[Leftover], heading: str, most: int, is_written: bool
) -> Iterator[str]:
    """Each file has its first line listed before any has its second."""
    lines = list({(own.path, own.line): own for own in reversed(found)}.values())[::-1]
    by_file = groupby(lines, key=lambda own: own.path)
    ranks = {own: rank for _, group in by_file for rank, own in enumerate(group)}
    if lines:
        yield heading.format(counted(len(lines), "line"))
    for own in sorted(sorted(lines, key=ranks.__getitem__)[:most]):
        path = patch.place_of(own.path) if is_written else own.path
        line = own.line_after if is_written else own.line
        excerpt = own.excerpt_after if is_written else own.excerpt
        yield f"  {relative(patch.project.settings.root / path)}:{line}: {excerpt}"
    if len(lines) > most:
        yield f"  and {len(lines) - most:,} more"
