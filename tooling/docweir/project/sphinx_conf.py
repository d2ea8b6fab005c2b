"""The agent's answer about a project's `conf.py`, kept for as long as what it rests on holds."""

import os
import sys
from pathlib import Path
from typing import Literal

from docweir.model.wording import some_of
from docweir.project.answer import Answer, ConfRun, ask_about
from docweir.project.environment import AGENT, python_of
from docweir.settings import Settings, Variant
from docweir.source import Sources, cache_file
from docweir.source.stamps import Stamps

CacheUse = Literal["none", "read", "read and write"]
_CACHE = "sphinx"
_MOST_NAMES = 5
# They choose what an interpreter imports.
_VARIABLES = ("PYTHONPATH", "PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONUSERBASE", "PYENV_VERSION")
# The code that makes an answer, besides the agent.
_OWN_CODE = (
    "project/answer.py",
    "model/sphinx_conf.py",
    "model/myst.py",
    "formats/rst_myst/hooks.py",
)


class Confs:
    """What one `conf.py` gives in each variant."""

    def __init__(
        self,
        settings: Settings,
        sources: Sources,
        path: str,
        cache: CacheUse = "none",
        undoes: bool = True,
    ) -> None:
        self._path, self._key = path, _key(settings, sources, path)
        self._is_own = python_of(settings, sources.tree.home) == sys.executable
        answer = (
            None if cache == "none" else cache_file.load(sources.root, _CACHE, self._key, Answer)
        )
        if answer is None or not _holds(answer, settings, sources, path):
            answer = ask_about(settings, sources, path, starts_sphinx=True, undoes=undoes)
            if cache == "read and write" and answer.is_repeatable and path not in sources.unsaved:
                cache_file.save(sources.root, _CACHE, self._key, answer)
        self._answer = answer
        self.used = answer.used  # The project's files that conf.py has read or imported.
        self._stamp()

    def of(self, variant: Variant) -> ConfRun:
        return self._answer.runs[variant.name]

    def are_current(self, settings: Settings, sources: Sources, path: str) -> bool:
        """Tell whether `conf.py`, the variants and all that the answer rests on are the same."""
        if _key(settings, sources, path) != self._key:
            return False
        if self.stamps.may_have_changed():
            can_tell = self._answer.is_repeatable or not self.stamps.changed()
            self._stamp()
            if not (can_tell and _holds(self._answer, settings, sources, path)):
                self._key = ""
        return bool(self._key)

    @property
    def missing(self) -> list[str]:
        """Return the extensions and themes that are not installed."""
        return list(self._answer.missing)

    @property
    def warnings(self) -> list[str]:
        """Say once what could not be asked, what follows from that, and what to do."""
        missing, failures = self._answer.missing, self._answer.failures
        causes = [
            f"{name} failed ({' '.join(why.split())[:200]})" for name, why in failures.items()
        ]
        if missing:
            verb = "are" if len(missing) > 1 else "is"
            causes.insert(0, f"{some_of(missing, _MOST_NAMES)} {verb} not installed")
        if not causes:
            return []
        if self._is_own:
            advice = "Set 'python' in the settings to the environment that builds the project."
        else:
            advice = "Check that sphinx-build runs in the environment that 'python' names."
        return [
            f"{self._path}: {', and '.join(causes[:_MOST_NAMES])}, so lint allows for unknown "
            f"directives, roles and targets. {advice}"
        ]

    def _stamp(self) -> None:
        self.stamps = Stamps()
        for path in (*self.used, *self._answer.basis.contents):
            self.stamps.add(path)
        # Every file that comes or goes in a folder changes the folder's stamp.
        for path, kind in self._answer.basis.kinds.items():
            if not kind:
                self.stamps.add(path)


def _key(settings: Settings, sources: Sources, path: str) -> str:
    """Digest the question, the interpreter, and the code that answers."""
    python = python_of(settings, sources.tree.home)
    code = (Path(python), *sorted(AGENT.glob("*.py")), *(AGENT.parent / name for name in _OWN_CODE))
    return cache_file.key_of(
        ascii((str(sources.root), settings.source, path, python)),
        sources.read_strictly(path).text,
        [(variant.name, variant.tags) for variant in settings.variants.values()],
        [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, code)],
        [ascii(os.environ.get(name)) for name in _VARIABLES],
    )


def _holds(answer: Answer, settings: Settings, sources: Sources, path: str) -> bool:
    if answer.conf_calls_out:
        again = ask_about(settings, sources, path, starts_sphinx=False)
        if any(run.values != again.runs[name].values for name, run in answer.runs.items()):
            return False
    return answer.basis.holds()
