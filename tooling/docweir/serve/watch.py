"""Noticing saves."""

import contextlib
import os
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import watchfiles

from docweir import limits
from docweir.settings import Settings
from docweir.source.paths import relative

_IGNORED_FOLDERS = (*watchfiles.DefaultFilter.ignore_dirs, ".docweir-cache", "_build")


class _Filter(watchfiles.DefaultFilter):
    """Judges a path by its part below the root, which may itself lie in an ignored folder."""

    def __init__(self, root: Path, is_used: Callable[[str], bool]) -> None:
        super().__init__(ignore_dirs=_IGNORED_FOLDERS)
        self._root = str(root)
        self._is_used = is_used
        cache = os.environ.get("DOCWEIR_CACHE_DIR")
        self._cache = Path(cache).resolve() if cache else None

    def __call__(self, change: watchfiles.Change, path: str) -> bool:
        if self._cache and Path(path).is_relative_to(self._cache):
            return False
        return super().__call__(change, path.removeprefix(self._root)) or self._is_used(path)


def watch(
    settings: Settings, is_used: Callable[[str], bool] = lambda path: False
) -> Iterator[set[str]]:
    """Yields no paths as soon as it is watching, and then the paths of each batch of changes.

    A file in a folder such as `_build` counts only if `is_used` says so of its whole path.
    """
    root = settings.root
    styles = ((root / path).resolve() for path in settings.styles_paths)
    batches = watchfiles.watch(
        root,
        *(folder for folder in styles if not folder.is_relative_to(root)),
        watch_filter=_Filter(root, is_used),
        step=20,
        debounce=400,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    seen: dict[str, int | None] = {}
    for count, batch in enumerate(batches):
        # A conf.py that generates files writes them again in each build, which would never end.
        contents = {path: _checksum(path) for _, path in batch}
        changed = [path for path, now in contents.items() if now is None or now != seen.get(path)]
        seen.update(contents)
        if changed or count == 0:
            yield {relative(path, root) for path in changed}


def _checksum(path: str) -> int | None:
    """None for what is gone, or too large, or no ordinary file."""
    file = Path(path)
    with contextlib.suppress(OSError):
        if file.is_file() and not file.is_symlink() and file.stat().st_size <= limits.FILE_BYTES:
            return zlib.crc32(file.read_bytes())
    return None
