"""A project's folder as an earlier commit had it, written outside the working tree."""

import os
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from docweir import limits
from docweir.changes.git import Entry, Repository
from docweir.errors import DocweirError

_LINK, _SUBMODULE = "120000", "160000"
_NEVER_INCLUDED = ("node_modules", "__pycache__", "_build")
# An ignored folder with more files than this is a build tree, not generated documentation.
_MOST_GENERATED_FILES = 5_000


def check_out(
    repository: Repository, commit: str, root: Path, files: Sequence[str], top: Path
) -> Path:
    """Write the project at `root`, whose sources are `files`, under `top`. Returns its new root."""
    folder = PurePosixPath(root.relative_to(repository.top).as_posix())
    copy = top / folder
    entries = repository.entries(commit)
    try:
        copy.mkdir(parents=True)
        own = _under(entries, _earlier_folder(entries, folder, files, repository.top))
        _write(repository, own, root, copy)
        _lend_generated(repository, folder, top)
        _lend_surroundings(repository.top, folder, top)
    except OSError as error:
        raise DocweirError(f"--since: cannot copy the base to {top}: {error.strerror}") from None
    return copy


def _under(entries: list[Entry], folder: PurePosixPath) -> list[Entry]:
    prefix = f"{folder}/" if folder.parts else ""
    return [e._replace(path=e.path[len(prefix) :]) for e in entries if e.path.startswith(prefix)]


def _earlier_folder(
    entries: list[Entry], folder: PurePosixPath, files: Sequence[str], top: Path
) -> PurePosixPath:
    """Where the project was, if it has moved as a whole."""
    if _under(entries, folder):
        return folder
    sources = set(files)
    votes: Counter[PurePosixPath] = Counter()
    for entry in entries:
        if not os.path.lexists(top / entry.path):
            path = PurePosixPath(entry.path)
            votes.update(p for p in path.parents if str(path.relative_to(p)) in sources)
    return votes.most_common(1)[0][0] if votes else folder


def _write(repository: Repository, entries: list[Entry], original: Path, copy: Path) -> None:
    entries = [e for e in entries if not {"", "..", ".git"} & set(e.path.lower().split("/"))]
    for folder in {entry.path.rpartition("/")[0] for entry in entries}:
        (copy / folder).mkdir(parents=True, exist_ok=True)
    for entry in entries:
        if entry.mode == _SUBMODULE:
            _write_submodule(entry.name, original / entry.path, copy / entry.path)
    # Every folder exists by now and nothing is overwritten, so no link can redirect a write.
    for entry, content in repository.contents(e for e in entries if e.mode != _SUBMODULE):
        with suppress(FileExistsError):
            if entry.mode == _LINK:
                (copy / entry.path).symlink_to(_relinked(os.fsdecode(content), original, copy))
            else:
                with (copy / entry.path).open("xb") as stream:
                    stream.write(content[: limits.FILE_BYTES + 1])


def _relinked(target: str, original: Path, copy: Path) -> str | Path:
    return (
        copy / Path(target).relative_to(original)
        if Path(target).is_relative_to(original)
        else target
    )


def _write_submodule(commit: str, original: Path, copy: Path) -> None:
    copy.mkdir(exist_ok=True)
    if (original / ".git").exists():
        submodule = Repository(original)
        entries = submodule.entries(submodule.commit(commit) or "HEAD")
        _write(submodule, entries, original, copy)


def _lend_generated(repository: Repository, folder: PurePosixPath, top: Path) -> None:
    """Pages may include ignored, generated files. No commit has those, so both sides share them."""
    for path in repository.ignored(str(folder)):
        files = list(islice(_files(repository.top / path), _MOST_GENERATED_FILES + 1))
        for file in files if len(files) <= _MOST_GENERATED_FILES else ():
            target = top / file.relative_to(repository.top)
            if target.resolve() == target and not target.exists():
                with suppress(PermissionError, FileExistsError, NotADirectoryError):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, target, follow_symlinks=False)


def _files(path: Path) -> Iterator[Path]:
    if path.name.startswith(".") or path.name in _NEVER_INCLUDED:
        return
    with suppress(PermissionError):
        if path.is_symlink() or (path.is_file() and path.stat().st_size <= limits.FILE_BYTES):
            yield path
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            for child in path.iterdir():
                yield from _files(child)


def _lend_surroundings(original: Path, folder: PurePosixPath, top: Path) -> None:
    """conf.py often reads what lies around the project, such as ../VERSION."""
    for parent in folder.parents:
        for neighbour in (original / parent).iterdir():
            link = top / parent / neighbour.name
            if neighbour.name != ".git" and not link.exists():
                link.symlink_to(neighbour)
    (top / ".git/info").mkdir(parents=True)  # Discovery takes this for the top of a repository.
    if (original / ".git/info/exclude").is_file():
        shutil.copyfile(original / ".git/info/exclude", top / ".git/info/exclude")
