"""The files that conf.py and its extensions write as a build starts, which git usually ignores."""

import posixpath
import time
from collections.abc import Iterator
from contextlib import suppress
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from docweir.project import Page
from docweir.sphinxext.context import current

# A file system's clock moves in steps, and is at most one of them behind the real one.
_STEP_SECONDS = 0.02


class Writes:
    """The files that were written since it was made, up to the writing of the pages."""

    def __init__(self) -> None:
        self._since = time.time_ns()
        self._until: int | None = None
        self._known: set[str] = set()
        time.sleep(_STEP_SECONDS)

    def stop(self) -> None:
        """Take any later change for a writer's: a preview lives on for hours."""
        self._until = self._until or time.time_ns()

    def include(self, env: BuildEnvironment, path: str) -> bool:
        project, variant = current(env)
        real, variants = project.sources.locate(path).path, project.settings.variants.values()
        if any(real in project.conf_run(each).written for each in variants):
            return real in project.conf_run(variant).written
        with suppress(OSError):
            status = (project.sources.root / path).stat()
            until = self._until or time.time_ns()
            if any(self._since < at <= until for at in (status.st_mtime_ns, status.st_ctime_ns)):
                self._known.add(path)
        return path in self._known


_WRITES: WeakKeyDictionary[Config, Writes] = WeakKeyDictionary()


def watch(config: Config, writes: Writes) -> None:
    """Use `writes`, which was made before conf.py ran."""
    _WRITES[config] = writes


def was_written(env: BuildEnvironment, path: str) -> bool:
    """Tell whether this build wrote the file at this path from the root."""
    return env.config in _WRITES and _WRITES[env.config].include(env, path)


def setup(app: Sphinx) -> None:
    if app.config not in _WRITES and (app.confdir / "conf.py").is_file():
        watch(app.config, Writes())
    if writes := _WRITES.get(app.config):
        app.connect("write-started", lambda *_: writes.stop(), priority=0)


def summary_pages(env: BuildEnvironment, page: Page, text: str) -> Iterator[str]:
    """Yield the pages that `autosummary` lists in a page. It rewrites only those that change."""
    if "autosummary_filename_map" not in env.config or "auto" not in text:
        return
    from sphinx.ext.autosummary.generate import find_autosummary_in_lines

    with logging.suppress_logging():  # autosummary has said what it cannot import.
        entries = find_autosummary_in_lines(text.splitlines(), filename=page.name)
    for name, folder, *_ in entries:
        if folder is not None:
            name = env.config.autosummary_filename_map.get(name, name)
            yield posixpath.normpath(posixpath.join(folder.replace("\\", "/"), name))
