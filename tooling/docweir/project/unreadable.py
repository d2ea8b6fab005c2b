"""What lint makes of a file or a page that cannot be read."""

from collections.abc import Iterable

from docweir.errors import UnreadableError
from docweir.model import Inclusion, Problem, Reading
from docweir.source import Sources, Span

UNREADABLE = "Structure.Unreadable"


def as_problem(sources: Sources, error: UnreadableError, path: str) -> Problem:
    """Return the error as a problem at its own place, or else at the top of `path`."""
    is_placed = sources.is_file(error.path)
    file = sources.read(error.path if is_placed else path)
    line, cause = (error.line, error.cause) if is_placed else (1, str(error))
    start = file.line_starts[min(line or 1, len(file.line_starts)) - 1]
    message = f"docweir cannot read this: {cause.rstrip('.')}."
    return Problem(UNREADABLE, Span(file.path, start, start), message)


def given_up(sources: Sources, error: UnreadableError, path: str, read: Iterable[str]) -> Reading:
    """Return a reading that has only the error, and includes the files that were `read`.

    Otherwise lint would try each of those files alone.
    """
    problem = as_problem(sources, error, path)
    inclusions = [Inclusion(problem.span, file, is_markup=False) for file in read]
    return Reading(problems=[problem], inclusions=inclusions)
