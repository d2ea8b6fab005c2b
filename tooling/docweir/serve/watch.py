"""Noticing saves, for the preview and for `lint --watch`."""

import contextlib
import math
import os
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import watchfiles

from docweir import limits
from docweir.source.paths import relative

_IGNORED_FOLDERS = (*watchfiles.DefaultFilter.ignore_dirs, ".docweir-cache", "_build")


def watch(
    root: Path,
    more_folders: Sequence[str] = (),
    is_used: Callable[[str], bool] = lambda path: False,
    poll_seconds: float = math.inf,
) -> Iterator[set[str]]:
    """Yield the paths of each batch of changes, and none at the start and after `poll_seconds`.

    A file in a folder such as `_build` counts only if `is_used` says so of its whole path.
    """
    is_ordinary = watchfiles.DefaultFilter(ignore_dirs=_IGNORED_FOLDERS)
    cache = Path(os.environ.get("DOCWEIR_CACHE_DIR") or root / ".docweir-cache").resolve()
    folders = ((root / path).resolve() for path in more_folders)
    batches = watchfiles.watch(
        root,
        *(folder for folder in folders if not folder.is_relative_to(root)),
        watch_filter=None,
        step=10,
        debounce=200,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    seen: dict[str, int | None] = {}
    due = 0.0
    for batch in batches:
        # A conf.py that generates files writes them again in each run, which would never end.
        contents = {
            path: _checksum(Path(path))
            for change, path in batch
            # The root may itself lie in an ignored folder.
            if is_ordinary(change, path.removeprefix(str(root))) or is_used(path)
            if not Path(path).is_relative_to(cache)
        }
        changed = [path for path, now in contents.items() if now is None or now != seen.get(path)]
        seen.update(contents)
        if changed or time.monotonic() >= due:
            yield {relative(path, root) for path in changed}
            due = time.monotonic() + poll_seconds


def _checksum(path: Path) -> int | None:
    """Hash a file's bytes or a folder's names. Return None for anything else, or too large."""
    with contextlib.suppress(OSError):
        if path.is_symlink():
            return None
        if path.is_dir():
            return hash(frozenset(path.iterdir()))
        if path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
            return zlib.crc32(path.read_bytes())
    return None
