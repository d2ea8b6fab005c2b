"""`docweir move`"""

import os
import posixpath
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from docweir.checks.survey import each_page
from docweir.index import Index
from docweir.index.search import paths_between
from docweir.layout import descriptors
from docweir.model import Change
from docweir.project import Project
from docweir.project.discovery import files_under_root
from docweir.refactor.catalogs import follow_in_catalogs, languages
from docweir.refactor.conf_paths import follow_in_conf
from docweir.refactor.external_toc import in_external_toc, toc_files
from docweir.refactor.leftovers import leftovers
from docweir.refactor.patch import Patch
from docweir.refactor.paths import respell
from docweir.refactor.proof import Refusal, lint_before, prove
from docweir.refactor.redirects import add_redirects
from docweir.refactor.resource_ids import in_descriptors
from docweir.settings import Address
from docweir.settings.places import entries
from docweir.workspace import Workspace


def move(workspace: Workspace, old: str, new: str) -> Patch:
    """Move a file, or all that is in a folder. Both paths are from the root."""
    return move_all(workspace, [(old, new)])


def move_all(workspace: Workspace, pairs: Iterable[tuple[str, str]]) -> Patch:
    """Make several moves in one patch. Where the new path is a folder, the old goes into it."""
    before = lint_before(workspace)
    index = Index(before.survey)
    patch = Patch(index.project)
    wanted = _checked(index.project, pairs)
    for old, new in wanted.items():
        if index.project.sources.is_file(old):
            patch.moves |= {old: new, **dict(_translated_images(index, old, new))}
        else:
            patch.folders[old] = new
            patch.moves |= {f"{old}/{name}": f"{new}/{name}" for name in _files_in(index, old)}
    patch.links = dict(_links(workspace.root, patch.moves))
    patch.add(index.realigned(dict.fromkeys(_in_sources(index, patch.moves))))
    patch.add(_in_settings(index, patch.moves | patch.folders))
    patch.add(in_descriptors(index, patch.moves))
    addresses = dict(_moved_pages(index, patch.moves))
    pages = {old.page: new.page for old, new in addresses.items()}
    add_redirects(patch, addresses)
    patch.add(in_external_toc(patch, pages))
    follow_in_conf(patch, pages)
    _require_home_page(patch, pages)
    follow_in_catalogs(index, patch, "file")
    patch.uncompared = prove(workspace, before, patch)
    names = {posixpath.basename(old) for old in wanted}
    # Sphinx names a page without its suffix.
    own = (index.project.as_page(old).name for old in wanted if old in patch.moves)
    names |= {posixpath.basename(name) for name in own if name in pages}
    patch.leftovers = leftovers(index, patch, "file", names)
    return patch


