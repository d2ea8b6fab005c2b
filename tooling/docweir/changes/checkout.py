"""Writing a commit's files to disk, for a conf.py, which may read, import or write any of them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from docweir import limits
from docweir.errors import DocweirError
from docweir.source import git
from docweir.source.disk import Disk
from docweir.source.git_tree import GitTree

_NEVER_INCLUDED = ("node_modules", "__pycache__", "_build")
# A folder with more files than this is a build tree, not generated documentation.
_MOST_FILES = 5_000


def check_out(tree: GitTree, top: Path, temporary: Path) -> Disk:
    """Copy the tree, which is in the repository at `top`, to its place in a new repository."""
    folder, new_top = tree.root.relative_to(top), temporary / (top.name or "repository")
    try:
        (new_top / folder).mkdir(parents=True)
        _write(tree, new_top / folder)
        for parent in folder.parents:  # conf.py often reads what lies around, such as ../VERSION.
            for neighbour in (top / parent).iterdir():
                link = new_top / parent / neighbour.name
                if neighbour.name != ".git" and not link.exists() and not _link(link, neighbour):
                    _copy_files(neighbour, link)
    except OSError as error:
        raise DocweirError(f"cannot copy the base to {new_top}: {error.strerror}") from None
    # Its index says which files are tracked, although it has no content.
    hashes = git.ask(top, "rev-parse", "--show-object-format")
    git.run(new_top, "init", "--quiet", "--template=", f"--object-format={hashes}")
    rows = (f"{b.mode} {b.name}\t{(folder / path).as_posix()}\0" for path, b in tree.blobs.items())
    update = "-c", f"core.hooksPath={os.devnull}", "update-index", "-z", "--index-info"
    git.run(new_top, *update, data="".join(rows))
    copy = Disk(new_top / folder)
    copy.home = tree.home
    return copy


def _write(tree: GitTree, copy: Path) -> None:
    links = {}
    for path, kind in tree.kinds.items():
        if kind == "folder":
            (copy / path).mkdir(exist_ok=True)
        elif kind == "link":
            target = Path(tree.link_target(path) or "")
            is_inside = target.is_relative_to(tree.root)
            links[copy / path] = copy / target.relative_to(tree.root) if is_inside else target
        else:
            refusals = suppress(FileExistsError, PermissionError)
            with refusals, tree.open(path) as old, (copy / path).open("xb") as new:
                shutil.copyfileobj(old, new)
    # The links come last, so that none can redirect a write.
    for link in [link for link, target in links.items() if not _link(link, target)]:
        target = (link.parent / links[link]).resolve()
        if target.is_relative_to(copy) and not link.is_relative_to(target):
            _copy_files(target, link)


def _link(link: Path, target: Path) -> bool:
    """Make a link, or return False, as on Windows without Developer Mode."""
    with suppress(OSError):
        link.symlink_to(target, target_is_directory=(link.parent / target).is_dir())
    return os.path.lexists(link)


def _copy_files(original: Path, copy: Path) -> None:
    for file in includable_files(original):
        target = copy / file.relative_to(original)
        with suppress(OSError):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)


def includable_files(path: Path) -> list[Path]:
    """List a file, or the files of a folder of moderate size, except for the output of tools."""
    files = list(islice(_files(path), _MOST_FILES + 1))
    return files if len(files) <= _MOST_FILES else []


def _files(path: Path) -> Iterator[Path]:
    if path.name.startswith(".") or path.name in _NEVER_INCLUDED:
        return
    with suppress(PermissionError):
        if path.is_symlink() or (path.is_file() and path.stat().st_size <= limits.FILE_BYTES):
            yield path
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            for child in path.iterdir():
                yield from _files(child)
