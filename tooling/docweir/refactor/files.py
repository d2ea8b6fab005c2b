"""`docweir move`"""

import os
import posixpath
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from docweir.index import Index
from docweir.index.search import file_names, files_of
from docweir.model import Change
from docweir.refactor.patch import Patch
from docweir.refactor.paths import respell
from docweir.refactor.proof import Refusal, lint_before, prove
from docweir.refactor.redirects import add_redirects
from docweir.refactor.resource_ids import in_descriptors
from docweir.settings import Address
from docweir.settings.places import entries
from docweir.workspace import Workspace

_NOT_SEARCHED = ("node_modules", "_build")


def move(workspace: Workspace, old: str, new: str) -> Patch:
    """Move a file, or all that is in a folder. Both paths are from the root."""
    before = lint_before(workspace)
    index = Index(before.survey)
    patch = Patch(index.project, moves=_moves(index, old, new))
    patch.links = dict(_links(workspace.root, patch.moves))
    for path, names in groupby(file_names(index), key=lambda name: name.span.path):
        changes = []
        for name in names:
            for target in files_of(index, name):
                if target in patch.moves or path in patch.moves:
                    changes.append(Change(name.span, respell(index, name, target, patch.moves)))
        for span in {c.span for c in changes if any(o.span == c.span and o != c for o in changes)}:
            where = index.project.sources.where(span)
            raise Refusal(
                f"the path at {where} leads to other files too, in other books or variants"
            )
        patch.add(index.realigned(path, changes))
    patch.add(_in_settings(index, patch.moves, old, new))
    patch.add(in_descriptors(index, patch.moves))
    add_redirects(patch, dict(_moved_pages(index, patch.moves)))
    prove(workspace, before, patch)
    return patch


def _moves(index: Index, old: str, new: str) -> dict[str, str]:
    sources, root = index.project.sources, index.project.settings.root
    if sources.locate(new).state == "folder":
        new = posixpath.normpath(posixpath.join(new, posixpath.basename(old)))
    if sources.locate(new).state != "missing" or os.path.lexists(root / new):
        raise Refusal(f"'{new}' is already there")
    if old in (
        ".",
        index.project.settings.file,
        index.project.conf_path,
        index.project.settings.source,
    ) or new.startswith(f"{old}/"):
        raise Refusal(f"'{old}' cannot be moved to '{new}'")
    if sources.locate(old).state == "file":
        return {old: new}
    inside = sorted(path for path in (root / old).rglob("*") if path.is_symlink() or path.is_file())
    for link in filter(Path.is_symlink, inside):
        raise Refusal(
            f"'{link.relative_to(root).as_posix()}' is a symbolic link. Move the files beside it "
            "one by one"
        )
    names = (path.relative_to(root / old).as_posix() for path in inside)
    return {f"{old}/{name}": f"{new}/{name}" for name in names}


def _links(root: Path, moves: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The symbolic links to moved files, with their new targets."""
    targets = {root / old: root / new for old, new in moves.items()}
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_SEARCHED]
        for link in (Path(folder, name) for name in names):
            if link.is_symlink() and (new := targets.get(Path(os.path.realpath(link)))):
                yield link.relative_to(root).as_posix(), os.path.relpath(new, folder)


def _in_settings(index: Index, moves: dict[str, str], old: str, new: str) -> Iterator[Change]:
    settings, layout = index.project.settings, index.project.layout
    if settings.file is None:
        return
    paths = moves if old in moves else {**moves, old: new}
    from_source = {layout.from_source(a): layout.from_source(b) for a, b in paths.items()}
    for keys, is_key, text, span in entries(index.project.sources.read(settings.file)):
        match keys, is_key:
            case (("attribute-files" | "plugins",), False):
                known = paths
            case ((("books" | "exclude",) | ("variants", _, "exclude")), False):
                known = from_source
            case ("book-paths", _), True:
                known = paths | from_source
            case _:
                continue
        path = posixpath.normpath(text)
        # A pattern may start with a moved folder.
        moved = next((p for p in known if f"{path}/".startswith(f"{p}/")), None)
        if moved is not None:
            yield Change(span, known[moved] + path[len(moved) :])


def _moved_pages(index: Index, moves: dict[str, str]) -> Iterator[tuple[Address, Address]]:
    project = index.project
    for variant, pages in index.survey.pages.items():
        for page in pages:
            is_published = page.path in moves and page in project.all_pages  # No navigation file.
            if not is_published or page.path in project.settings.book_paths:
                continue
            old, new = page.name, project.as_page(moves[page.path]).name
            anchors = index.survey.targets[variant].by_page[old].values()
            for name in sorted({old, *(project.layout.landing(old, anchor) for anchor in anchors)}):
                if old != new:
                    yield Address(name), Address(new + name.removeprefix(old))