def _checked(project: Project, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Return the new path of each file or folder, once it is known that it can go there."""
    sources, settings = project.sources, project.settings
    needed = [settings.file, settings.source, project.conf_path]
    needed += *toc_files(project), *descriptors(settings)
    wanted: dict[str, str] = {}
    for old, new in pairs:
        if sources.locate(old).state not in ("file", "folder"):
            raise Refusal(f"there is no file or folder '{old}'")
        if sources.locate(new).state == "folder":
            new = posixpath.normpath(posixpath.join(new, posixpath.basename(old)))
        if sources.locate(new).state != "missing" or os.path.lexists(settings.root / new):
            raise Refusal(f"'{new}' is already there")
        if old == "." or _holds(old, new):
            raise Refusal(f"'{old}' cannot be moved into itself")
        for path in (path for path in needed if path and _holds(old, path)):
            raise Refusal(
                f"'{old}' cannot be moved, since docweir finds the project's pages through "
                f"'{path}'. Move it with `git mv`, correct the settings, and check the result with "
                "`docweir diff --since HEAD`"
            )
        for other, place in wanted.items():
            if any(_holds(a, b) or _holds(b, a) for a, b in product((old, new), (other, place))):
                raise Refusal(f"the moves of '{other}' and '{old}' overlap. Make them one by one")
        wanted[old] = new
    return wanted


def _holds(folder: str, path: str) -> bool:
    return f"{path}/".startswith(f"{folder}/")


def _files_in(index: Index, folder: str) -> list[str]:
    root = index.project.settings.root
    inside = sorted(p for p in (root / folder).rglob("*") if p.is_symlink() or p.is_file())
    for link in filter(Path.is_symlink, inside):
        raise Refusal(
            f"'{link.relative_to(root).as_posix()}' is a symbolic link. Move the files beside it "
            "one by one"
        )
    return [path.relative_to(root / folder).as_posix() for path in inside]


def _translated_images(index: Index, old: str, new: str) -> Iterator[tuple[str, str]]:
    """Yield the moves of an image's translations, such as "screen.de.png" for "screen.png"."""
    project = index.project
    for language in languages(project) if not project.format_of(old) else ():
        was, now = (f".{language.name}".join(posixpath.splitext(path)) for path in (old, new))
        states = [project.sources.locate(path).state for path in (was, now)]
        if language.name and states == ["file", "missing"]:
            yield was, now


def _in_sources(index: Index, moves: dict[str, str]) -> Iterator[Change]:
    found = paths_between(index, lambda holder, file: holder in moves or file in moves)
    for name, targets in found.items():
        text, *others = {respell(index, name, target, moves) for target in targets}
        if others:
            where = index.project.sources.where(name.span)
            raise Refusal(
                f"the path at {where} leads to other files too, in other books or variants"
            )
        if text != name.text:
            yield Change(name.span, text)


def _require_home_page(patch: Patch, pages: dict[str, str]) -> None:
    """Refuse unless the top of the site stays the page that the navigation starts from."""
    project = patch.project
    homes = {project.conf(variant).root_doc for variant in project.settings.variants.values()}
    paths = (path for path in patch.moves if project.layout.is_page(path) is None)
    for path in (path for path in paths if project.as_page(path).name in homes & pages.keys()):
        trial, old = patch.trial(), project.as_page(path).name
        if any(trial.conf(v).root_doc == old for v in trial.settings.variants.values()):
            raise Refusal(
                f"'{path}' is the home page. To let it move, first write root_doc = \"{old}\" "
                "in conf.py"
            )


def _links(root: Path, moves: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Yield the symbolic links to moved files, with their new targets."""
    targets = {root / old: root / new for old, new in moves.items()}
    for path in files_under_root(root):
        link = root / path
        if link.is_symlink() and (new := targets.get(Path(os.path.realpath(link)))):
            yield path, os.path.relpath(new, link.parent)


def _in_settings(index: Index, paths: dict[str, str]) -> Iterator[Change]:
    settings, layout = index.project.settings, index.project.layout
    if settings.file is None:
        return
    from_source = {layout.from_source(a): layout.from_source(b) for a, b in paths.items()}
    for keys, is_key, text, span in entries(index.project.sources.read(settings.file)):
        match keys, is_key:
            case (("attribute-files" | "plugins" | "conf",), False):
                known = paths
            case ((("books" | "exclude",) | ("variants", _, "exclude")), False):
                known = from_source
            case ("book-attributes", _), True:
                known = from_source
            case ("book-paths", _), True:
                known = paths | from_source
            case _:
                continue
        path = posixpath.normpath(text)
        # A pattern may start with a moved folder.
        moved = next((p for p in known if _holds(p, path)), None)
        if moved is not None:
            yield Change(span, known[moved] + path[len(moved) :])


def _moved_pages(index: Index, moves: dict[str, str]) -> Iterator[tuple[Address, Address]]:
    project = index.project
    for variant, page, _ in each_page(index.survey.pages):
        is_published = page.path in moves and page in project.all_pages  # No navigation file.
        if not is_published or page.path in project.settings.book_paths:
            continue
        old, new = page.name, project.as_page(moves[page.path]).name
        anchors = index.survey.targets[variant].by_page[old].values()
        for name in sorted({old, *(project.layout.landing(old, anchor) for anchor in anchors)}):
            if old != new:
                yield Address(name), Address(new + name.removeprefix(old))
