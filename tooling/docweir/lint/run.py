"""One run of lint."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from docweir.checks import Occurrence, Summary, Survey
from docweir.checks.placeholders import with_known_names
from docweir.checks.survey import each_page
from docweir.checks.unreadable import without_effects
from docweir.lint.cache import Contents
from docweir.lint.gather import Gatherer
from docweir.lint.merge import Candidate, merge
from docweir.lint.pages import Review
from docweir.lint.rules import RuleSet
from docweir.lint.suppress import Suppressions
from docweir.model import Comment, Finding, Problem, Reading, RuleName
from docweir.parallel import Progress
from docweir.project import Project
from docweir.settings import Variant
from docweir.source import Span


@dataclass
class SphinxRun:
    """What the project's own Sphinx has added to a result."""

    findings: set[Finding] = field(default_factory=set)
    files: set[str] = field(default_factory=set)  # Those that it has read.
    dead: set[Span] = field(default_factory=set)  # The references that it could not resolve.
    unchecked: set[Span] = field(default_factory=set)  # Those left to remote inventories.
    notes: dict[str, None] = field(default_factory=dict)  # What users must know of the run.


class Result(NamedTuple):
    findings: list[Finding]  # Of all variants, in order. `Linter.with_fixes` adds their fixes.
    survey: Survey
    fixes: dict[Finding, Candidate]
    rules: RuleSet
    contents: Contents
    is_fresh: bool  # Something in `contents` was not in the cache.
    sphinx: SphinxRun | None = None  # With `--sphinx`.

    def findings_in(self, variants: Sequence[Variant] | None) -> list[Finding]:
        """Return the findings that hold in any of `variants`, or in no variant at all."""
        if not variants:
            return self.findings
        chosen = {variant.name for variant in variants}
        return [f for f in self.findings if not f.variants or chosen.intersection(f.variants)]

    def add(
        self, occurrences: Iterable[Occurrence], comments: Iterable[Comment] = ()
    ) -> list[Finding]:
        """Return findings for problems that were found outside lint, and add their fixes.

        `comments` are those of files that lint does not read.
        """
        summaries: list[tuple[str, Summary | Reading]] = [("", Reading(comments=list(comments)))]
        summaries += [(variant, summary) for variant, _, summary in self.survey.summaries()]
        suppressions = Suppressions(self.survey.project.sources, self.rules, summaries)
        findings, fixes = merge(occurrences, self.survey, self.rules, suppressions)
        self.fixes.update(fixes)
        return findings


def examine(
    project: Project,
    rules: RuleSet,
    cached: Contents,
    progress: Progress | None = None,
    review: Review | None = None,
) -> Result:
    """Lint the project with these cached results. `review` gets each page that is read anew."""
    gatherer = Gatherer(project, rules, cached, progress, review)
    survey = gatherer.survey()
    hidden = gatherer.hidden_text(survey)
    gatherer.finish()
    contents = gatherer.contents
    contents.verdicts = cached.verdicts
    summaries = [(variant, summary) for variant, _, summary in survey.summaries()]
    summaries += [("", summary) for summary, _ in hidden]
    suppressions = Suppressions(project.sources, rules, summaries)
    found = chain(_occurrences(survey, hidden, contents, rules), suppressions.unknown_names())
    occurrences = without_effects(with_known_names(found, survey), survey)
    findings, fixes = merge(occurrences, survey, rules, suppressions)
    return Result(findings, survey, fixes, rules, contents, gatherer.changed)


def _occurrences(
    survey: Survey,
    hidden: Sequence[tuple[Summary, list[Span]]],
    contents: Contents,
    rules: RuleSet,
) -> Iterator[Occurrence]:
    for variant, _, summary in each_page(survey.pages):
        yield from (Occurrence(problem, (variant,)) for problem in summary.problems)
    for variant, page, summary in each_page(survey.alone):  # They may include published files.
        problems = (p for p in summary.problems if not _may_lack_a_flag(p, survey))
        if survey.project.layout.is_withheld(page.path):  # A template or a draft, by intent.
            problems = (p for p in problems if rules.is_about_wording(p.rule))
        yield from (Occurrence(problem.uncertain(), (variant,)) for problem in problems)
    for summary, spans in hidden:
        for problem in summary.problems:
            if rules.is_about_wording(problem.rule) and any(
                s.contains(problem.span) for s in spans
            ):
                yield Occurrence(problem, ())
    for path, entry in contents.files.items():
        for problem in entry.outline.problems:
            is_unread = problem.rule == RuleName.MALFORMED and _is_left_out(problem.span, survey)
            yield Occurrence(problem.uncertain(is_unread), survey.readers_of(path))
        yield from (Occurrence(p, survey.showing(p.span)) for p in entry.problems)
    yield from rules.check_project(survey)


def _is_left_out(span: Span, survey: Survey) -> bool:
    """Return whether only parts of the file are published, and none has this place."""
    sources = survey.project.sources
    line = sources.read(span.path).position(span.start)[0] - 1
    for _, page, summary in each_page(survey.pages):
        if sources.locate(page.path).path == span.path:
            return False
        for lines in (i.lines for i in summary.inclusions if i.path == span.path):
            if lines is None or any(start <= line < end for start, end in lines):
                return False
    return True


def _may_lack_a_flag(problem: Problem, survey: Survey) -> bool:
    """Return whether an unused file's structure may be whole once a book shows a branch above."""
    outline = survey.outlines.get(problem.span.path)
    if outline is None or not problem.rule.startswith("Structure."):
        return False
    above = (branch for branch in outline.branches if branch.body.end <= problem.span.start)
    return any(branch.directive not in survey.shown for branch in above)
