"""One run of lint."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from docweir.checks import Occurrence, Summary, Survey
from docweir.lint import cache
from docweir.lint.gather import Gatherer
from docweir.lint.merge import merge
from docweir.lint.rules import RuleSet, load_rules
from docweir.lint.suppress import Suppressions
from docweir.model import Finding
from docweir.parallel import Progress
from docweir.project import Project
from docweir.settings import Variant
from docweir.source import Span


class Result(NamedTuple):
    findings: list[Finding]  # Of all variants, in order.
    survey: Survey

    def findings_in(self, variants: Sequence[Variant] | None) -> list[Finding]:
        """Those that hold in any of `variants`, or in no variant at all."""
        if not variants:
            return self.findings
        chosen = {variant.name for variant in variants}
        return [f for f in self.findings if not f.variants or chosen.intersection(f.variants)]


class Linter:
    """Lints one version of a project after another, and reads again only what has changed.

    `cache_root` borrows, and does not change, the cache of another checkout of the project.
    """

    def __init__(self, *, use_cache: bool = True, cache_root: Path | None = None) -> None:
        self._use_cache = use_cache
        self._cache_root = cache_root
        self._key = ""
        self._contents = cache.Contents()

    def run(self, project: Project, rules: RuleSet, progress: Progress | None = None) -> Result:
        """Every variant is read, since some rules compare them."""
        if rules.styles.needs_vale:
            rules.styles.require_vale()
        root, key = project.settings.root, _cache_key(project, rules)
        if key != self._key:
            stored = cache.load(self._cache_root or root, key) if self._use_cache else None
            self._key, self._contents = key, stored or cache.Contents()
        gatherer = Gatherer(project, rules, self._contents, progress)
        survey = gatherer.survey()
        hidden = gatherer.hidden_text(survey)
        gatherer.finish()
        self._contents = gatherer.contents
        is_own = self._use_cache and self._cache_root is None
        if is_own and gatherer.changed and not project.sources.unsaved:
            cache.save(root, key, gatherer.contents)

        summaries = [(variant, summary) for variant, _, summary in survey.summaries()]
        summaries += [("", summary) for summary, _ in hidden]
        suppressions = Suppressions(project.sources, rules, summaries)
        occurrences = _occurrences(survey, hidden, gatherer.contents, rules)
        return Result(merge(occurrences, survey, rules, suppressions), survey)


def lint(
    project: Project,
    variants: Sequence[Variant] | None = None,
    *,
    use_cache: bool = True,
    cache_root: Path | None = None,
    rules: RuleSet | None = None,
    progress: Progress | None = None,
) -> list[Finding]:
    """Lint once. The findings hold in any of `variants`, or in no variant at all."""
    linter = Linter(use_cache=use_cache, cache_root=cache_root)
    return linter.run(project, rules or load_rules(project.settings), progress).findings_in(
        variants
    )


def _cache_key(project: Project, rules: RuleSet) -> str:
    settings = project.settings
    return cache.cache_key(
        settings.file and (settings.file, project.sources.digest(settings.file)),
        list(settings.variants),
        settings.source,
        project.layout.versions(),
        settings.attribute_files,
        [project.conf(variant) for variant in settings.variants.values()],
        rules.digest,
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
            if rules.is_about_wording(problem.rule) and any(
                s.contains(problem.span) for s in spans
            ):
                yield Occurrence(problem, ())
    for path, entry in contents.files.items():
        yield from (Occurrence(p, survey.readers_of(path)) for p in entry.outline.problems)
        yield from (Occurrence(p, survey.showing(p.span)) for p in entry.problems)
    yield from rules.check_project(survey)
