"""One variant, built by Sphinx. A `Site` changes global state, so it needs a process to itself."""

import gc
import pickle
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import count

from sphinx.application import ENV_PICKLE_FILENAME
from sphinx.environment import BuildEnvironment
from sphinx.util.build_phase import BuildPhase
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils
from sphinx.util.parallel import SerialTasks

from docweir.build.outcome import BuildWarning, Outcome, OutputError
from docweir.build.sphinx import reproducible
from docweir.build.sphinx.application import Application
from docweir.build.sphinx.reading import ReadPages, finish_reading, read_pages
from docweir.build.sphinx.writing import PageWriter
from docweir.build.task import Task, no_progress
from docweir.formats import FORMATS
from docweir.parallel import Progress
from docweir.patches import hooks, hot_paths, wants_plain_sphinx
from docweir.patches.sidebar import Sidebar
from docweir.sphinxext import extensions
from docweir.sphinxext.chapters import SITE_BUILDERS
from docweir.sphinxext.context import current
from docweir.sphinxext.pages import BLANK_INDEX


class Site:
    def __init__(self, task: Task) -> None:
        project = task.project
        nocolor()
        self.is_plain = wants_plain_sphinx()
        if not self.is_plain:
            hot_paths.apply()
        conf = project.conf_path and (project.settings.root / project.conf_path).parent
        self._patches = ExitStack()  # Held for the life of the process.
        self._patches.enter_context(patch_docutils(conf or None))
        self._patches.enter_context(docutils_namespace())
        self.app = app = Application(task)
        app.builder.finish_tasks = SerialTasks()
        reproducible.leave_out_dates(app)
        self._jobs = task.jobs
        self.writer: PageWriter | None = None
        is_site = task.format in SITE_BUILDERS
        self.is_plain = self.is_plain or hooks.replace_the_loop(app, with_writing=is_site)
        if is_site and not self.is_plain:
            Sidebar(app)
            self.writer = PageWriter(app)
        self._lasting_warnings = app.log.take()
        self._general_warnings: list[BuildWarning] = []
        self.pages_read: ReadPages = {}

    def build(self, progress: Progress = no_progress) -> Outcome:
        app, env = self.app, self.app.env

        def whole() -> None:
            if self.is_plain:
                gc.enable()
                current(env)[0].require_readable()
                app.build(force_all=True)
                reproducible.normalize_output(app)
                return
            # Again, since extensions may have generated pages as they started.
            env.find_files(app.config, app.builder)
            app.builder.compile_update_catalogs()
            self.read(env.found_docs, lambda done, total: progress(done, 2 * total + 1))
            if not extensions.are_predictable(app.config):  # One of them may load it.
                with (app.doctreedir / ENV_PICKLE_FILENAME).open("wb") as file:
                    pickle.dump(env, file, pickle.HIGHEST_PROTOCOL)
            self.write(env.found_docs, lambda done, total: progress(total + done, 2 * total + 1))

        return self.attempt(whole)

    def attempt(self, work: Callable[[], None]) -> Outcome:
        """Run `work`, which reads and writes, and return what has come of the site."""
        try:
            with self.app.working_on("the site"):
                work()
        except OutputError as error:
            if not self.is_plain:  # As Sphinx does, so that extensions remove what they generated.
                with suppress(Exception):
                    self.app.events.emit("build-finished", error)
            return self._outcome(str(error))
        return self._outcome()

    def read(self, pages: Iterable[str], progress: Progress = no_progress) -> set[str]:
        """Read these pages, and return them with any others whose output that changes."""
        self.app.builder.phase = BuildPhase.READING
        pages_read = read_pages(self.app, pages, self._jobs, progress)
        self.pages_read |= pages_read
        stale = finish_reading(self.app)
        self._general_warnings = self.app.log.take()
        return stale | pages_read.keys()

    def write(self, pages: Iterable[str], progress: Progress = no_progress) -> None:
        app = self.app
        app.builder.phase = BuildPhase.RESOLVING
        if self.writer:
            self._general_warnings += self.writer.write(pages, self._jobs, progress)
        else:
            gc.enable()  # Sphinx's own loop has no end of a page to collect at.
            steps, total = count(1), len(app.env.found_docs)
            app.connect("doctree-resolved", lambda *_: progress(next(steps), total))
            reproducible.write_empty_environment(app)
            app.builder.write(None, [], "all")
        app.builder.finish()
        app.events.emit("build-finished", None)
        self._general_warnings += app.log.take()
        reproducible.normalize_output(app)

    def _outcome(self, failure: str | None = None) -> Outcome:
        written = self.writer.written.values() if self.writer else ()
        warnings = {*self._lasting_warnings, *self._general_warnings, *self.app.log.take()}
        warnings.update(*(page.warnings for page in self.pages_read.values()))
        warnings.update(*(page.warnings for page in written))
        if self.app.statuscode and not failure:
            failure = f"Sphinx's {self.app.builder.name} builder reported problems"
        env = self.app.env
        return Outcome(tuple(sorted(warnings)), failure, len(env.found_docs), _count_unread(env))


def export_site(task: Task) -> Outcome:
    site = Site(task)
    try:
        return site.build(task.progress)
    finally:
        site.app.builder.cleanup()


def _count_unread(env: BuildEnvironment) -> int:
    """Count the pages that extensions publish, and that lint cannot read."""
    others = env.found_docs - {page.name for page in current(env)[0].all_pages}
    books = tuple(s for format in FORMATS.values() if format.has_books for s in format.suffixes)
    paths = map(env.doc2path, others)
    return sum(path != BLANK_INDEX and not str(path).endswith(books) for path in paths)
