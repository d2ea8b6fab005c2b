"""A variant's site that is kept up to date by a Sphinx process that stays alive."""

import contextlib
import gc
import pickle
import shutil
import tempfile
import threading
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Literal, Self

from docweir.build.outcome import Outcome
from docweir.build.task import Task
from docweir.build.worker import Worker
from docweir.errors import DocweirError
from docweir.parallel import cores
from docweir.project import Project
from docweir.settings import Settings

_Answer = Outcome | Literal["unchanged", "cold"]
_IDLE_SECONDS = 3


class LiveSite:
    """A variant's site, for a `with`. Its first build is cold; later ones follow the changes."""

    def __init__(self, variant: str) -> None:
        self.variant = variant
        self.revision = 0  # Counts the changes to the output.
        self._indexed = 0  # The revision that the search index is of.
        self._temporary = tempfile.TemporaryDirectory(prefix="docweir-", ignore_cleanup_errors=True)
        self._worker: Worker | None = None
        self._settings = b""
        self._outcome = Outcome()
        self._folder: Path | None = None
        self._writing = threading.Lock()

    def rebuild(self, settings: Settings) -> Outcome:
        """Bring the site up to date. With broken sources it stays, and the outcome says why."""
        answer: _Answer = "cold"
        if self._worker and pickle.dumps(settings) == self._settings:
            with self._writing:
                answer = self._worker.ask()
                self.revision += isinstance(answer, Outcome) and not answer.failure
        if answer == "cold":
            answer = self._build_cold(settings)
        if isinstance(answer, Outcome):
            self._outcome = answer
        if self._outcome.failure:
            self._stop()
        return self._outcome

    @contextlib.contextmanager
    def folder(self, *, with_search: bool = True) -> Iterator[Path | None]:
        """Hold the folder of the last site that built, if any. Nothing writes to it meanwhile.

        Its search index is made only when it is wanted, since that would delay every reload.
        """
        with self._writing:
            if with_search and self._folder and self._indexed != self.revision:
                from docweir.sphinxext.web.search.indexing import write_index

                write_index(self._folder.with_name("doctrees"), self._folder)
                self._indexed = self.revision
            yield self._folder

    def interrupt(self) -> None:
        """Make a `rebuild` that another thread is in return at once, with a failure."""
        if worker := self._worker:
            worker.kill()

    def close(self) -> None:
        self._stop()
        self._temporary.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _build_cold(self, settings: Settings) -> _Answer:
        self._stop()
        self._settings = pickle.dumps(settings)
        home = Path(tempfile.mkdtemp(dir=self._temporary.name))
        self._worker = Worker(_keep_built, settings, self.variant, home, cores(), fork=False)
        answer: _Answer = self._worker.ask()
        unused: Path | None = home
        if isinstance(answer, Outcome) and not answer.failure:
            with self._writing:
                unused = self._folder.parent if self._folder else None
                self._folder = home / "site"
                self.revision += 1
        if unused:
            shutil.rmtree(unused, ignore_errors=True)
        return answer

    def _stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()


def _keep_built(pipe: Connection, settings: Settings, variant: str, home: Path, jobs: int) -> None:
    from docweir.build.live.incremental import IncrementalSite, NeedsColdBuild
    from docweir.patches.hot_paths import collect_garbage

    try:
        pipe.recv()
        output, scratch = home / "site", home / "doctrees"
        project = Project(settings)
        project.is_previewed = True
        site = IncrementalSite(
            Task(project, settings.variant(variant), "html", output, scratch, jobs)
        )
        pipe.send(site.build())
        while True:
            if not pipe.poll(_IDLE_SECONDS):
                gc.unfreeze()  # The pages of earlier builds are garbage by now.
                collect_garbage()
            pipe.recv()
            pipe.send(site.update() or "unchanged")
    except NeedsColdBuild:
        pipe.send("cold")
    except (DocweirError, OSError) as error:
        pipe.send(Outcome(failure=str(error)))
