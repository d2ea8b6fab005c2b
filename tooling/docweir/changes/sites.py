"""The differences between two sites, as rows of what each page and the whole site gain and lose."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from docweir.changes.blocks import Block, Kind, Picture, SiteBlocks
from docweir.changes.compare import Row, compare_blocks
from docweir.changes.renames import find_renames
from docweir.comparison.allowed import Allowed
from docweir.comparison.differences import Difference, differences
from docweir.comparison.site import Site
from docweir.comparison.uncompared import listed

_OF_THE_SITE = ("home", "file", "setting", "named file", "redirect")


@dataclass(frozen=True)
class PageChange:
    """The change to a page, or with the state "other" to something else, such as navigation."""

    state: Literal["changed", "added", "removed", "renamed", "other"]
    name: str
    rows: Sequence[Row]
    old_name: str | None = None  # Of a renamed page.

    @property
    def label(self) -> str:
        return f"{self.old_name} -> {self.name}" if self.old_name else self.name

    @property
    def counts(self) -> Counter[tuple[str, str]]:
        """Count the blocks of each kind in each state."""
        # A moved block has two rows: where it was, and where it is.
        rows = (r for r in self.rows if r.state != "same" and (r.new or r.state != "moved"))
        return Counter((row.block.kind, row.state) for row in rows)

    @property
    def losses(self) -> int:
        return sum(row.state == "lost" for row in self.rows)


def compare_sites(old: Site, new: Site) -> list[PageChange]:
    """Return what changed, with the pages that lose most first. Every difference gets a row."""
    allowed = Allowed(files=_moved_sources(old, new))
    found = list(differences(old, new, allowed))
    by_book: dict[str, list[Difference]] = defaultdict(list)
    for difference in found:
        if difference.part not in (*_OF_THE_SITE, "address"):
            by_book[difference.name].append(difference)
    files = {allowed.file(difference.name) for difference in found if difference.part == "file"}
    books = {*by_book, *(n for n, page in new.pages.items() if not files.isdisjoint(page.files))}
    before, after = _pages(old, books), _pages(new, books)
    changes = _compare_pages(before[0], after[0])
    navigation = _compare_pages(before[1], after[1])
    changes += (PageChange("other", c.name, c.rows, c.old_name) for c in navigation)
    changes += _unshown(old, new, by_book, {change.name for change in changes})
    pictures = {b.picture.path for c in changes for r in c.rows for b in r[1:] if b and b.picture}
    rest = (
        d for d in found if d.part in _OF_THE_SITE and (d.part != "file" or d.name not in pictures)
    )
    if rows := [_site_row(difference, old, new) for difference in rest]:
        changes.append(PageChange("other", "The whole site", rows))
    return sorted(changes, key=lambda change: (-change.losses, change.name))


def _moved_sources(old: Site, new: Site) -> dict[str, str]:
    """Return the new paths of the files that have moved and kept their published addresses."""
    pairs = ((path, new.published.get(address)) for address, path in old.published.items())
    return {was: now for was, now in pairs if now and was not in new.files and now not in old.files}


_Pages = Mapping[str, Sequence[Block]]


def _pages(site: Site, books: Iterable[str]) -> tuple[_Pages, _Pages]:
    """Return the blocks of these books' pages, and those of the navigation by its files."""
    pages: dict[str, list[Block]] = {}
    blocks, navigation = SiteBlocks(site), {}
    for name in (name for name in books if name in site.pages):
        if site.pages[name].is_navigation:
            navigation[site.pages[name].path] = blocks.by_chapter(name)[name]
        else:
            pages |= blocks.by_chapter(name)
    return pages, navigation


def _compare_pages(old: _Pages, new: _Pages) -> list[PageChange]:
    gone, added = (
        {name: [block.text for block in own[name]] for name in own.keys() - other.keys()}
        for own, other in ((old, new), (new, old))
    )
    renames = find_renames(gone, added)
    changes = [
        PageChange("changed", name, compare_blocks(old[name], new[name]))
        for name in old.keys() & new.keys()
    ]
    changes = [change for change in changes if change.counts]
    for old_name, name in renames.items():
        rows = compare_blocks(old[old_name], new[name])
        changes.append(PageChange("renamed", name, rows, old_name))
    for name in gone.keys() - renames.keys():
        changes.append(PageChange("removed", name, compare_blocks(old[name], [])))
    for name in added.keys() - renames.values():
        changes.append(PageChange("added", name, compare_blocks([], new[name])))
    return changes


def _unshown(
    old: Site, new: Site, by_book: Mapping[str, Sequence[Difference]], shown: set[str]
) -> Iterator[PageChange]:
    """Give rows to the pages that differ although their blocks say the same.

    A link that follows its ID to a new name is left out: that shows where the ID is.
    """
    for name in by_book.keys() & old.pages.keys() & new.pages.keys():
        was, now = old.pages[name], new.pages[name]
        label = now.path if now.is_navigation else name
        own = [d for d in by_book[name] if d.part != "link" or not shown]
        own = [d for d in own if d.part != "label"] or own  # Most are details of a block too.
        if own and shown.isdisjoint((label, *was.chapters.values(), *now.chapters.values())):
            rows = [_row("detail", _PARTS.get(d.part, d.part), d.old, d.new) for d in own]
            yield PageChange("other" if now.is_navigation else "changed", label, rows)


_PARTS = {"blocks": "structure, at", "form": "form of", "media": "file"}


def _row(kind: Kind, name: str, old: str | None, new: str | None) -> Row:
    was, now = (None if text is None else Block(kind, f"{name} {text}") for text in (old, new))
    return Row("changed" if was and now else "lost" if was else "gained", was, now)


def _site_row(difference: Difference, old: Site, new: Site) -> Row:
    part, name, was, now = difference
    if part == "redirect":
        return _row("redirect", f"{name} to", was, now)
    if part == "named file":
        return _row("file", f"{name} names", was, now)
    if part != "file":
        return _row("setting", f"{name} =", was, now)
    before, after = (
        None if digest is None else _file(site, name, digest)
        for site, digest in ((old, was), (new, now))
    )
    return Row("changed" if before and after else "lost" if before else "gained", before, after)


def _file(site: Site, path: str, digest: str) -> Block:
    pages = [name for name, page in site.pages.items() if path in page.files]
    return Block(
        "file", path + f", used in {listed(pages)}" * bool(pages), 0, Picture(path, digest)
    )
