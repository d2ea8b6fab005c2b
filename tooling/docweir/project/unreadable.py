"""What lint makes of a file or a page that cannot be read."""

import re
from collections.abc import Iterable

from docweir.errors import UnreadableError
from docweir.model import Inclusion, Problem, Reading
from docweir.source import Sources, Span

UNREADABLE = "Structure.Unreadable"
_MESSAGE = re.compile(r"(.+?)(?::(\d+))?: (.*)", re.DOTALL)


def as_problem(sources: Sources, error: UnreadableError, path: str) -> Problem:
    """At the place that the error names, or else at the top of `path`."""
    parts = _MESSAGE.fullmatch(str(error))
    named, line, cause = parts.groups() if parts else ("", None, str(error))
    if sources.locate(named).state != "file":
        named, line, cause = path, None, str(error)
    file = sources.read(named)
    start = file.line_starts[min(int(line or 1), len(file.line_starts)) - 1]
    message = f"docweir cannot read this: {cause.removeprefix('cannot be read: ').rstrip('.')}."
    return Problem(UNREADABLE, Span(file.path, start, start), message)


def given_up(sources: Sources, error: UnreadableError, path: str, read: Iterable[str]) -> Reading:
    """The page counts as including what it had `read`, or lint would try each of those alone."""
    problem = as_problem(sources, error, path)
    inclusions = [Inclusion(problem.span, file, is_markup=False) for file in read]
    return Reading(problems=[problem], inclusions=inclusions)
