"""The files of a folder on disk."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from unicodedata import normalize

from docweir.source import git
from docweir.source.facts import Located
from docweir.source.stamps import Stamps
from docweir.source.tree import Kind, Tree

_LONGEST_LINK = 512


class Disk(Tree):
    """A folder on disk. It uses strings and not pathlib, since it runs for every file."""

    def __init__(self, root: Path) -> None:
        self.root = self.home = root.resolve()
        self.stamps = Stamps()
        self._prefix = str(self.root).rstrip(os.sep) + os.sep
        self._real_folders: dict[str, str] = {}
        self._exact_folders: dict[str, bool] = {}
        self._names: dict[str, set[str]] = {}
        self._short: set[str] = set()  # Files that are short enough to be links.
        self._modes: dict[Path, dict[str, str]] = {}  # By repository: submodules have their own.

    def locate(self, path: str) -> Located:
        typed = path
        folder, name = os.path.split(path)
        try:
            if folder not in self._real_folders:
                self.stamps.add(str(self.root / folder))
                self._real_folders[folder] = os.path.realpath(self.root / folder)
            real = self._real_folders[folder].rstrip(os.sep) + os.sep + name
            if os.path.islink(real) or name in ("", ".", ".."):  # noqa: PTH114
                self.stamps.add(real)
                real = os.path.realpath(real)
            if not (real + os.sep).startswith(self._prefix):
                return Located("outside", path)
            path = real[len(self._prefix) :].replace(os.sep, "/") or "."
            status = os.stat(real)  # noqa: PTH116
        except (OSError, ValueError):
            return Located("missing", path)
        if not self._is_exact(os.path.join(self._prefix, typed)):  # noqa: PTH118
            return Located("missing", typed)
        if stat.S_ISDIR(status.st_mode):
            return Located("folder", path)
        if status.st_size <= _LONGEST_LINK:
            self._short.add(path)
        return Located("file" if stat.S_ISREG(status.st_mode) else "missing", path)

    def open(self, real: str) -> BinaryIO:
        self.stamps.add(self._prefix + real)
        return open(self._prefix + real, "rb", buffering=0)  # noqa: PTH123

    def entries(self, real: str) -> dict[str, Kind]:
        self.stamps.add(str(self.root / real))
        with os.scandir(self.root / real) as scan:
            return {
                entry.name: "link" if entry.is_symlink() else "folder" if entry.is_dir() else "file"
                for entry in scan
            }

    def files_below(self, folder: str) -> Iterator[str]:
        return files_below(self.root / folder)

    def link_target(self, path: str) -> str | None:
        with suppress(OSError, ValueError):
            return str((self.root / path).readlink())
        return None

    def is_text_link(self, real: str) -> bool:
        if real in self._short:
            with suppress(OSError), self.open(real) as stream:
                data = stream.read()
                return bool(data) and b"\n" not in data and self._mode(real) == git.LINK_MODE
        return False

    def is_tracked(self, path: str) -> bool:
        return self._mode(path) is not None

    def _mode(self, path: str) -> str | None:
        """Return the path's mode in git's index. Without git, nothing has one."""
        file = self.root / path
        top = git.top_of(file.parent)
        if top is None:
            return None
        folder = top if top.is_relative_to(self.root) else self.root
        if folder not in self._modes:
            self.stamps.add(str(git.git_file(top, "index")))
            self._modes[folder] = _modes_in(folder)
        return self._modes[folder].get(file.relative_to(folder).as_posix())

    def _is_exact(self, absolute: str) -> bool:
        """Say whether a path that exists has the right case. macOS and Windows open any."""
        folder, name = os.path.split(absolute)
        if not (folder + os.sep).startswith(self._prefix) or folder == absolute:
            return True
        if folder not in self._exact_folders:
            self._exact_folders[folder] = self._is_exact(folder)
        return self._exact_folders[folder] and (name in ("", ".", "..") or self._has(folder, name))

    def _has(self, folder: str, name: str) -> bool:
        # macOS may store an accent apart from its letter, where git and other systems do not.
        name = normalize("NFC", name)
        if name not in self._names.get(folder, ()):  # The file may be newer than the list.
            try:
                self._names[folder] = {normalize("NFC", n) for n in os.listdir(folder)}  # noqa: PTH208
            except OSError:
                return True
        return name in self._names[folder]


def files_below(folder: Path, is_entered: Callable[[str], bool] = lambda _: True) -> Iterator[str]:
    """Yield the path from `folder` of every file in it, through symbolic links but not in loops."""
    above = {str(folder): {folder.resolve()}}
    for parent, folders, names in os.walk(folder, followlinks=True):
        inner = (Path(parent, name) for name in sorted(folders))
        real = {f.name: f.resolve() for f in inner if is_entered(f.relative_to(folder).as_posix())}
        folders[:] = [name for name in real if real[name] not in above[parent]]
        for name in folders:
            above[os.path.join(parent, name)] = {*above[parent], real[name]}  # noqa: PTH118
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path.relative_to(folder).as_posix() for path in paths if path.is_file())


def _modes_in(folder: Path) -> dict[str, str]:
    """Return the mode of each file in git's index, and "folder" for the folders above them."""
    modes = {}
    with suppress(git.GitError):
        for row in git.rows(folder, "ls-files", "--stage", "-z"):
            path = row.partition("\t")[2]
            modes[path] = row[:6]
            while (path := path.rpartition("/")[0]) and path not in modes:
                modes[path] = "folder"
    return modes
