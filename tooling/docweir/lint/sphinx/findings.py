"""Adding what the project's Sphinx finds in each variant to a result of lint."""

import re
from collections.abc import Iterator, Sequence

from docweir.checks import Occurrence
from docweir.lint.run import Result, SphinxRun
from docweir.lint.sphinx.answer import Answer, read_variant
from docweir.lint.sphinx.judging import Judge
from docweir.model import Comment, RuleName
from docweir.model.findings import rule_at
from docweir.settings import Variant
from docweir.source import SourceFile, Span

# In Python's code, or in a docstring.
_COMMENT = re.compile(r"^[ \t]*(?:#|\.\.) +(docweir:.*)", re.MULTILINE)


def with_sphinx(result: Result, variants: Sequence[Variant]) -> Result:
    """Return the result with what Sphinx adds in these variants. The project has a conf.py."""
    survey, sources = result.survey, result.survey.project.sources
    run, occurrences = SphinxRun(), []
    left_open: set[Span] = set()
    # One after the other, since extensions write pages into the project while they run.
    for variant in variants:
        answer = read_variant(survey, variant)
        judge = Judge(survey, variant, answer, _reported(result, variant.name))
        occurrences += [Occurrence(problem, (variant.name,)) for problem in judge.problems()]
        run.files.update(filter(None, map(judge.places.own_path, answer.files)))
        run.unchecked |= judge.unchecked
        run.dead |= judge.dead
        left_open |= judge.open
        run.notes.update(dict.fromkeys(_notes(answer)))
    run.unchecked.update(span for span in left_open if span.path not in run.files)
    code = {own.problem.span.path for own in occurrences} - survey.markup_files.keys()
    comments = [comment for path in code for comment in _comments(sources.read(path))]
    # Sphinx refutes or confirms what lint could only guess, and never lowers what lint knows.
    by_place = {rule_at(finding): finding for finding in result.findings}
    for span in left_open - run.dead - run.unchecked:
        position = sources.read(span.path).position(span.start)
        by_place.pop((span.path, *position, RuleName.BROKEN_XREF), None)
    for finding in result.add(occurrences, comments):
        known = by_place.get(rule_at(finding))
        if known is None or not known.reaches(finding.severity):
            by_place[rule_at(finding)] = finding
            run.findings.add(finding)
    return result._replace(findings=[by_place[key] for key in sorted(by_place)], sphinx=run)


def _reported(result: Result, variant: str) -> Iterator[tuple[str, Span]]:
    """Yield the rule and the place of each problem in the variant, muted ones too."""
    survey = result.survey
    for summary in survey.pages[variant].values():
        yield from ((problem.rule, problem.span) for problem in summary.problems)
    for outline in survey.outlines.values():
        yield from ((problem.rule, problem.span) for problem in outline.problems)
    for finding in result.findings:
        if variant in finding.variants:
            start = survey.project.sources.read(finding.path).offset(finding.line, finding.column)
            yield finding.rule, Span(finding.path, start, start)


def _comments(file: SourceFile) -> Iterator[Comment]:
    for comment in _COMMENT.finditer(file.text):
        yield Comment(Span(file.path, *comment.span()), comment[1])


def _notes(answer: Answer) -> Iterator[str]:
    causes = {**dict.fromkeys(answer.missing, "it is not installed"), **answer.failures}
    for name, cause in causes.items():
        yield (
            f"Sphinx {answer.version} read the pages without {name} ({cause}), so its findings "
            "are warnings at most. The setting 'python' names the environment."
        )
