"""One run of lint."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from docweir.checks import PROJECT_CHECKS, Occurrence, Summary, Survey
from docweir.lint import cache
from docweir.lint.gather import Gatherer
from docweir.lint.merge import merge
from docweir.lint.rules import RuleSet, is_about_wording, load_rules
from docweir.lint.suppress import Suppressions
from docweir.model import Finding
from docweir.parallel import Progress
from docweir.project import Project
from docweir.settings import Variant
from docweir.source import Span


def lint(
    project: Project,
    variants: Sequence[Variant] | None = None,
    *,
    use_cache: bool = True,
    cache_root: Path | None = None,
    rules: RuleSet | None = None,
    progress: Progress | None = None,
) -> list[Finding]:
    """The findings that hold in any of `variants`, or in no variant at all, in order.

    Every variant is read whatever `variants` says, since some rules compare them. `cache_root`
    borrows, and does not change, the cache of another checkout of the project.
    """
    rules = rules or load_rules(project.settings)
    if rules.styles.needs_vale:
        rules.styles.require_vale()
    root, key = project.settings.root, _cache_key(project, rules)
    cached = cache.load(cache_root or root, key) if use_cache else cache.Contents()
    gatherer = Gatherer(project, rules, cached, progress)
    survey = gatherer.survey()
    hidden = gatherer.hidden_text(survey)
    gatherer.finish()
    if use_cache and cache_root is None and gatherer.changed:
        cache.save(root, key, gatherer.contents)

    summaries = [(variant, summary) for variant, _, summary in survey.summaries()]
    summaries += [("", summary) for summary, _ in hidden]
    suppressions = Suppressions(project.sources, rules.described, summaries)
    occurrences = _occurrences(survey, hidden, gatherer.contents, rules)
    findings = merge(occurrences, survey, rules, suppressions)
    if not variants:
        return findings
    chosen = {variant.name for variant in variants}
    return [f for f in findings if not f.variants or chosen.intersection(f.variants)]


def _cache_key(project: Project, rules: RuleSet) -> str:
    settings = project.settings
    return cache.cache_key(
        settings.file and (settings.file, project.sources.digest(settings.file)),
        list(settings.variants),
        settings.source,
        settings.attribute_files,
        [project.conf(variant) for variant in settings.variants.values()],
        rules.styles.digest,
    )


def _occurrences(
    survey: Survey,
    hidden: Sequence[tuple[Summary, list[Span]]],
    contents: cache.Contents,
    rules: RuleSet,
) -> Iterator[Occurrence]:
    for variant, _, summary in survey.summaries():
        yield from (Occurrence(problem, (variant,)) for problem in summary.problems)
    for summary, spans in hidden:
        for problem in summary.problems:
            if is_about_wording(problem.rule) and any(s.contains(problem.span) for s in spans):
                yield Occurrence(problem, ())
    for path, entry in contents.files.items():
        yield from (Occurrence(p, survey.readers_of(path)) for p in entry.outline.problems)
        yield from (Occurrence(p, survey.showing(p.span)) for p in entry.problems)
    for name, check in PROJECT_CHECKS.items():
        if name in rules.levels:
            yield from check(survey)
