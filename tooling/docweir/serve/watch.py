"""Noticing saves."""

import os
from collections.abc import Iterator
from pathlib import Path

import watchfiles

from docweir.settings import Settings

_IGNORED_FOLDERS = (*watchfiles.DefaultFilter.ignore_dirs, ".docweir-cache", "_build")


class _Filter(watchfiles.DefaultFilter):
    """Judges a path by its part below the root, which may itself lie in an ignored folder."""

    def __init__(self, root: Path) -> None:
        super().__init__(ignore_dirs=_IGNORED_FOLDERS)
        self._root = str(root)
        cache = os.environ.get("DOCWEIR_CACHE_DIR")
        self._cache = Path(cache).resolve() if cache else None

    def __call__(self, change: watchfiles.Change, path: str) -> bool:
        if self._cache and Path(path).is_relative_to(self._cache):
            return False
        return super().__call__(change, path.removeprefix(self._root))


def watch(settings: Settings) -> Iterator[set[str]]:
    """Yields no paths as soon as it is watching, and then the paths of each batch of changes."""
    root = settings.root
    styles = ((root / path).resolve() for path in settings.styles_paths)
    batches = watchfiles.watch(
        root,
        *(folder for folder in styles if not folder.is_relative_to(root)),
        watch_filter=_Filter(root),
        step=20,
        debounce=400,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for count, batch in enumerate(batches):
        if batch or count == 0:
            yield {Path(os.path.relpath(path, root)).as_posix() for _, path in batch}
