"""Putting the failures of Sphinx, conf.py and extensions in plain words."""

import errno
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from sphinx.errors import ConfigError, ExtensionError, ThemeError, VersionRequirementError

from docweir.build.outcome import OutputError
from docweir.errors import DocweirError, failure_in
from docweir.project import Project

_SETUP_ERRORS = (ConfigError, ExtensionError, ThemeError, VersionRequirementError)
_DOCWEIR = str(Path(__file__).parents[2])
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def setup_error(error: BaseException, project: Project) -> BaseException:
    """Describe what stopped Sphinx from starting, at its line in conf.py if it has one."""
    if plain := _plain_cause(error):
        return plain
    conf = project.conf_path or "conf.py"
    conf_file = str(project.settings.root / conf)
    for cause in reversed(list(_causes(error))):
        if line := failure_in(conf_file, cause)[0]:
            return DocweirError(f"{conf}:{line}: {_describe(cause)}")
    if isinstance(error, _SETUP_ERRORS):
        return DocweirError(f"{conf}: {' '.join(str(error).split())}{_advice(error)}")
    return DocweirError(f"{conf}: {_describe(error)}{_raised_at(error, project)}")


def _advice(error: BaseException) -> str:
    """Say where to install an extension or a theme, if the error is that one is missing."""
    lacks_module = any(isinstance(cause, ModuleNotFoundError) for cause in _causes(error))
    if not (lacks_module or str(error).startswith("no theme named")):
        return ""
    return (
        ". A build uses docweir's own environment, whatever 'python' names, so install it "
        f"for {sys.executable}."
    )


def build_error(error: BaseException, subject: str, project: Project) -> BaseException:
    """Return the error as one that can cross between processes, and that users can act on."""
    return _plain_cause(error) or OutputError(
        f"Sphinx failed on {subject}: {_describe(error)}{_raised_at(error, project)}"
    )


def _plain_cause(error: BaseException) -> BaseException | None:
    for cause in _causes(error):
        if isinstance(cause, DocweirError | OutputError):
            return cause
        if isinstance(cause, OSError) and cause.errno in _NO_ROOM:
            return cause
    return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """Yield an error, and those that Sphinx wrapped in it."""
    while error is not None:
        yield error
        error = getattr(error, "orig_exc", None) or error.__cause__


def _describe(error: BaseException) -> str:
    """Describe the innermost cause of an error in a line."""
    if os.environ.get("DOCWEIR_TRACEBACK"):
        return "".join(traceback.format_exception(error))
    *_, cause = _causes(error)
    return f"{type(cause).__name__}: {' '.join(str(cause).split())}".removesuffix(": ")


def _raised_at(error: BaseException, project: Project) -> str:
    """Name the last place in the project's own code or templates that the error passed."""
    *_, cause = _causes(error)
    root = f"{project.settings.root}{os.sep}"
    for frame in reversed(traceback.extract_tb(cause.__traceback__)):
        path = frame.filename.removeprefix(root)
        is_library = "site-packages" in path or frame.filename.startswith(_DOCWEIR)
        if path != frame.filename and not is_library:
            return f" (at {path}:{frame.lineno})"
    return ""
