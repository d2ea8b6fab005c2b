"""The new spelling of a path, after its target or the file that holds it has moved."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from posixpath import basename, dirname, join, normpath

from docweir.index import Index
from docweir.index.search import REFERENCE
from docweir.model.names import Name
from docweir.refactor.proof import Refusal
from docweir.refactor.resource_ids import respell_resource

# What comes before a path and is no folder: a resource's module and family, or an attribute.
_PREFIX = re.compile(r"(?:.*(?:[$:]|\}/))?/?")


def respell(index: Index, name: Name, target: str, moves: Mapping[str, str]) -> str:
    """Return a path's new text, with its attributes, linked folders and left-out suffix kept."""
    if spelling := respell_resource(index, name, target, moves):
        return spelling
    sources, holder = index.project.sources, name.span.path
    moved_to = moves.get(target, target)
    suffix = _left_out_suffix(name.text, target)
    typed = name.text + (suffix or "")
    is_page = any(page.path == holder for _, page in index.pages_with(holder))
    may_be_from_holder = is_page or not name.from_page or not index.pages_with(holder)
    by_the_letter = normpath(join(dirname(holder), typed))
    is_from_holder = may_be_from_holder and sources.locate(by_the_letter).path == target
    folder = dirname(moves.get(holder, holder))
    holder_moves = is_from_holder and folder != dirname(holder)
    if moved_to == target and not holder_moves:
        return name.text
    if not holder_moves and (sources.root / dirname(holder) / typed).is_symlink():
        return name.text  # The link will follow the file.
    if suffix is None:
        where = sources.where(name.span)
        raise Refusal(
            f"{where} spells the file as '{name.text}', which docweir cannot follow. Write its "
            "name out there first"
        )
    if is_from_holder and moved_to == target != by_the_letter:  # Through a link, as before.
        new = posixpath.relpath(f"/{by_the_letter}", f"/{folder}")
    elif is_from_holder:
        paths = _paths_to(index, folder, typed, moved_to)
        new = min(paths, key=lambda path: path.startswith("../"))
    else:
        new = _from_old_place(typed, target, moved_to)
    return new.removesuffix(posixpath.splitext(moved_to)[1]) if suffix else new


def _left_out_suffix(typed: str, target: str) -> str | None:
    """Return the end of the file's name that is not typed, or None if none of it is."""
    last, real = re.split("[/$:]", typed)[-1], basename(target)
    if REFERENCE.search(last) or not (real == last or real.startswith(f"{last}.")):
        return None
    return real.removeprefix(last)


def _paths_to(index: Index, folder: str, typed: str, target: str) -> Iterator[str]:
    """Yield paths from `folder` to `target`, first those through a linked folder."""
    sources = index.project.sources
    parts = dirname(typed).split("/")
    prefixes = ["/".join(parts[:count]) for count in range(len(parts), 0, -1)]
    for prefix in (*filter(None, prefixes), "", *sources.names_in(folder or ".")):
        state, real = sources.locate(normpath(join(folder, prefix)))
        inside = "" if real == "." else real + "/"
        if state == "folder" and target.startswith(inside) and ".." not in prefix:
            yield join(prefix, target.removeprefix(inside))
    yield posixpath.relpath(f"/{target}", f"/{folder}")


def _from_old_place(typed: str, old: str, new: str) -> str:
    """Return a path that goes on from the file's old folder, wherever the typed one starts."""
    prefix = _PREFIX.match(typed)
    start = prefix[0] if prefix else ""
    onward = posixpath.relpath(f"/{new}", f"/{dirname(old)}")
    return start + normpath(join(dirname(typed[len(start) :]), onward))
