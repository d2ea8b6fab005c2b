"""One finding for each cause, however many books and variants reach it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from docweir.checks import Occurrence, Survey
from docweir.lint.rules import RuleSet, is_about_wording
from docweir.lint.suppress import Suppressions
from docweir.model import Edit, Finding, Problem

# What a broken conditional cannot have caused.
_CERTAIN = (
    "Conditionals.Unbalanced",
    "Conditionals.Malformed",
    "Conditionals.UnknownName",
    "Attributes.NotExpanded",
    "References.MissingFile",
    "References.UnusedFile",
)


@dataclass(slots=True)
class _Cause:
    problem: Problem
    variants: set[str] = field(default_factory=set)
    fix_agreed: bool = True


def merge(
    occurrences: Iterable[Occurrence], survey: Survey, rules: RuleSet, suppressions: Suppressions
) -> list[Finding]:
    causes: dict[tuple[str, int, str], _Cause] = {}
    for problem, variants in occurrences:
        if problem.rule not in rules.levels:
            continue
        holds_in = [v for v in variants or (None,) if not suppressions.mutes(problem, v)]
        if not holds_in:
            continue
        key = problem.span.path, problem.span.start, problem.rule
        cause = causes.get(key) or causes.setdefault(key, _Cause(problem))
        cause.variants.update(filter(None, holds_in))
        cause.fix_agreed &= problem.fix == cause.problem.fix
    ordered = (causes[key] for key in sorted(causes))
    return [_finding(c, survey, rules) for c in ordered if not _follows_on(c.problem, survey)]


def _follows_on(problem: Problem, survey: Survey) -> bool:
    """Whether the problem may be only the effect of a broken conditional."""
    if problem.rule in _CERTAIN or is_about_wording(problem.rule):
        return False
    if problem.rule == "Attributes.Undefined":
        text = survey.project.sources.read(problem.span.path).text
        name = text[problem.span.start : problem.span.end].strip("{}|").lower()
        if any(o.doubtful and name in o.defines for o in survey.outlines.values()):
            return True
    outline = survey.outlines.get(problem.span.path)
    if outline and outline.doubtful and problem.rule.startswith("Structure."):
        return True
    return survey.in_doubt(problem.span)


def _finding(cause: _Cause, survey: Survey, rules: RuleSet) -> Finding:
    problem, span = cause.problem, cause.problem.span
    file = survey.project.sources.read(span.path)
    edits = tuple(
        Edit(*file.position(change.span.start), *file.position(change.span.end), change.text)
        for change in sorted(problem.fix, key=lambda change: change.span)
    )
    return Finding(
        span.path,
        *file.position(span.start),
        *file.position(span.end),
        rule=problem.rule,
        severity=rules.levels[problem.rule],
        message=problem.message,
        variants=tuple(name for name in survey.settings.variants if name in cause.variants),
        fix=edits if edits and _fix_is_safe(cause, survey) else None,
    )


def _fix_is_safe(cause: _Cause, survey: Survey) -> bool:
    problem, path = cause.problem, cause.problem.span.path
    if not cause.fix_agreed or path not in survey.outlines:
        return False
    if any(change.span.path != path for change in problem.fix):
        return False
    # Text that is wrong in one variant only, such as "a {product}", is right in another.
    return not is_about_wording(problem.rule) or cause.variants >= survey.showing(problem.span)
