"""Files that are not UTF-8 or are past a limit, and the findings that only follow from them."""

from collections.abc import Iterable, Iterator, Set

from msgspec.structs import replace

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey, files_of
from docweir.formats import FORMATS
from docweir.project.unreadable import UNREADABLE, as_problem
from docweir.source import Span

# An unreadable file may set any condition, and use any file.
_ANYWHERE = ("Conditionals.DeadBranch", "Conditionals.UnknownName", "References.UnusedFile")
# These need all of a page, and its values.
_IN_A_PAGE = (
    "Attributes.Undefined",
    "References.",
    "Structure.Callouts",
    "Structure.IncompleteRow",
    "Structure.SectionLevel",
    "Structure.Untitled",
)


class Unreadable(ProjectRule, frozen=True):
    name = UNREADABLE
    severity = "error"
    summary = "A file that is not UTF-8, cannot be opened, or is past a limit."
    explanation = (
        "Such a file is not checked, and a page that has it cannot be built. The rest of the "
        "project is still checked, except for what the file may define or use. While the report "
        "holds this finding, the exit status is 2."
    )
    bad = "= Guide\n\n" + "ifdef::upstream[]\n" * 51 + "Welcome.\n" + "endif::[]\n" * 51
    good = "= Guide\n\nWelcome.\n"
    follows_conditionals = "never"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        sources, inclusions = survey.project.sources, survey.inclusions
        paths = survey.markup_files.keys() - {i.path for i in inclusions if i.encoding}
        paths |= {i.path for i in inclusions if i.is_markup and not i.encoding}
        named = survey.settings.attribute_files
        pages = (page.path for page in survey.project.all_pages)
        paths |= {sources.locate(path).path for path in (*named, *pages)}
        for path in paths:
            if error := sources.utf8_error(path):
                variants = survey.readers_of(path) or survey.settings.variants
                yield Occurrence(as_problem(sources, error, path), variants)


def without_effects(occurrences: Iterable[Occurrence], survey: Survey) -> Iterator[Occurrence]:
    """Leave out what may be wrong only because a file could not be read."""
    occurrences = list(occurrences)
    errors = (o.problem for o in reversed(occurrences) if o.problem.rule == UNREADABLE)
    unread = {problem.span.path: problem for problem in errors}  # The first for each file.
    # An earlier commit keeps them all, or saving a file as UTF-8 would make them new.
    hides = bool(unread) and not survey.project.is_history
    files, references = _in_doubt(survey, unread.keys()) if hides else (set(), set())
    recoded = {i.path for i in survey.inclusions if i.encoding}
    for occurrence in occurrences:
        rule, span = occurrence.problem.rule, occurrence.problem.span
        if rule == UNREADABLE:
            yield occurrence._replace(problem=unread[span.path])
        elif hides and (
            span.path in unread
            or rule in _ANYWHERE
            or (span.path in files and rule.startswith(_IN_A_PAGE))
            or (span in references and rule.startswith("References."))
        ):
            continue
        elif occurrence.problem.fix and span.path in recoded:  # Fixes are written as UTF-8.
            yield occurrence._replace(problem=replace(occurrence.problem, fix=()))
        else:
            yield occurrence


def _in_doubt(survey: Survey, unread: Set[str]) -> tuple[set[str], set[Span]]:
    """Return the files of incomplete pages, and the references whose target may be unread."""
    project, settings = survey.project, survey.settings
    formats = (FORMATS.get(project.format_of(path)) for path in unread)
    may_have_parts = any(format and format.has_books for format in formats)
    infers_books = settings.books is None and not settings.antora
    lacks_values = not unread.isdisjoint(settings.attribute_files)
    files: set[str] = set()
    pages: set[str | None] = {None}  # A reference without a page may lead to any.
    for variant, page, summary in survey.summaries():
        own = set(files_of(project, page, summary))
        # A module looks like a book while its includer is unread, but a real book has parts.
        is_doubtful_book = infers_books and len(own) == 1 and FORMATS[page.format].has_books
        may_be_part = is_doubtful_book or page in survey.alone[variant]
        if lacks_values or not unread.isdisjoint(own) or (may_have_parts and may_be_part):
            files |= own
            pages.add(page.name)
    references = (r for _, _, summary in survey.summaries() for r in summary.references)
    return files, {
        r.span
        for r in references
        if ("#" in r.target if r.kind == "link" else r.target and r.page in pages)
    }
