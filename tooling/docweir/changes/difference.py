"""`docweir diff`: what readers gain and lose, by variant and page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from docweir.changes.base import base_settings, despite_faults
from docweir.changes.compare import Row, compare_blocks
from docweir.changes.published import Site, SiteReader
from docweir.changes.renames import find_renames
from docweir.changes.uncompared import extension_notes, file_notes
from docweir.parallel import Progress
from docweir.project import Project


@dataclass(frozen=True)
class PageChange:
    state: Literal["changed", "added", "removed", "renamed"]
    name: str
    rows: Sequence[Row]
    old_name: str | None = None  # Of a renamed page.

    @property
    def label(self) -> str:
        return f"{self.old_name} -> {self.name}" if self.old_name else self.name

    @property
    def counts(self) -> Counter[tuple[str, str]]:
        """How many blocks of each kind are in each state."""
        # A moved block has two rows: where it was, and where it is.
        rows = (r for r in self.rows if r.state != "same" and (r.new or r.state != "moved"))
        return Counter((row.block.kind, row.state) for row in rows)

    @property
    def losses(self) -> int:
        return sum(row.state == "lost" for row in self.rows)


class Comparison(NamedTuple):
    """Two sites: one variant then and now, or two variants."""

    name: str
    old_label: str
    new_label: str
    pages: Sequence[PageChange]  # Those that lose most come first.


class Difference(NamedTuple):
    title: str
    comparisons: Sequence[Comparison]
    uncompared: Sequence[str] = ()  # Each completes "Not compared: ".


def difference_since(
    project: Project, ref: str, names: Sequence[str], progress: Progress
) -> Difference:
    """What changed for the named variants, or for all, since the merge base with `ref`."""
    reader = SiteReader(progress)
    now = reader.sites(project, project.settings.select(names))

    def read_base(base: Project) -> tuple[dict[str, Site], list[str]]:
        variants = base.settings.variants.values()
        sites = reader.sites(base, [v for v in variants if not names or v.name in names])
        return sites, list(file_notes(base, project, reader.shown_files))

    with base_settings(project, ref) as settings:
        # Split alike, so that text which only changes its page does not count as lost.
        level = project.settings.split_level
        alike = replace(settings, split_level=level)
        before, notes = despite_faults(read_base, alike, project.settings)
    if settings.split_level != level:
        notes.append(f"the addresses of sections, since split-level was {settings.split_level}")
    comparisons = [
        Comparison(name, ref, "now", _compare_sites(before.get(name, {}), now.get(name, {})))
        for name in {**now, **before}
    ]
    notes += extension_notes(reader.unread)
    return Difference(f"What changes for readers since {ref}", comparisons, notes)


def difference_between(project: Project, old: str, new: str, progress: Progress) -> Difference:
    """What a reader who goes from one variant to the other gains and loses."""
    reader = SiteReader(progress)
    sites = reader.sites(project, project.settings.select([old, new]))
    comparison = Comparison(f"{old} to {new}", old, new, _compare_sites(sites[old], sites[new]))
    notes = list(extension_notes(reader.unread))
    return Difference(f"What changes for readers from {old} to {new}", [comparison], notes)


def _compare_sites(old: Site, new: Site) -> list[PageChange]:
    gone, added = (
        {name: [block.text for block in own[name]] for name in own.keys() - other.keys()}
        for own, other in ((old, new), (new, old))
    )
    renames = find_renames(gone, added)
    changes = [
        PageChange("changed", name, compare_blocks(old[name], new[name]))
        for name in old.keys() & new.keys()
        if old[name] != new[name]
    ]
    changes = [change for change in changes if change.counts]
    for old_name, name in renames.items():
        rows = compare_blocks(old[old_name], new[name])
        changes.append(PageChange("renamed", name, rows, old_name))
    for name in gone.keys() - renames.keys():
        changes.append(PageChange("removed", name, compare_blocks(old[name], [])))
    for name in added.keys() - renames.values():
        changes.append(PageChange("added", name, compare_blocks([], new[name])))
    return sorted(changes, key=lambda change: (-change.losses, change.name))
