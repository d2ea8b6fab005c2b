"""One run of lint."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from docweir.checks import Occurrence, Summary, Survey
from docweir.checks.unreadable import without_effects
from docweir.lint import cache
from docweir.lint.gather import Gatherer
from docweir.lint.merge import Candidate, merge
from docweir.lint.pages import Compare
from docweir.lint.rules import RuleSet, load_rules
from docweir.lint.suppress import Suppressions
from docweir.model import Finding
from docweir.parallel import Progress
from docweir.project import Project
from docweir.settings import Variant
from docweir.source import Span


class Result(NamedTuple):
    findings: list[Finding]  # Of all variants, in order. `Linter.with_fixes` adds their fixes.
    survey: Survey
    fixes: dict[Finding, Candidate]
    rules: RuleSet
    contents: cache.Contents
    is_fresh: bool  # Something in `contents` was not in the cache.

    def findings_in(self, variants: Sequence[Variant] | None) -> list[Finding]:
        """Those that hold in any of `variants`, or in no variant at all."""
        if not variants:
            return self.findings
        chosen = {variant.name for variant in variants}
        return [f for f in self.findings if not f.variants or chosen.intersection(f.variants)]

    def add(self, occurrences: Iterable[Occurrence]) -> list[Finding]:
        """The findings for what was found outside lint. Their fixes join `fixes`."""
        summaries = [(variant, summary) for variant, _, summary in self.survey.summaries()]
        suppressions = Suppressions(self.survey.project.sources, self.rules, summaries)
        findings, fixes = merge(occurrences, self.survey, self.rules, suppressions)
        self.fixes.update(fixes)
        return findings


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
        is_first = key != self._key
        if is_first:
            stored = cache.load(self._cache_root or root, key) if self._use_cache else None
            self._key, self._contents = key, stored or cache.Contents()
        result = examine(project, rules, self._contents, progress)
        self._contents = result.contents
        # Unsaved text changes with every keystroke, but an editor's next start should be quick.
        if result.is_fresh and (is_first or not project.sources.unsaved):
            self._save(result)
        return result

    def with_fixes(
        self, result: Result, findings: Sequence[Finding], progress: Progress | None = None
    ) -> list[Finding]:
        """These findings of `result`, each with its fix if that can be proven."""
        if not any(finding in result.fixes for finding in findings):
            return list(findings)
        from docweir.lint.proof.offers import with_fixes

        offered, is_fresh = with_fixes(result, findings, progress)
        is_saved = not result.survey.project.sources.unsaved
        if is_fresh and is_saved and result.contents is self._contents:
            self._save(result)
        return offered

    def _save(self, result: Result) -> None:
        if self._use_cache and self._cache_root is None:
            cache.save(result.survey.settings.root, self._key, result.contents)


def examine(
    project: Project,
    rules: RuleSet,
    cached: cache.Contents,
    progress: Progress | None = None,
    compare: Compare | None = None,
) -> Result:
    """`compare` gets each page that is read anew."""
    gatherer = Gatherer(project, rules, cached, progress, compare)
    survey = gatherer.survey()
    hidden = gatherer.hidden_text(survey)
    gatherer.finish()
    contents = gatherer.contents
    contents.verdicts = cached.verdicts
    summaries = [(variant, summary) for variant, _, summary in survey.summaries()]
    summaries += [("", summary) for summary, _ in hidden]
    suppressions = Suppressions(project.sources, rules, summaries)
    occurrences = without_effects(_occurrences(survey, hidden, contents, rules), survey)
    findings, fixes = merge(occurrences, survey, rules, suppressions)
    return Result(findings, survey, fixes, rules, contents, gatherer.changed)


def lint(
    project: Project,
    variants: Sequence[Variant] | None = None,
    *,
    use_cache: bool = True,
    cache_root: Path | None = None,
    rules: RuleSet | None = None,
    progress: Progress | None = None,
    with_fixes: bool = True,
) -> list[Finding]:
    """Lint once. The findings hold in any of `variants`, or in no variant at all."""
    linter = Linter(use_cache=use_cache, cache_root=cache_root)
    result = linter.run(project, rules or load_rules(project.settings), progress)
    findings = result.findings_in(variants)
    return linter.with_fixes(result, findings, progress) if with_fixes else findings


def _cache_key(project: Project, rules: RuleSet) -> str:
    settings = project.settings
    return cache.cache_key(
        settings.file and (settings.file, project.sources.digest(settings.file)),
        list(settings.variants),
        settings.overrides,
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
