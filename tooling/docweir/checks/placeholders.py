"""Telling an undefined attribute from a placeholder, by the names that the whole project has."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from docweir.checks.survey import Occurrence, Survey, files_of
from docweir.model import RuleName, slip_of
from docweir.source import Span


def with_known_names(occurrences: Iterable[Occurrence], survey: Survey) -> Iterator[Occurrence]:
    """Make certain what looks like a placeholder, if the project has an attribute of that name."""

    @cache
    def is_known(name: str) -> bool:
        known = survey.attribute_names
        return name.lower() in known or slip_of(name, known) is not None

    @cache
    def partly_unread() -> set[str]:
        """Return the files of pages with a text that only the build has, and may define it."""
        pages = (entry for entry in survey.summaries() if entry[1].name in survey.partly_unread)
        return {path for _, page, own in pages for path in files_of(survey.project, page, own)}

    for occurrence in occurrences:
        problem, span = occurrence.problem, occurrence.problem.span
        if problem.rule == RuleName.UNDEFINED and not problem.is_certain:
            is_asciidoc = survey.project.format_of(span.path) == "asciidoc"
            if (
                is_asciidoc
                and is_known(_typed(span, survey).strip("{}"))
                and span.path not in partly_unread()
            ):
                yield occurrence._replace(problem=replace(problem, is_certain=True))
                continue
        yield occurrence


def _typed(span: Span, survey: Survey) -> str:
    return survey.project.sources.read(span.path).text[span.start : span.end]
