"""Telling which files have changed since a build used them."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from sphinx.application import Sphinx

from docweir.sphinxext.context import current

_Stamp = tuple[int, ...]
_UNSURE: _Stamp = (-1,)


class Stamps:
    def __init__(self, paths: Iterable[str], read_since: int) -> None:
        """A file that changed after `read_since` may have been read before that change."""
        stamps = {path: _stamp(path) for path in paths}
        self._stamps = {p: _UNSURE if s and s[0] >= read_since else s for p, s in stamps.items()}

    @property
    def paths(self) -> Iterable[str]:
        return self._stamps.keys()

    def still_hold(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self._stamps.items())


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return ()
    # The change time also catches an older file that is moved into place.
    return max(status.st_ctime_ns, status.st_mtime_ns), status.st_ino, status.st_size


def files_of_whole_site(app: Sphinx) -> Iterator[str]:
    """The files that bear on every page: attributes, conf.py, its modules, templates and styles."""
    project, variant = current(app.env)
    root, config = project.settings.root, app.config
    with project.sources.recording() as facts:
        project.rst_options(variant)
    yield from (str(root / question[1:]) for question in facts)
    for folder in (root, app.srcdir):
        yield from (str(folder / name) for name in ("conf.py", "docutils.conf"))
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None) or ""
        if file.startswith(f"{root}{os.sep}") and "site-packages" not in file:
            yield file
    assets = [*config.templates_path, *config.html_static_path, *config.html_extra_path]
    assets += [*config.html_theme_path, config.html_logo, config.html_favicon]
    for asset in filter(None, assets):
        path = Path(app.confdir, asset)
        yield from map(str, (path, *path.rglob("*")))
