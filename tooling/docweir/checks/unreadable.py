"""Files that are not UTF-8 or are past a limit, and the findings that only follow from them."""

import posixpath
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.model import Problem, RuleName
from docweir.project.unreadable import UNREADABLE, as_problem


class Unreadable(ProjectRule, frozen=True):
    name = UNREADABLE
    severity = "error"
    summary = "A file that is not UTF-8, cannot be opened, or is past a limit."
    explanation = (
        "Such a file is not checked, and a page that has it cannot be built. The rest of the "
        "project is still checked. While the report holds this finding, the exit status is 2."
    )
    bad = "= Guide\n\n" + "ifdef::upstream[]\n" * 51 + "Welcome.\n" + "endif::[]\n" * 51
    good = "= Guide\n\nWelcome.\n"
    follows_conditionals = "never"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        sources = survey.project.sources
        inclusions = [i for _, _, summary in survey.summaries() for i in summary.inclusions]
        paths = survey.markup_files.keys() - {i.path for i in inclusions if i.encoding}
        paths |= {i.path for i in inclusions if i.is_markup and not i.encoding}
        named = (*survey.settings.attribute_files, survey.project.conf_path)
        pages = (page.path for page in survey.project.all_pages)
        paths |= {sources.locate(path).path for path in (*named, *pages) if path}
        for path in paths:
            if fault := sources.fault(path):
                variants = survey.readers_of(path) or survey.settings.variants
                yield Occurrence(as_problem(sources, fault, path), variants)


def without_effects(occurrences: Iterable[Occurrence], survey: Survey) -> Iterator[Occurrence]:
    """Leave out what may be wrong only because a file could not be read."""
    occurrences = list(occurrences)
    if survey.project.is_history:  # Or else saving a file as UTF-8 would make its findings new.
        yield from occurrences
        return
    faults = (o.problem for o in reversed(occurrences) if o.problem.rule == Unreadable.name)
    unread = {problem.span.path: problem for problem in faults}  # The first for each file.
    inclusions = [i for _, _, summary in survey.summaries() for i in summary.inclusions]
    recoded = {inclusion.path for inclusion in inclusions if inclusion.encoding}
    # A page that is given up lists, at its finding, the files that it had reached.
    lost = unread.keys() | {i.path for i in inclusions if i.directive.path in unread}
    text = "\n".join(map(survey.project.sources.beginning, sorted(lost)))
    for occurrence in occurrences:
        problem = occurrence.problem
        if problem.rule == Unreadable.name:
            yield occurrence._replace(problem=unread[problem.span.path])
        elif problem.span.path in unread or (lost and _may_follow(problem, survey, lost, text)):
            continue
        elif problem.fix and problem.span.path in recoded:  # Fixes are written as UTF-8.
            yield occurrence._replace(problem=replace(problem, fix=()))
        else:
            yield occurrence


def _may_follow(problem: Problem, survey: Survey, lost: set[str], text: str) -> bool:
    """Whether what the problem misses may be in the text that was not read."""
    span = problem.span
    if problem.rule == "Conditionals.DeadBranch":
        return span.path in lost
    if problem.rule == "References.UnusedFile":
        return posixpath.basename(span.path) in text
    if problem.rule == RuleName.UNDEFINED:
        name = survey.project.sources.read(span.path).text[span.start : span.end].strip("{}| ")
        return f":{name}:" in text or f".. |{name}|" in text
    if problem.rule in (RuleName.BROKEN_XREF, "References.BrokenLink"):
        own = (r for _, _, s in survey.summaries() for r in s.references if r.span == span)
        names = (reference.target.rpartition("#")[2] for reference in own)
        return any(name and name in text for name in names)
    return False
