"""From the options of a lint to its report."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from docweir import formats
from docweir.cli.options import project_path, warn
from docweir.cli.progress import progress
from docweir.errors import DocweirError
from docweir.lint import Result
from docweir.lint.coverage import count_unchecked, is_within, skipped_paths
from docweir.lint.run import SphinxRun
from docweir.model import Finding, Severity
from docweir.project import Project
from docweir.project.unread import unread_pages
from docweir.project.unreadable import UNREADABLE
from docweir.report import Report, write_report, write_statistics
from docweir.settings import Variant
from docweir.workspace import Workspace

_WITH_FIXES = ("json", "sarif", "rdjson")
_QUICKLY_PROVEN = 50_000  # Characters in all sources.


@dataclass(frozen=True)
class LintRequest:
    """Which findings to report, and how."""

    paths: Sequence[Path] = ()
    variants: Sequence[str] = ()
    format: str = "text"
    since: str | None = None
    statistics: bool = False
    fold: bool | None = None
    no_cache: bool = False
    report_level: Severity | None = None  # By default, that of the settings.
    fail_on: Severity = "error"
    sphinx: bool = False

    def lint(self, workspace: Workspace) -> Report:
        return self.report(workspace, *self.run(workspace, workspace.project))

    def run(self, workspace: Workspace, project: Project) -> tuple[Result, list[Finding]]:
        self.scope(project)  # A wrong argument need not wait for the lint.
        with progress("Linting") as report:
            result = workspace.lint(project, report, proves=self.format in _WITH_FIXES)
        result = self.with_sphinx(result)
        return result, self.findings(result)

    def with_sphinx(self, result: Result) -> Result:
        """Add the findings of the project's own Sphinx, if they are asked for."""
        project = result.survey.project
        if not self.sphinx:
            return result
        if project.conf_path is None:
            warn("the project has no conf.py, so --sphinx has nothing to add.")
            return result
        from docweir.lint.sphinx import with_sphinx

        result = with_sphinx(result, project.settings.select(self.variants))
        warn(*(result.sphinx.notes if result.sphinx else ()))
        return result

    def scope(self, project: Project) -> tuple[list[Variant], list[str]]:
        """Return the variants and the paths to report on."""
        paths = [project_path(project, path) for path in self.paths]
        return project.settings.select(self.variants), paths or ["."]

    def findings(self, result: Result) -> list[Finding]:
        project = result.survey.project
        variants, paths = self.scope(project)
        findings = result.findings_in(variants)
        if self.since is not None:
            from docweir.changes import new_findings

            findings = new_findings(
                project, findings, self.since, variants, use_cache=not self.no_cache, result=result
            )
        return [finding for finding in findings if is_within(finding.path, paths)]

    def shown(self, project: Project, findings: Sequence[Finding]) -> list[Finding]:
        """Return the findings that reach the report level, and any others that fail the run."""
        level = self.report_level or project.settings.report_level
        return [own for own in findings if own.reaches(level) or own.reaches(self.fail_on)]

    def report(self, workspace: Workspace, result: Result, findings: list[Finding]) -> Report:
        """Make the report. A format that only counts the fixes proves them if that is quick."""
        project = result.survey.project
        variants, paths = self.scope(project)
        unreadable = {own.path for own in result.findings if own.rule == UNREADABLE}
        for path in sorted(unreadable - {own.path for own in findings}):
            warn(f"{path} cannot be read, so the findings that it could explain are left out.")
        levels = Counter(own.severity for own in findings)
        findings = self.shown(project, findings)
        unsafe = [result.fixes[own].is_unsafe for own in findings if own in result.fixes]
        unproven = unsafe.count(False), unsafe.count(True)
        sizes = accumulate(len(project.sources.read(path).text) for path in project.files)
        if unsafe and (self.format in _WITH_FIXES or all(n <= _QUICKLY_PROVEN for n in sizes)):
            with progress("Proving fixes") as report:
                findings, unproven = workspace.with_fixes(result, findings, report), (0, 0)
        return Report(
            findings,
            project.sources,
            result.rules.described,
            [variant.name for variant in variants],
            since=self.since,
            unread=len(unread_pages(project, variants) - (result.sphinx or SphinxRun()).files),
            unchecked=count_unchecked(result, variants, paths),
            asked_sphinx=result.sphinx is not None,
            skipped=skipped_paths(result, paths) if self.paths else (),
            unproven=unproven,
            hidden=levels - Counter(own.severity for own in findings),
        )

    def warn(self, project: Project) -> None:
        """Warn of settings that match no files, and of extensions that could not be asked."""
        warn(*project.pattern_warnings)
        if project.confs and not self.sphinx:  # That has its own account of what is missing.
            warn(*project.confs.warnings)
        if not project.files:
            settings = project.settings
            conf = project.conf(settings.select(self.variants)[0])
            sought = (f for f in formats.FORMATS.values() if f.source_suffixes(settings, conf))
            advice = "" if settings.file else ". 'docweir init' finds Markdown too."
            warn(
                f"no {formats.any_title(sought)} files in {settings.root / settings.source}{advice}"
            )

    def write(self, report: Report) -> None:
        if self.statistics:
            write_statistics(self.format, report, sys.stdout, sys.stderr)
        else:
            write_report(self.format, report, sys.stdout, sys.stderr, self.fold)
        sys.stdout.flush()


def exit_status(findings: Sequence[Finding], severity: Severity) -> int:
    """Return the exit status. An unreadable file raises an error, as the check is not whole."""
    if unread := [finding for finding in findings if finding.rule == UNREADABLE]:
        first, more = unread[0], f" ({len(unread) - 1:,} more cannot be read.)"
        raise DocweirError(f"{first.path}:{first.line}: {first.message}{more * (len(unread) > 1)}")
    return int(any(finding.reaches(severity) for finding in findings))
