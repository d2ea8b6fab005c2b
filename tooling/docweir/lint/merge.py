"""One finding for each cause, however many books and variants reach it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from docweir.checks import Occurrence, Survey
from docweir.checks.conflict_marker import ConflictMarker
from docweir.lint.rules import RuleSet
from docweir.lint.suppress import Suppressions
from docweir.model import Change, Finding, Problem, RuleName, full_name
from docweir.source import Span


class Candidate(Struct, frozen=True, array_like=True, gc=False):
    """A finding's fix, not yet proven."""

    changes: tuple[Change, ...]  # In order.
    is_unsafe: bool


class _Cause(Struct):
    problem: Problem
    variants: set[str] = set()
    fix_agreed: bool = True
    is_unsafe: bool = False
    is_certain: bool = False


def merge(
    occurrences: Iterable[Occurrence], survey: Survey, rules: RuleSet, suppressions: Suppressions
) -> tuple[list[Finding], dict[Finding, Candidate]]:
    causes: dict[tuple[str, int, str], _Cause] = {}
    firsts: dict[tuple[str, int, str], Problem] = {}
    for problem, variants in occurrences:
        key = problem.span.path, problem.span.start, problem.rule
        # A place has one check, so that switching it off brings no other in its stead.
        if problem.check and (first := firsts.setdefault(key, problem)).check != problem.check:
            problem = replace(first, fix=problem.fix)
        if full_name(problem) not in rules.levels or rules.passes_by(problem):
            continue
        holds_in = [v for v in variants or (None,) if not suppressions.mutes(problem, v)]
        if not holds_in:
            continue
        cause = causes.get(key) or causes.setdefault(key, _Cause(problem))
        if not cause.is_certain and _is_certain(problem, variants, survey):
            cause.fix_agreed &= problem.fix == cause.problem.fix
            cause.problem, cause.is_certain = problem, True
        cause.variants.update(filter(None, holds_in))
        cause.fix_agreed &= problem.fix == cause.problem.fix
        cause.is_unsafe |= problem.is_unsafe
    findings, fixes = [], {}
    conflicts = [c.problem.span for c in causes.values() if c.problem.rule == ConflictMarker.name]
    for cause in _joined(causes[key] for key in sorted(causes)):
        if not (_follows_a_conflict(cause.problem, conflicts) or _follows_on(cause, survey, rules)):
            findings.append(_finding(cause, survey, rules))
            if cause.problem.fix and _fix_suits_all(cause, survey, rules):
                changes = tuple(sorted(cause.problem.fix, key=lambda change: change.span))
                fixes[findings[-1]] = Candidate(changes, cause.is_unsafe)
    return findings, fixes


def _joined(causes: Iterable[_Cause]) -> Iterator[_Cause]:
    """Yield the causes, with the first place of a project-wide one standing for all its places."""
    groups: dict[object, list[_Cause]] = {}
    for index, cause in enumerate(causes):
        key = cause.problem.message if cause.problem.is_project_wide else index
        groups.setdefault(key, []).append(cause)
    for first, *others in groups.values():
        if others:
            first.variants.update(*(other.variants for other in others))
            message = f"{first.problem.message} This is the first of {len(others) + 1:,} uses."
            first.problem = replace(first.problem, message=message)
        yield first


def _is_certain(problem: Problem, variants: Iterable[str], survey: Survey) -> bool:
    """Return whether the problem is no guess, and is not in text that no reader gets."""
    path = problem.span.path
    if not problem.is_certain or path not in survey.outlines:
        return problem.is_certain
    # A broken conditional has variants even in a hidden branch, since its effect goes beyond it.
    return survey.is_published(path) and bool(variants or survey.showing(problem.span))


def _follows_a_conflict(problem: Problem, conflicts: list[Span]) -> bool:
    """Return whether the problem may only come from a merge conflict's markers or two sides."""
    if not conflicts or problem.rule == ConflictMarker.name:
        return False
    path, start = problem.span.path, problem.span.start
    is_structural = problem.rule.startswith(("Structure.", "Conditionals."))
    return any(c.path == path and (is_structural or c.start <= start < c.end) for c in conflicts)


def _follows_on(cause: _Cause, survey: Survey, rules: RuleSet) -> bool:
    """Return whether the problem may be only the effect of a broken conditional."""
    rule, span = cause.problem.rule, cause.problem.span
    follows = rules.follows_conditionals(rule)
    if follows == "never":
        return False
    if rule == RuleName.UNDEFINED:
        name = survey.project.sources.read(span.path).text[span.start : span.end]
        if name.strip("{}|").lower() in survey.defined_in_doubt:
            return True
    if follows == "in some variants" and cause.variants >= survey.showing(span):
        return False
    outline = survey.outlines.get(span.path)
    if outline and outline.doubtful and rule.startswith("Structure."):
        return len(cause.variants) < 2 or cause.variants < survey.readers_of(span.path)
    return survey.in_doubt(span)


def _finding(cause: _Cause, survey: Survey, rules: RuleSet) -> Finding:
    problem, span = cause.problem, cause.problem.span
    file = survey.project.sources.read(span.path)
    return Finding(
        span.path,
        *file.position(span.start),
        *file.position(span.end),
        rule=str(problem.rule),
        severity=rules.severity(full_name(problem), cause.is_certain),
        message=problem.message,
        variants=tuple(name for name in survey.settings.variants if name in cause.variants),
        check=problem.check,
    )


def _fix_suits_all(cause: _Cause, survey: Survey, rules: RuleSet) -> bool:
    problem, path = cause.problem, cause.problem.span.path
    if not cause.fix_agreed or path not in survey.outlines:
        return False
    if any(change.span.path != path for change in problem.fix):
        return False
    # Text that is wrong in one variant only, such as "a {product}", is right in another.
    return not rules.is_about_wording(problem.rule) or cause.variants >= survey.showing(
        problem.span
    )
