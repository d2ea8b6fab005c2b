"""Keeping every variant built and linted while the files change."""

import contextlib
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from docweir.build import LiveSite, Outcome
from docweir.build.worker import Worker
from docweir.errors import DocweirError, describe
from docweir.model import Finding
from docweir.parallel import cores
from docweir.serve.notes import keep_linting, notes
from docweir.settings import Settings
from docweir.source.signals import uninterrupted

_LINT = "(lint)"  # A task beside the variants' builds, under a name that no variant can have.
_MOST_NOTES = 200


class Preview:
    """The builds and the lint, each in a process that a thread awaits. The viewed one is first."""

    def __init__(
        self, load: Callable[[], Settings], only: Sequence[str], say: Callable[[str], None]
    ) -> None:
        self._load = load
        self._only = only
        self._say = say
        self.settings = load()
        self.variants = [variant.name for variant in self.settings.select(only)]
        self._viewed = self.variants[0]
        self._changed = threading.Condition()  # Guards everything below.
        self._version = 0
        self._run_id = secrets.token_hex(4)  # Tells a page that the server has been started again.
        self._sites: dict[str, LiveSite] = {}
        self._due: set[str] = set()
        self._running: dict[str, threading.Thread] = {}
        self._linter: Worker | None = None
        self._closed = False
        self._outcomes: dict[str, Outcome] = {}
        self._findings: Sequence[Finding] = ()
        self._failures: dict[str, str | None] = {}
        self._used: set[str] = set()
        self._last_saved: Collection[str] = ()

    def refresh(self, saved: Collection[str] = ()) -> None:
        """Start bringing everything up to date, after these files changed."""
        with self._changed:
            self._last_saved = saved
            try:
                settings = self._load()
                self.variants = [variant.name for variant in settings.select(self._only)]
            except DocweirError as error:
                self._record_failure("settings", str(error))
            else:
                self._record_failure("settings", None)
                self.settings = settings
                self._due = {_LINT, *self.variants}
            self._advance()

    def view(self, variant: str) -> None:
        with self._changed:
            if variant != self._viewed and variant in self.variants:
                self._viewed = variant
                self._advance()

    def uses(self, path: str) -> bool:
        """Tell whether any variant has been built from this file, or has looked for it."""
        return path in self._used

    def idle_variants(self) -> tuple[list[str], str]:
        """Return the variants that are up to date, and a revision of them and their sites."""
        with self._changed:
            idle = [v for v in self.variants if v not in self._due and v not in self._running]
            return idle, " ".join(f"{variant}:{self._revision(variant)}" for variant in idle)

    @contextlib.contextmanager
    def site(self, variant: str, *, with_search: bool = False) -> Iterator[tuple[Path | None, str]]:
        """Yield a variant's folder, if it has ever built, and the revision of what is in it."""
        site = self._sites.get(variant)
        with site.folder(with_search=with_search) if site else contextlib.nullcontext() as folder:
            yield folder, self._revision(variant)

    def state(self, variant: str, known: str, timeout: float) -> dict[str, object]:
        """Return what the bar shows, once its version is not `known`, or after `timeout`."""
        with self._changed:
            self._changed.wait_for(lambda: f"{self._run_id}.{self._version}" != known, timeout)
            outcomes = {n: self._outcomes[n] for n in self.variants if n in self._outcomes}
            found = notes(self._findings, outcomes, self._last_saved)
            failures = (self._failures.get(task) for task in ("settings", variant, _LINT))
            busy = self._due | self._running.keys()
            return {
                "version": f"{self._run_id}.{self._version}",
                "revision": self._revision(variant),
                "allRevisions": self.idle_variants()[1],
                "stale": any(map(self._failures.get, ("settings", _LINT))),
                "variants": self.variants,
                "building": variant in busy,
                "linting": _LINT in busy,
                "failures": list(dict.fromkeys(filter(None, failures))),
                "counts": Counter(note.severity for note in found),
                "notes": found[:_MOST_NOTES],
            }

    def close(self) -> None:
        with uninterrupted(), self._changed:
            self._closed = True
            while self._running:  # A task may be just about to start its process.
                for site in self._sites.values():
                    site.interrupt()
                if linter := self._linter:
                    linter.kill()
                self._changed.wait(0.02)
            for site in self._sites.values():
                site.close()
            if self._linter:
                self._linter.stop()

    def _revision(self, variant: str) -> str:
        site = self._sites.get(variant)
        return f"{self._run_id}.{site.revision if site else 0}"

    def _advance(self) -> None:
        """Start the tasks that may start, and wake the pages that wait for news."""
        for task in dict.fromkeys((self._viewed, _LINT, *self.variants)):
            cores_are_busy = task != _LINT and len(self._running) >= cores()
            waits = self._viewed in self._running or cores_are_busy
            may_start = task == self._viewed or not waits
            if may_start and task in self._due and task not in self._running and not self._closed:
                self._due.remove(task)
                thread = threading.Thread(
                    target=self._run_task, args=(task, self.settings), daemon=True
                )
                self._running[task] = thread
                thread.start()
        self._version += 1
        self._changed.notify_all()

    def _run_task(self, task: str, settings: Settings) -> None:
        try:
            failure = self._lint(settings) if task == _LINT else self._build(task, settings)
        except OSError as error:
            failure = describe(error)
        with self._changed:
            del self._running[task]
            if not self._closed:
                self._record_failure(task, failure)
                self._advance()

    def _build(self, variant: str, settings: Settings) -> str | None:
        with self._changed:
            site = self._sites[variant] = self._sites.get(variant) or LiveSite(variant)
        started, revision = time.monotonic(), site.revision
        # A link to the published site would lead the writer out of the preview.
        outcome = self._outcomes[variant] = site.rebuild(replace(settings, relative_links=True))
        self._used.update(outcome.files)
        if site.revision != revision:
            self._say(f"{variant}: built in {time.monotonic() - started:.2f} s")
        return outcome.failure

    def _lint(self, settings: Settings) -> str | None:
        self._linter = self._linter or Worker(keep_linting, settings, self._only, fork=False)
        answer: list[Finding] | str | Outcome = self._linter.ask()
        if isinstance(answer, Outcome):  # The process has ended.
            self._linter.stop()
            self._linter = None
            return answer.failure
        if isinstance(answer, str):
            return answer
        self._findings = answer
        return None

    def _record_failure(self, task: str, failure: str | None) -> None:
        if failure and failure not in self._failures.values():
            self._say(f"error: {failure}")
        self._failures[task] = failure
