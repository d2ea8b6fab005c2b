"""Which files under `source` are documentation."""

import os
import posixpath
from collections.abc import Callable, Iterator
from pathlib import Path

from docweir import limits
from docweir.errors import DocweirError
from docweir.settings import Patterns, Settings
from docweir.source import Sources
from docweir.source.tracked import git_file, top_of

OUTPUT_MARKER = ".docweir-output"
_NOT_SOURCES = frozenset({OUTPUT_MARKER, "pyvenv.cfg", "conda-meta"})
_SKIPPED_FOLDERS = frozenset({"_build", "node_modules", "__pycache__"})

# Says of a path from the root (with a last "/" for a folder): ignored, re-included, or no opinion.
_IgnoreFile = Callable[[str], bool | None]


def discover(settings: Settings, sources: Sources, suffixes: tuple[str, ...]) -> list[str]:
    """The sorted paths from the root, as they are reached: a link to a file keeps its own name."""
    return Walk(settings, sources, suffixes).found


class Walk:
    """One search of `source`. Besides the sources, it notes all that a pattern could match."""

    def __init__(self, settings: Settings, sources: Sources, suffixes: tuple[str, ...]) -> None:
        self._sources = sources
        self._suffixes = suffixes
        self._source_prefix = _prefix(settings.source)
        self._excluded = Patterns(settings.exclude)
        self._linked_folders: list[str] = []
        self._modules = [f"{_prefix(folder)}modules/" for folder in settings.antora]
        self._links_followed = 0
        self.met: list[str] = []  # Every file and folder, from the root.
        self.passed_by: set[str] = set()  # Those that are hidden, excluded or ignored.
        self.text_links: list[str] = []  # Links to folders that git checked out as files.
        self.found = sorted(self._folder(settings.source, _ignore_files_above(settings, sources)))

    def _folder(self, folder: str, ignore_files: list[_IgnoreFile]) -> Iterator[str]:
        entries = self._entries(folder)
        prefix = _prefix(folder)
        if prefix != self._source_prefix and not _NOT_SOURCES.isdisjoint(entries):
            self.passed_by.add(folder)
            return
        if ".gitignore" in entries and _ignore_all not in ignore_files:
            file = self._sources.root / folder / ".gitignore"
            self._sources.stamps.add(str(file))
            ignore_files = [_ignore_file(file, strip=prefix), *ignore_files]
        for name, entry in sorted(entries.items()):
            path = prefix + name
            self.met.append(path)
            if name.startswith(".") or self._excluded.cover(path[len(self._source_prefix) :]):
                self.passed_by.add(path)
            elif name.endswith(self._suffixes) and self._sources.locate(path).state == "file":
                if _ignored(path, ignore_files) and not self._is_tracked(path):
                    self.passed_by.add(path)
                else:
                    yield _printable(path)
            elif not self._enters(entry, path):
                self._note_other(entry, path)
            elif not _ignored(path + "/", ignore_files):
                yield from self._folder(path, ignore_files)
            else:
                self.passed_by.add(path)
                if self._is_tracked(path):
                    yield from self._folder(path, [_ignore_all])

    def _is_tracked(self, path: str) -> bool:
        """git ignores no file that it tracks."""
        return self._sources.tracked.holds(self._sources.locate(path).path)

    def _note_other(self, entry: os.DirEntry[str] | None, path: str) -> None:
        if entry and entry.is_dir():
            self.passed_by.add(path)
        elif "." not in posixpath.basename(path) and (link := self._sources.text_link(path)):
            target = posixpath.join(posixpath.dirname(path), link)
            if self._is_only_way(target):
                self.text_links.append(path)

    def _entries(self, folder: str) -> dict[str, os.DirEntry[str] | None]:
        """What is not yet on disk has no entry."""
        unsaved = dict.fromkeys(self._sources.unsaved_in(self._sources.locate(folder).path))
        self._sources.stamps.add(str(self._sources.root / folder))
        try:
            with os.scandir(self._sources.root / folder) as scan:
                return unsaved | {entry.name: entry for entry in scan}
        except OSError as error:
            if unsaved and isinstance(error, FileNotFoundError):
                return unsaved
            raise DocweirError(f"{folder}: cannot be read: {error.strerror}") from None

    def _enters(self, entry: os.DirEntry[str] | None, path: str) -> bool:
        if entry is None or not entry.is_symlink():
            is_folder = entry.is_dir() if entry else self._sources.locate(path).state == "folder"
            return is_folder and posixpath.basename(path) not in _SKIPPED_FOLDERS
        state, real = self._sources.locate(path)
        if state == "folder" and self._is_in_pages(path):
            return not self._would_loop(path, real)
        return self._is_only_way(path)

    def _is_only_way(self, link: str) -> bool:
        """A link counts only if it is the one way to its folder, which also ends any loop."""
        state, real = self._sources.locate(link)
        known = (self._source_prefix, *self._linked_folders)
        target = _prefix(real)
        if state != "folder" or any(target.startswith(k) or k.startswith(target) for k in known):
            return False
        self._linked_folders.append(target)
        return True

    def _is_in_pages(self, path: str) -> bool:
        """Antora publishes a linked module or folder of pages again, under the link's name."""
        own = (path[len(prefix) :] for prefix in self._modules if path.startswith(prefix))
        return any(rest.split("/")[1:2] in ([], ["pages"]) for rest in own)

    def _would_loop(self, link: str, target: str) -> bool:
        self._links_followed += 1
        if self._links_followed > limits.LINKED_FOLDERS:
            raise limits.exceeded(link, "linked folders of pages", limits.LINKED_FOLDERS)
        above = (self._sources.locate(parent.as_posix()).path for parent in Path(link).parents)
        return any(_prefix(folder).startswith(_prefix(target)) for folder in above)


