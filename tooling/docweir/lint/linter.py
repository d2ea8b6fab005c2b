"""Linting one version of a project after another, with the cache and the proof of fixes."""

from collections.abc import Sequence
from pathlib import Path

from docweir.lint.cache import Contents, cache_key, load, save
from docweir.lint.rules import RuleSet, load_rules
from docweir.lint.run import Result, examine
from docweir.model import Finding
from docweir.parallel import Progress
from docweir.project import Project
from docweir.settings import Variant


class Linter:
    """Lints one version of a project after another, and reads again only what has changed.

    `cache_root` borrows, and does not change, the cache of another checkout of the project.
    """

    def __init__(self, *, use_cache: bool = True, cache_root: Path | None = None) -> None:
        self._use_cache = use_cache
        self._cache_root = cache_root
        self._key = ""
        self._contents = Contents()

    def run(
        self,
        project: Project,
        rules: RuleSet,
        progress: Progress | None = None,
        *,
        proves: bool = False,
    ) -> Result:
        """Lint every variant, since some rules compare them.

        `proves` says that `with_fixes` will follow, whose work is then begun as pages are read.
        """
        review = None
        if proves:
            from docweir.lint.proof.blocks import block_prover

            review = block_prover(project, rules)
        if rules.styles.needs_vale:
            rules.styles.require_vale()
        root, key = project.settings.root, _cache_key(project, rules)
        is_first = key != self._key
        if is_first:
            stored = load(self._cache_root or root, key) if self._use_cache else None
            self._key, self._contents = key, stored or Contents()
        result = examine(project, rules, self._contents, progress, review)
        self._contents = result.contents
        # Unsaved text changes with every keystroke, but an editor's next start should be quick.
        if result.is_fresh and (is_first or not project.sources.unsaved):
            self._save(result)
        return result

    def with_fixes(
        self, result: Result, findings: Sequence[Finding], progress: Progress | None = None
    ) -> list[Finding]:
        """Return these findings of `result`, each with its fix if that can be proven."""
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
            save(result.survey.settings.root, self._key, result.contents)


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
    result = linter.run(project, rules or load_rules(project.settings), progress, proves=with_fixes)
    findings = result.findings_in(variants)
    return linter.with_fixes(result, findings, progress) if with_fixes else findings


def _cache_key(project: Project, rules: RuleSet) -> str:
    settings = project.settings
    return cache_key(
        settings.file and (settings.file, project.sources.digest(settings.file)),
        list(settings.variants),
        settings.overrides,
        settings.source,
        project.layout.versions(),
        settings.attribute_files,
        [project.conf(variant) for variant in settings.variants.values()],
        rules.digest,
    )
