"""`docweir diff`: what readers gain and lose, by variant and page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from docweir.changes.base import base_settings, despite_faults
from docweir.changes.compare import Row, compare_blocks
from docweir.changes.published import Site, SiteReader
from docweir.changes.renames import find_renames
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


class Comparison(NamedTuple):
    """Two sites: one variant then and now, or two variants."""

    name: str
    old_label: str
    new_label: str
    pages: Sequence[PageChange]


class Difference(NamedTuple):
    title: str
    comparisons: Sequence[Comparison]


def difference_since(
    project: Project, ref: str, names: Sequence[str], progress: Progress
) -> Difference:
    """What changed for the named variants, or for all, since the merge base with `ref`."""
    reader = SiteReader(progress)
    now = reader.sites(project, project.settings.select(names))

    def read_base(base: Project) -> dict[str, Site]:
        variants = base.settings.variants.values()
        return reader.sites(base, [v for v in variants if not names or v.name in names])

    with base_settings(project, ref) as settings:
        before = despite_faults(read_base, settings, project.settings)
    comparisons = [
        Comparison(name, ref, "now", _compare_sites(before.get(name, {}), now.get(name, {})))
        for name in {**now, **before}
    ]
    return Difference(f"What changes for readers since {ref}", comparisons)


def difference_between(project: Project, old: str, new: str, progress: Progress) -> Difference:
    """What a reader who goes from one variant to the other gains and loses."""
    sites = SiteReader(progress).sites(project, project.settings.select([old, new]))
    comparison = Comparison(f"{old} to {new}", old, new, _compare_sites(sites[old], sites[new]))
    return Difference(f"What changes for readers from {old} to {new}", [comparison])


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
    for old_name, name in renames.items():
        rows = compare_blocks(old[old_name], new[name])
        changes.append(PageChange("renamed", name, rows, old_name))
    for name in gone.keys() - renames.keys():
        changes.append(PageChange("removed", name, compare_blocks(old[name], [])))
    for name in added.keys() - renames.values():
        changes.append(PageChange("added", name, compare_blocks([], new[name])))
    return sorted(changes, key=lambda change: change.name)
