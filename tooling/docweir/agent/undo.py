"""Leaving the project as it was, although extensions write pages into it."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any


class _Journal:
    """What each path was before this process first changed it."""

    def __init__(self, root: str) -> None:
        self._root = os.path.join(os.path.realpath(root), "")
        self._files: dict[str, tuple[bytes, os.stat_result] | None] = {}
        self._folders: dict[str, bool] = {}  # Whether each was there.
        self.is_open = True

    def note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self.is_open:
            return
        if event == "open":
            paths = arguments[:1] if arguments[2] & (os.O_WRONLY | os.O_RDWR) else ()
        elif event in ("os.mkdir", "os.remove", "os.rmdir", "shutil.rmtree"):
            # A name in an open folder is a step of `rmtree`, which has been noted as a whole.
            paths = arguments[:1] if event == "shutil.rmtree" or arguments[-1] == -1 else ()
        else:
            paths = arguments[:2] if event == "os.rename" else ()
        for path in (os.path.realpath(os.fsdecode(p)) for p in paths if not isinstance(p, int)):
            if path.startswith(self._root):
                self._keep(path, event)

    def _keep(self, path: str, event: str) -> None:
        if event == "os.mkdir" or os.path.isdir(path):
            self._folders.setdefault(path, os.path.isdir(path))
            if event in ("shutil.rmtree", "os.rename"):
                for entry in os.scandir(path):
                    if not entry.is_symlink():
                        self._keep(entry.path, event)
        elif path not in self._files:
            self._files[path] = None
            if os.path.exists(path):
                try:
                    with open(path, "rb") as file:
                        self._files[path] = file.read(), os.stat(path)
                except OSError:
                    del self._files[path]

    def undo(self) -> None:
        self.is_open = False
        for folder in sorted(filter(self._folders.get, self._folders)):
            os.makedirs(folder, exist_ok=True)
        for path, old in self._files.items():
            with suppress(OSError):
                if old is None:
                    os.remove(path)
                    continue
                with open(path, "wb") as file:
                    file.write(old[0])
                os.chmod(path, old[1].st_mode)
                os.utime(path, ns=(old[1].st_atime_ns, old[1].st_mtime_ns))
        for folder in sorted(self._folders, reverse=True):
            if not self._folders[folder]:
                with suppress(OSError):
                    os.rmdir(folder)


@contextmanager
def undoing_writes(root: str) -> Iterator[None]:
    """Undo, at the end, all that this process has written below `root`."""
    journal = _Journal(root)
    sys.addaudithook(journal.note)
    try:
        yield
    finally:
        journal.undo()
