"""A project's folder as an earlier commit had it, written outside the working tree."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from docweir import limits
from docweir.changes.git import SUBMODULE_MODE, Entry, Repository
from docweir.changes.partial import files_read
from docweir.errors import DocweirError
from docweir.formats import FORMATS
from docweir.project import Project
from docweir.source.git import LINK_MODE, git_file

_NOT_ON_WINDOWS = re.compile(r'[\\:*?"<>|\x00-\x1f]|[. ](?:/|$)')
_NEVER_INCLUDED = ("node_modules", "__pycache__", "_build")
# An ignored folder with more files than this is a build tree, not generated documentation.
_MOST_GENERATED_FILES = 5_000


def check_out(repository: Repository, commit: str, project: Project, top: Path) -> Path:
    """Write the project as the commit has it under `top`. Returns its new root."""
    root = project.sources.root
    folder = PurePosixPath(root.relative_to(repository.top).as_posix())
    copy = top / folder
    entries = repository.entries(commit)
    try:
        copy.mkdir(parents=True)
        own = _under(entries, _earlier_folder(entries, folder, project.files, repository.top))
        # What a sparse checkout lacks today is not gone.
        left_out = repository.left_out(root)
        own = [entry for entry in _safe(own) if entry.path not in left_out]
        # Discovery asks git which files are tracked, and finds the top of the repository.
        repository.track((entry._replace(path=str(folder / entry.path)) for entry in own), top)
        _write(repository, own, root, copy, _fetch(repository, commit, own, project))
        _lend_generated(repository, folder, top)
        _lend_surroundings(repository.top, folder, top, has_conf=bool(project.conf_path))
    except OSError as error:
        raise DocweirError(f"--since: cannot copy the base to {top}: {error.strerror}") from None
    return copy


def changed_outside(repository: Repository, commit: str, root: Path) -> list[str]:
    """List the files that a sparse checkout lacks, and that have changed since the commit."""
    if not (left_out := repository.left_out(root)):
        return []
    folder = PurePosixPath(root.relative_to(repository.top).as_posix())
    earlier = {entry.path: entry.name for entry in _under(repository.entries(commit), folder)}
    return [path for path, name in left_out.items() if earlier.get(path) != name]


def is_unchanged(repository: Repository, commit: str) -> bool:
    """Say whether every file of the repository is as the commit has it, apart from output."""
    return all(_is_output(repository.top, path) for path in repository.changed_files(commit))


def _is_output(top: Path, path: str) -> bool:
    """Say whether a file is one that a run leaves behind, or the report that is being written."""
    with suppress(OSError):
        if os.path.samestat((top / path).stat(), os.fstat(1)):
            return True
    return not {"__pycache__", "_build"}.isdisjoint(path.split("/"))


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


def _safe(entries: list[Entry]) -> list[Entry]:
    """Those whose paths stay in their folder, and that this system can have."""
    return [
        entry
        for entry in entries
        if not {"", "..", ".git"} & set(entry.path.lower().split("/"))
        and not (os.name == "nt" and _NOT_ON_WINDOWS.search(entry.path))
    ]


def _fetch(repository: Repository, commit: str, own: list[Entry], project: Project) -> set[Entry]:
    """Get what a partial clone lacks of the files that are read. Returns the other files."""
    lacking = repository.missing(commit)
    missing = {entry for entry in own if entry.name in lacking}
    suffixes = {suffix for format in FORMATS.values() for suffix in format.suffixes}
    named = {*project.files, project.settings.file or ""}
    fetched: dict[str, bytes] = {}

    def text(path: str) -> str:
        # Until a file is fetched, today's version is the best guess at what it names.
        real = project.sources.locate(path).path
        with suppress(DocweirError):
            return (fetched.get(path) or project.sources.raw(real)).decode(errors="replace")
        return ""

    while missing and (batch := missing & files_read(own, tuple(suffixes), named, text)):
        repository.fetch(batch)
        fetched.update((entry.path, content) for entry, content in repository.contents(batch))
        missing -= batch
    return missing


def _write(
    repository: Repository, entries: list[Entry], original: Path, copy: Path, unread: Set[Entry]
) -> None:
    """The `unread` files are left empty."""
    for folder in {entry.path.rpartition("/")[0] for entry in entries}:
        (copy / folder).mkdir(parents=True, exist_ok=True)
    for entry in entries:
        if entry.mode == SUBMODULE_MODE:
            _write_submodule(entry.name, original / entry.path, copy / entry.path)
        elif entry in unread:
            (copy / entry.path).touch()
    links = {}
    files = [e for e in entries if e.mode != SUBMODULE_MODE and e not in unread]
    for entry, content in repository.checked_out(files, original):
        if entry.mode == LINK_MODE and not _is_text(original / entry.path, content):
            links[copy / entry.path] = _relinked(os.fsdecode(content), original, copy)
        else:
            with suppress(FileExistsError), (copy / entry.path).open("xb") as stream:
                stream.write(content[: limits.FILE_BYTES + 1])
    # The links come last, so that none can redirect a write.
    refused = [link for link, target in links.items() if not _link(link, target)]
    for link in refused:
        target = (link.parent / links[link]).resolve()
        if target.is_relative_to(copy) and not link.is_relative_to(target):
            _copy_files(target, link)


def _is_text(link: Path, target: bytes) -> bool:
    """Whether the working tree has this link as a file, as with `core.symlinks=false`."""
    return not link.is_symlink() and link.is_file() and link.read_bytes() == target


def _link(link: Path, target: str | Path) -> bool:
    """False where links cannot be made, as on Windows without Developer Mode."""
    with suppress(OSError):
        link.symlink_to(Path(target), target_is_directory=(link.parent / target).is_dir())
    return os.path.lexists(link)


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
        _write(submodule, _safe(entries), original, copy, set())


def _lend_generated(repository: Repository, folder: PurePosixPath, top: Path) -> None:
    """Pages may include ignored, generated files. No commit has those, so both sides share them."""
    for path in repository.ignored(str(folder)):
        _copy_files(repository.top / path, top / path)


def _copy_files(original: Path, copy: Path) -> None:
    """Copy a file, or a folder of moderate size. What is already there stays."""
    files = list(islice(_files(original), _MOST_GENERATED_FILES + 1))
    for file in files if len(files) <= _MOST_GENERATED_FILES else ():
        target = copy / file.relative_to(original)
        if target.resolve() == target and not target.exists():
            with suppress(PermissionError, FileExistsError, NotADirectoryError):
                target.parent.mkdir(parents=True, exist_ok=True)
                if file.is_symlink():
                    _link(target, file.readlink())
                else:
                    shutil.copyfile(file, target)


def _files(path: Path) -> Iterator[Path]:
    if path.name.startswith(".") or path.name in _NEVER_INCLUDED:
        return
    with suppress(PermissionError):
        if path.is_symlink() or (path.is_file() and path.stat().st_size <= limits.FILE_BYTES):
            yield path
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            for child in path.iterdir():
                yield from _files(child)


def _lend_surroundings(original: Path, folder: PurePosixPath, top: Path, *, has_conf: bool) -> None:
    """conf.py often reads what lies around the project, such as ../VERSION."""
    for parent in folder.parents:
        for neighbour in (original / parent).iterdir():
            link = top / parent / neighbour.name
            if neighbour.name == ".git" or link.exists() or _link(link, neighbour):
                continue
            if neighbour.name == ".gitignore":
                shutil.copyfile(neighbour, link)
            elif has_conf:
                _copy_files(neighbour, link)
    if (excluded := git_file(original, "info/exclude", shared=True)).is_file():
        (top / ".git/info").mkdir(parents=True, exist_ok=True)
        shutil.copyfile(excluded, top / ".git/info/exclude")
