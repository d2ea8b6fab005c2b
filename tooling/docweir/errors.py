"""The errors that users see as one message, without a traceback."""

from typing import NamedTuple


class Place(NamedTuple):
    """A file, and a line in it unless that is 0."""

    path: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


class DocweirError(Exception):
    """Wrong usage, settings, input or environment. The message names the file and the cause."""


class FileError(DocweirError):
    """An error in one file. `line` is 0 where it is not known."""

    def __init__(self, place: Place | str, cause: str) -> None:
        super().__init__(place, cause)
        self.path, self.line = Place(place) if isinstance(place, str) else place
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.args[0]}: {self.cause}"


class UnreadableError(FileError):
    """A file or a page that cannot be read."""


class LimitError(UnreadableError):
    """Input past one of the stated limits."""


def unexpected(error: BaseException) -> DocweirError:
    """Describe a fault of docweir's own in one line, or in full with DOCWEIR_TRACEBACK."""
    import os
    import traceback

    if os.environ.get("DOCWEIR_TRACEBACK"):
        return DocweirError("".join(traceback.format_exception(error)))
    cause = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    return DocweirError(
        f"unexpected {cause.rstrip('.')}. This is a fault in docweir, and not in your documents. "
        "To report it, run the command again with DOCWEIR_TRACEBACK=1."
    )


def describe(error: Exception) -> str:
    """Return the message that a user gets for any exception."""
    if isinstance(error, OSError):
        return f"{error.filename or 'input or output'}: {error.strerror or error}"
    if isinstance(error, MemoryError):
        return "out of memory"
    return str(error if isinstance(error, DocweirError) else unexpected(error))


def failure_in(file: str, error: BaseException) -> tuple[int, str]:
    """Return the line and the cause of an exception in a project's own Python file."""
    import traceback

    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno or 0, f"SyntaxError: {error.msg}"
    frames = reversed(traceback.extract_tb(error.__traceback__))
    line = next((frame.lineno for frame in frames if frame.filename == file), 0)
    return line or 0, f"{type(error).__name__}: {error}"
