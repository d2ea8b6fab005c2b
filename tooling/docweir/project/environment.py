"""The Python environment of a project's own Sphinx, and starting the agent in it."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from docweir import limits
from docweir.errors import DocweirError, FileError
from docweir.settings import Settings
from docweir.source import Sources

AGENT = Path(__file__).parent.parent / "agent"
_VARIABLE = "DOCWEIR_PYTHON"


class SphinxEndedError(FileError):
    """The agent ran out of time, or its process ended, after `conf.py` had run."""


def python_of(settings: Settings, home: Path) -> str:
    """Return the interpreter that the settings name. `home` is the root of the working tree."""
    name = os.environ.get(_VARIABLE) or settings.python
    if not name:
        return sys.executable
    import shutil

    # A link is not followed: it is the link's folder that makes an environment.
    path = home / Path(name).expanduser()
    inside = (path / "bin" / "python", path / "Scripts" / "python.exe", path / "python.exe")
    places = map(str, (path, *inside, *([name] if Path(name).name == name else ())))
    if found := next(filter(None, map(shutil.which, places)), None):
        return os.path.abspath(found)  # noqa: PTH100
    raise _bad_python(settings, "there is no such program")


def ask(
    settings: Settings,
    sources: Sources,
    conf_path: str,
    task: str,
    seconds: int = 0,
    **more: object,
) -> Any:
    """Run a task of the agent, which is a module of `docweir/agent`, and return its answer."""
    import tempfile

    python, seconds = python_of(settings, sources.tree.home), seconds or limits.SPHINX_SECONDS
    own_path = [os.path.abspath(folder) for folder in sys.path]  # noqa: PTH100
    with tempfile.TemporaryDirectory(prefix="docweir-", ignore_cleanup_errors=True) as scratch:
        request = {
            "task": task,
            "root": str(sources.root),
            "source": os.path.normpath(sources.root / settings.source),
            "conf": str(sources.root / conf_path),
            "code": sources.read_strictly(conf_path).text,
            "scratch": scratch,
            "seconds": seconds,
            "search_path": own_path if python == sys.executable else None,
            **more,
        }
        try:
            status = _run(python, request, Path(scratch), seconds)
        except OSError as error:
            raise _bad_python(settings, f"it cannot be run: {error.strerror}") from None
        with suppress(ValueError):
            if Path(scratch, "started").exists():
                return json.loads(Path(scratch, "answer").read_bytes())
        last = Path(scratch, "log").read_text("utf-8", "replace").strip().rpartition("\n")[2]
        if not Path(scratch, "started").exists() and python != sys.executable:
            raise _bad_python(settings, last if last.startswith("it has") else "it is no Python 3")
        kind = SphinxEndedError if Path(scratch, "sphinx").exists() else FileError
    if status is None:
        raise kind(conf_path, f"did not finish within {seconds} seconds")
    raise kind(conf_path, f"ended its process, with status {status}")


def _run(python: str, request: dict[str, Any], scratch: Path, seconds: int) -> int | None:
    """Return the agent's exit status, or None once it is stopped with all that it has started."""
    import signal
    import subprocess

    # Files and not pipes, which a program that conf.py has started could hold open.
    with (scratch / "answer").open("wb") as output, (scratch / "log").open("wb") as log:
        process = subprocess.Popen(
            [python, "-B", AGENT / "__main__.py"],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=log,
            cwd=Path(request["conf"]).parent,
            env=_variables(python),
            start_new_session=True,
        )
    try:
        with suppress(subprocess.TimeoutExpired):
            process.communicate(json.dumps(request).encode(), seconds)
        return process.returncode
    finally:
        if process.poll() is None:
            if hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()


def _variables(python: str) -> dict[str, str]:
    """Return the variables of an activated environment, whose programs conf.py may run."""
    folders = str(Path(python).parent), os.environ.get("PATH", os.defpath)
    return {**os.environ, "PATH": os.pathsep.join(folders)}


def _bad_python(settings: Settings, cause: str) -> DocweirError:
    advice = "Name the Python of the environment in which the project's Sphinx is installed."
    if name := os.environ.get(_VARIABLE):
        return DocweirError(f"{_VARIABLE} names '{name}', but {cause}. {advice}")
    return FileError(
        settings.file or "the settings",
        f"'python' names '{settings.python}', but {cause}. {advice}",
    )
