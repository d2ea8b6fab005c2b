"""Where `Sources` gets its files: the interface, and unsaved changes over any tree."""

import io
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import BinaryIO, Literal

from docweir.source.facts import Located
from docweir.source.stamps import Stamps

Kind = Literal["file", "folder", "link"]


class Tree(ABC):
    """The files under a root. Paths are from the root, and a real one is what `locate` gave."""

    root: Path
    home: Path  # The root in the working tree, where git is asked. Only a copy has another.
    stamps: Stamps  # Of all on disk that the answers so far rest on.

    @abstractmethod
    def locate(self, path: str) -> Located:
        """Follow a path. It may hold "..", be absolute, or pass through symbolic links."""

    @abstractmethod
    def open(self, real: str) -> BinaryIO:
        """Open a file, or raise OSError."""

    @abstractmethod
    def entries(self, real: str) -> dict[str, Kind]:
        """List a folder, or raise OSError."""

    @abstractmethod
    def files_below(self, folder: str) -> Iterable[str]:
        """List the path from `folder` of every file in it, through links but not in loops."""

    @abstractmethod
    def link_target(self, path: str) -> str | None:
        """Return the target, if the path is a symbolic link."""

    @abstractmethod
    def is_text_link(self, real: str) -> bool:
        """Say whether a file is a symbolic link that git wrote as text (`core.symlinks`)."""

    @abstractmethod
    def is_tracked(self, path: str) -> bool:
        """Say whether git tracks the file, or any file in the folder."""


class Overlay(Tree):
    """A tree with unsaved files, moved files and hidden files. A move's new path is unsaved."""

    def __init__(
        self,
        base: Tree,
        unsaved: Mapping[str, bytes],
        moves: Mapping[str, str] = {},
        hidden: Set[str] = frozenset(),
    ) -> None:
        self.root, self.home, self.stamps = base.root, base.home, base.stamps
        self._base, self._unsaved, self._moves, self._hidden = base, unsaved, moves, hidden

    def locate(self, path: str) -> Located:
        state, real = self._base.locate(path)
        if self._moves and (state, real) == ("missing", path):
            # After a planned move, ".." may leave a folder that is not yet on disk.
            state, real = self._base.locate(posixpath.normpath(path))
        if state == "outside":
            return Located(state, real)
        if real in self._moves and self.link_target(path):  # A link to the file follows it.
            return Located("file", self._moves[real])
        if real in self._moves or real in self._hidden:
            return Located("missing", real)
        if real in self._unsaved:
            return Located("file", real)
        return Located("folder" if state == "missing" and self._new_below(real) else state, real)

    def open(self, real: str) -> BinaryIO:
        return io.BytesIO(self._unsaved[real]) if real in self._unsaved else self._base.open(real)

    def entries(self, real: str) -> dict[str, Kind]:
        new: dict[str, Kind] = {
            path.partition("/")[0]: "folder" if "/" in path else "file"
            for path in self._new_below(real)
        }
        is_new = new and self._base.locate(real).state != "folder"
        return new if is_new else new | self._base.entries(real)

    def files_below(self, folder: str) -> Iterable[str]:
        old = self._base.files_below(folder)
        names = [name for name in old if prefix_of(folder) + name not in self._moves]
        return [*names, *sorted(self._new_below(folder).difference(names))]

    def link_target(self, path: str) -> str | None:
        return self._base.link_target(path)

    def is_text_link(self, real: str) -> bool:
        return real not in self._unsaved and self._base.is_text_link(real)

    def is_tracked(self, path: str) -> bool:
        return self._base.is_tracked(path)

    def _new_below(self, folder: str) -> set[str]:
        prefix = prefix_of(folder)
        return {path[len(prefix) :] for path in self._unsaved if path.startswith(prefix)}


def prefix_of(folder: str) -> str:
    """Return what the paths in a folder start with."""
    return "" if folder == "." else folder + "/"
