"""What may differ between two sites although their descriptions do not show it."""

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping

from docweir.comparison import configuration
from docweir.comparison.digests import digest_of
from docweir.comparison.site import Content, Site, Unread
from docweir.formats.rst_myst.extensions import extensions_of
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.project.unread import unread_pages
from docweir.settings import Variant

_MOST_NAMES = 5


def uncompared(pairs: Iterable[tuple[Site, Site]], *, has_same_files: bool = False) -> list[str]:
    """List what could not be compared. Each entry completes "Not compared: ".

    Where both sides are made from the same files, it does not matter what code makes of them.
    """
    changed: set[str] = set()
    sides: list[Unread] = []
    for old, new in pairs:
        sides += () if has_same_files else (old.unread, new.unread)
        if old.sitemap and new.sitemap:  # Else one variant is all new, or all gone.
            changed.update(path for path, _ in old.unread.code.items() ^ new.unread.code.items())
    directives = {name for side in sides for name in side.directives}
    unsteady = {name for side in sides for name in side.unsteady}
    notes = (
        changed and f"what the change to {listed(changed)} does to the site",
        directives and f"what extensions make of the directives {listed(directives)}",
        unsteady and f"{listed(unsteady)}, which each run gives another value",
    )
    always = sorted({note for side in sides for note in side.always})
    return [note for note in notes if isinstance(note, str)] + always


def listed(names: Collection[str]) -> str:
    return some_of(sorted(names), _MOST_NAMES)


def find_unread(
    project: Project, variant: Variant, pages: Mapping[str, Content], templates: Iterable[str]
) -> Unread:
    """Find what shapes a variant's site and is not read. `templates` are such files too."""
    sources, used = project.sources, configuration.read_by_conf(project)
    paths = {*templates, *configuration.themes(project, variant), *unread_pages(project, [variant])}
    # conf.py runs on the disk, and sees neither unsaved text nor a planned move.
    paths.update(path for path in used if path.endswith(".py") or path in sources.unsaved)
    code = {path: digest_of(sources, path) for path in paths}
    if project.conf_path:
        code[project.conf_path] = configuration.conf_code(project)
        imported = project.conf_run(variant).search_path
        searched = {path for path in used if str(sources.root / path) not in imported}
        moved = (path for move in sources.moves.items() for path in move)
        code |= {path: "" for path in moved if (posixpath.dirname(path) or ".") in searched}
    nodes = (node for page in pages.values() for node in page.nodes)
    directives = frozenset(node.name for node in nodes if node.kind == "unread")
    return Unread(frozenset(_unbounded_code(project, variant, pages)), directives, code)


def _unbounded_code(
    project: Project, variant: Variant, pages: Mapping[str, Content]
) -> Iterator[str]:
    """List the code that can read any file and test any tag, so that any edit may reach it."""
    if project.conf(variant).has_setup:
        yield f"what the function setup in {project.conf_path} does"
    for name in configuration.own_extensions(project, variant):
        yield f"what the project's extension {name} does"
    if project.confs and extensions_of(project.conf(variant)).write_pages:
        yield "the pages that extensions write"
    for page in pages.values():
        is_partial = any(anchor.kind == "unread" for anchor in page.anchors)
        if is_partial and all(node.kind != "unread" for node in page.nodes):
            yield "the text that includes take from other components, or give to other parsers"
