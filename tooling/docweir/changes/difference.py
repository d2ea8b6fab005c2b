"""`docweir diff`: what readers gain and lose, by variant and page."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from docweir.changes.base import base_project, warn
from docweir.changes.files import read_pictures
from docweir.changes.git import Repository
from docweir.changes.sites import PageChange, compare_sites
from docweir.comparison.loading import SiteLoader
from docweir.comparison.site import Site
from docweir.comparison.uncompared import listed, uncompared
from docweir.parallel import Progress
from docweir.project import Project
from docweir.settings import Settings


class Comparison(NamedTuple):
    """Two sites: one variant then and now, or two variants."""

    name: str
    old_label: str
    new_label: str
    pages: Sequence[PageChange]  # Those that lose most come first.
    is_complete: bool = True  # Nothing that its readers get was left uncompared.


class Difference(NamedTuple):
    title: str
    comparisons: Sequence[Comparison]
    uncompared: Sequence[str] = ()  # Each completes "Not compared: ".
    pictures: Mapping[str, bytes] = {}  # Those that changed, by their digests.


def difference_since(
    project: Project, ref: str, names: Sequence[str], progress: Progress
) -> Difference:
    """Compare the named variants, or all, with those of the merge base with `ref`."""
    loader = SiteLoader(progress)
    now = loader.sites(project, project.settings.select(names))

    repository = Repository(project.sources.root)
    commit, notes = repository.merge_base(ref), []
    if outside := repository.changed_outside(commit):
        notes.append(f"the change to {listed(outside)}, outside this sparse checkout")

    def split_alike(old: Settings) -> Settings:
        """Split as today, so that text which only changes its page does not count as lost."""
        if old.split_level != project.settings.split_level:
            notes.append(f"the addresses of sections, since split-level was {old.split_level}")
        return replace(old, split_level=project.settings.split_level)

    with base_project(project, repository, commit, split_alike) as base:
        variants = base.settings.variants.values()
        before = loader.sites(base, [v for v in variants if not names or v.name in names])
        for error in filter(None, (base.sources.read(path).error for path in base.files)):
            warn(f"at the merge base, {error} (treating the file as empty)")
        pairs = {name: (before.get(name, Site()), now.get(name, Site())) for name in now | before}
        is_same = not project.sources.unsaved and repository.is_unchanged(commit)
        title = f"What changes for readers since {ref}"
        return _difference(title, (ref, "now"), (base, project), pairs, notes, is_same)


def difference_between(project: Project, old: str, new: str, progress: Progress) -> Difference:
    """Compare two variants, for a reader who goes from one to the other."""
    sites = SiteLoader(progress).sites(project, project.settings.select([old, new]))
    title, pairs = f"What changes for readers from {old} to {new}", (sites[old], sites[new])
    return _difference(title, (old, new), (project, project), {f"{old} to {new}": pairs}, [])


def _difference(
    title: str,
    labels: tuple[str, str],
    projects: tuple[Project, Project],
    pairs: Mapping[str, tuple[Site, Site]],
    notes: list[str],
    has_same_files: bool = False,
) -> Difference:
    unknown = partial(uncompared, has_same_files=has_same_files)
    comparisons = [
        Comparison(name, *labels, compare_sites(*pair), not (notes or unknown([pair])))
        for name, pair in pairs.items()
    ]
    rows = [row for own in comparisons for page in own.pages for row in page.rows]
    return Difference(
        title, comparisons, notes + unknown(pairs.values()), read_pictures(rows, *projects)
    )
