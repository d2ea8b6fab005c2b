"""The Python environment of a project's own Sphinx, and starting the agent in it."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from docweir import limits
from docweir.errors import DocweirError, FileError
from docweir.settings import Settings
from docweir.source import Sources

AGENT = Path(__file__).parent.parent / "agent"
_VARIABLE = "DOCWEIR_PYTHON"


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
    seconds: int = limits.SPHINX_SECONDS,
    **more: object,
) -> Any:
    """Run a task of the agent, which is a module of `docweir/agent`, and return its answer."""
    import subprocess
    import tempfile

    python = python_of(settings, sources.tree.home)
    own_path = [os.path.abspath(folder) for folder in sys.path]  # noqa: PTH100
    with tempfile.TemporaryDirectory(prefix="docweir-", ignore_cleanup_errors=True) as scratch:
        request = {
            "task": task,
            "root": str(sources.root),
            "source": str(sources.root / settings.source),
            "conf": str(sources.root / conf_path),
            "code": sources.read_strictly(conf_path).text,
            "scratch": scratch,
            "search_path": own_path if python == sys.executable else None,
            **more,
        }
        # Files and not pipes, which a program that conf.py has started could hold open.
        output, log = Path(scratch, "answer"), Path(scratch, "log")
        try:
            with output.open("wb") as stdout, log.open("wb") as stderr:
                run = subprocess.run(
                    [python, "-B", AGENT / "__main__.py"],
                    input=json.dumps(request).encode(),
                    stdout=stdout,
                    stderr=stderr,
                    cwd=(sources.root / conf_path).parent,
                    env=_variables(python),
                    timeout=seconds,
                    check=False,
                )
        except subprocess.TimeoutExpired:
            raise FileError(conf_path, f"did not finish within {seconds} seconds") from None
        except OSError as error:
            raise _bad_python(settings, f"it cannot be run: {error.strerror}") from None
        try:
            return json.loads(output.read_bytes())
        except ValueError:
            last = log.read_text("utf-8", "replace").strip().rpartition("\n")[2]
    cause = f"ended its process, with status {run.returncode}"
    raise FileError(conf_path, f"{cause}: {last}" if last else cause)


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
