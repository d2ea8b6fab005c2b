"""Which files under `source` are documentation."""

import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from docweir import limits
from docweir.errors import DocweirError, FileError
from docweir.layout import publishes_link
from docweir.project.ignored import Ignored
from docweir.settings import Patterns, Settings
from docweir.source import Sources
from docweir.source.tree import Kind, prefix_of

OUTPUT_MARKER = ".docweir-output"
_NOT_SOURCES = frozenset({OUTPUT_MARKER, "pyvenv.cfg", "conda-meta"})
SKIPPED_FOLDERS = frozenset({"_build", "node_modules", "__pycache__"})


def discover(settings: Settings, sources: Sources, suffixes: tuple[str, ...]) -> list[str]:
    """Return the sorted paths of the sources. A link to a file keeps its own name."""
    return Discovery(settings, sources, suffixes).found


class Discovery:
    """One search of `source`. Besides the sources, it notes all that a pattern could match."""

    def __init__(self, settings: Settings, sources: Sources, suffixes: tuple[str, ...]) -> None:
        self._sources = sources
        self.suffixes = suffixes
        self._source_prefix = prefix_of(settings.source)
        self._excluded = Patterns(settings.exclude)
        self._linked_folders: list[str] = []
        self._settings = settings
        self._links_followed = 0
        self.met: list[str] = []  # Every file and folder, from the root.
        self.passed_by: set[str] = set()  # Those that are hidden, excluded or ignored.
        self.text_links: list[str] = []  # Links to folders that git checked out as files.
        self.ignored = Ignored(sources, settings.source)
        self.found = sorted(self._folder(settings.source))

    def _folder(self, folder: str) -> Iterator[str]:
        entries = self._entries(folder)
        prefix = prefix_of(folder)
        if prefix != self._source_prefix and not _NOT_SOURCES.isdisjoint(entries):
            self.passed_by.add(folder)
            return
        for name, kind in sorted(entries.items()):
            path = prefix + name
            self.met.append(path)
            if name.startswith(".") or self._excluded.cover(path[len(self._source_prefix) :]):
                self.passed_by.add(path)
            elif name.endswith(self.suffixes) and self._sources.is_file(path):
                if self.ignored.file(path):
                    self.passed_by.add(path)
                else:
                    yield _printable(path)
            elif not self._enters(kind, path):
                self._note_other(kind, path)
            elif not self.ignored.matches(path, is_folder=True):
                yield from self._folder(path)
            else:
                self.passed_by.add(path)
                if self.ignored.is_tracked(path):
                    yield from self._folder(path)

    def _note_other(self, kind: Kind, path: str) -> None:
        if kind != "file" and self._sources.locate(path).state in ("folder", "outside"):
            self.passed_by.add(path)
        elif "." not in posixpath.basename(path) and (link := self._sources.text_link(path)):
            target = posixpath.join(posixpath.dirname(path), link)
            if self._is_only_way(target):
                self.text_links.append(path)

    def _entries(self, folder: str) -> dict[str, Kind]:
        try:
            return self._sources.tree.entries(self._sources.locate(folder).path)
        except OSError as error:
            raise FileError(folder, f"cannot be read: {error.strerror}") from None

    def _enters(self, kind: Kind, path: str) -> bool:
        if kind != "link":
            return kind == "folder" and posixpath.basename(path) not in SKIPPED_FOLDERS
        state, real = self._sources.locate(path)
        if state == "folder" and publishes_link(self._settings, path):
            return not self._would_loop(path, real)
        return self._is_only_way(path)

    def _is_only_way(self, link: str) -> bool:
        """Tell whether a link is the one way to its folder, which also ends any loop."""
        state, real = self._sources.locate(link)
        known = (self._source_prefix, *self._linked_folders)
        target = prefix_of(real)
        if state != "folder" or any(target.startswith(k) or k.startswith(target) for k in known):
            return False
        self._linked_folders.append(target)
        return True

    def _would_loop(self, link: str, target: str) -> bool:
        self._links_followed += 1
        if self._links_followed > limits.LINKED_FOLDERS:
            raise limits.exceeded(link, "linked folders of pages", limits.LINKED_FOLDERS)
        above = (self._sources.locate(parent.as_posix()).path for parent in Path(link).parents)
        return any(prefix_of(folder).startswith(prefix_of(target)) for folder in above)


class _LenientDiscovery(Discovery):
    """A search of folders that may be excluded because they cannot be read."""

    def _folder(self, folder: str) -> Iterator[str]:
        with suppress(DocweirError):
            yield from super()._folder(folder)


def discover_excluded(settings: Settings, sources: Sources, suffixes: tuple[str, ...]) -> list[str]:
    """Return the sources that only the top-level `exclude` keeps `discover` from finding."""
    if not settings.exclude:
        return []
    found = _LenientDiscovery(replace(settings, exclude=()), sources, suffixes).found
    excluded, prefix = Patterns(settings.exclude), prefix_of(settings.source)
    return [path for path in found if excluded.cover(path[len(prefix) :])]


def is_file(sources: Sources, path: str) -> bool:
    """Say whether a path leads to a file, even outside the root."""
    state = sources.locate(path).state
    return state == "file" or (state == "outside" and (sources.root / path).is_file())


def files_under_root(root: Path, is_entered: Callable[[str], bool] | None = None) -> Iterator[str]:
    """Yield the files and links of a project, without the folders that tools made.

    `is_entered` chooses among the other folders. By default, hidden ones are left out.
    """
    for folder, folders, names in os.walk(root):
        prefix = prefix_of(Path(folder).relative_to(root).as_posix())
        if prefix and not _NOT_SOURCES.isdisjoint((*folders, *names)):
            folders.clear()
            continue
        inner = sorted(set(folders) - SKIPPED_FOLDERS)
        folders[:] = [n for n in inner if (is_entered(prefix + n) if is_entered else n[0] != ".")]
        yield from (prefix + name for name in sorted(names))


def is_always_skipped(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name in SKIPPED_FOLDERS


def _printable(path: str) -> str:
    try:
        path.encode()
    except UnicodeEncodeError:
        raise DocweirError(f"{path!a}: the name is not UTF-8. Rename the file.") from None
    return path