def is_always_skipped(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name in _SKIPPED_FOLDERS


def _prefix(folder: str) -> str:
    return "" if folder == "." else folder + "/"


def _printable(path: str) -> str:
    try:
        path.encode()
    except UnicodeEncodeError:
        raise DocweirError(f"{path!a}: the name is not UTF-8. Rename the file.") from None
    return path


def _ignore_all(path: str) -> bool:
    """Inside an ignored folder, no pattern can include a file again."""
    return True


def _ignored(path: str, ignore_files: list[_IgnoreFile]) -> bool:
    """The nearest .gitignore with an opinion decides."""
    verdicts = (ignore_file(path) for ignore_file in ignore_files)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _ignore_files_above(settings: Settings, sources: Sources) -> list[_IgnoreFile]:
    """The ignore files between `source` and the top of its repository, nearest first."""
    root, source = settings.root, settings.root / settings.source
    top = top_of(source) or root
    places = [(f, f / ".gitignore") for f in source.parents if f.is_relative_to(top)]
    found = []
    for folder, file in [*places, (top, git_file(top, "info/exclude", shared=True))]:
        sources.stamps.add(str(file))
        if not file.is_file():
            continue
        if folder.is_relative_to(root):
            ignore_file = _ignore_file(file, strip=_prefix(folder.relative_to(root).as_posix()))
        else:
            ignore_file = _ignore_file(file, add=root.relative_to(folder).as_posix())
        # Whoever runs docweir on an ignored folder wants it read.
        if not ignore_file(_prefix(settings.source)):
            found.append(ignore_file)
    return found


def _ignore_file(file: Path, strip: str = "", add: str = "") -> _IgnoreFile:
    try:
        lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError:
        lines = []
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    if not lines:
        return lambda path: None

    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([line], backend="simple")
        except ValueError:
            return False  # git passes over such a line too.
        return True

    spec = GitIgnoreSpec.from_lines(filter(is_valid, lines), backend="simple")
    return lambda path: spec.check_file(posixpath.join(add, path[len(strip) :])).include
