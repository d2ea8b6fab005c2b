"""Telling whether files have changed on disk, without reading them again."""

import os
import time
from collections.abc import Iterable

# Within one tick of a file system's clock, a second change can leave the same stamp.
_TICK_NS = 2_000_000_000
_Stamp = tuple[int, ...] | None


class Stamps:
    """Files and folders, as they were just before they were used."""

    def __init__(self, paths: Iterable[str] = (), read_since: int = 0) -> None:
        """Start with files that have been read already, at some time after `read_since`."""
        self._stamps = {path: _stamp(path) for path in paths}
        # The change time also catches an older file that is moved into place.
        self._doubtful = {p for p, s in self._stamps.items() if s and max(s[:2]) >= read_since}

    @property
    def paths(self) -> Iterable[str]:
        return self._stamps.keys()

    def add(self, path: str) -> None:
        if path not in self._stamps:
            stamp = self._stamps[path] = _stamp(path)
            if stamp and abs(time.time_ns() - stamp[0]) < _TICK_NS:
                self._doubtful.add(path)

    def forget(self, path: str) -> None:
        """Drop the stamp of a file that will be read anew."""
        del self._stamps[path]
        self._doubtful.discard(path)

    def changed(self) -> list[str]:
        """List the paths that have certainly changed."""
        return [path for path, stamp in self._stamps.items() if _stamp(path) != stamp]

    def suspects(self) -> set[str]:
        """Return the paths that may have changed."""
        return self._doubtful.union(self.changed())

    def may_have_changed(self) -> bool:
        return bool(self._doubtful or self.changed())


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
