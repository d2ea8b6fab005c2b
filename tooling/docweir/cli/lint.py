"""`docweir lint`"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import click

from docweir import formats
from docweir.cli.options import (
    attribute_option,
    config_option,
    open_workspace,
    project_path,
    variant_option,
    warn,
)
from docweir.cli.progress import progress
from docweir.errors import DocweirError
from docweir.lint import Result
from docweir.model import SEVERITIES, Finding, Severity
from docweir.project.unread import unread_pages
from docweir.project.unreadable import UNREADABLE
from docweir.report import FORMATS, Report, write_report, write_statistics
from docweir.settings import Variant
from docweir.settings.overrides import Overrides
from docweir.source import forgiving
from docweir.workspace import Workspace

_WITH_FIXES = ("json", "sarif", "rdjson")
_QUICKLY_PROVEN = 50_000  # Characters in all sources.


@click.command("lint")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@variant_option
@click.option("--format", type=click.Choice(FORMATS), default="text", help="How to report.")
@click.option(
    "--fail-on",
    type=click.Choice(SEVERITIES[::-1]),
    default="error",
    show_default=True,
    help="The least severity that fails.",
)
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what remains.")
@click.option("--diff", is_flag=True, help="Print the safe fixes as a patch, and change nothing.")
@click.option(
    "--unsafe-fixes", is_flag=True, help="With --fix or --diff: also those that need judgement."
)
@click.option("--since", metavar="REF", help="Only findings that are new since the merge base.")
@click.option("--staged", is_flag=True, help="Check what git would commit, not the working tree.")
@click.option("--statistics", is_flag=True, help="Count the findings of each rule.")
@click.option(
    "--fold/--no-fold", default=None, help="Fold a repeated finding. A terminal has this on."
)
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@attribute_option
@config_option
@forgiving()
def command(
    paths: Sequence[Path],
    variants: Sequence[str],
    format: str,
    fail_on: Severity,
    fix: bool,
    diff: bool,
    unsafe_fixes: bool,
    since: str | None,
    staged: bool,
    statistics: bool,
    fold: bool | None,
    no_cache: bool,
    attributes: Overrides,
    config: Path | None,
) -> None:
    """Check what the readers of every variant will see.

    With PATHS, it still reads the whole project, and reports on those files and folders only.
    """
    if unsafe_fixes and not (fix or diff):
        raise click.UsageError("--unsafe-fixes goes with --fix or --diff.")
    if statistics and diff:
        raise click.UsageError("--statistics does not go with --diff, which prints a patch.")
    if staged and (fix or diff):
        raise click.UsageError("Fixes are for the working tree, so they do not go with --staged.")
    workspace = open_workspace(config, attributes, use_cache=not no_cache)
    project = workspace.project
    if staged:
        from docweir.changes.staged import staged_project

        project = staged_project(project)
    chosen = project.settings.select(variants)
    wanted = [project_path(project, path) for path in paths] or ["."]
    with progress("Linting") as report:
        result = workspace.lint(project, report)

    def reported(result: Result) -> list[Finding]:
        findings = result.findings_in(chosen)
        if since is not None:
            from docweir.changes import new_findings

            state, use_cache = result.survey.project, not no_cache
            findings = new_findings(
                state, findings, since, chosen, use_cache=use_cache, result=result
            )
        return _within(findings, wanted)

    findings = reported(result)
    warn(*project.pattern_warnings)
    if not project.files:
        conf = project.conf(chosen[0])
        sought = (f for f in formats.FORMATS.values() if f.source_suffixes(project.settings, conf))
        folder = project.settings.root / project.settings.source
        warn(f"no {formats.any_title(sought)} files in {folder}")
    fixed_count = 0
    if fix or diff:
        from docweir.lint import fix as fixing

        with progress("Proving fixes") as report:
            fixed = fixing.fix_all(result, findings, unsafe=unsafe_fixes, progress=report)
        if diff:
            sys.stdout.writelines(fixing.unified_diff(fixed))
            click.echo(f"Fixes: {fixed.count}. Files: {len(fixed.after)}. None applied.", err=True)
            sys.exit(_fails(findings, fail_on))
        fixing.write(fixed)
        # What only the merge base shows is not among the findings that the fixes leave.
        asks_again = fixed.count and not set(findings) <= set(result.findings)
        result, fixed_count = fixed.result, fixed.count
        findings = reported(result) if asks_again else fixed.remaining
    outcome = _report(workspace, result, findings, chosen, format)
    outcome = replace(outcome, fixed=fixed_count, since=since)
    if statistics:
        write_statistics(format, outcome, sys.stdout, sys.stderr)
    else:
        write_report(format, outcome, sys.stdout, sys.stderr, fold)
    sys.exit(_fails(findings, fail_on))


@forgiving()
def lint_gate(workspace: Workspace, variants: Sequence[Variant]) -> bool:
    """Lint before a build: print the findings, and say whether there was no error."""
    with progress("Linting") as report:
        result = workspace.lint(progress=report)
    findings = result.findings_in(variants)
    outcome = _report(workspace, result, findings, variants, "text")
    write_report("text", outcome, sys.stdout, sys.stderr)
    sys.stdout.flush()
    return not _fails(findings, "error")


def _report(
    workspace: Workspace,
    result: Result,
    findings: Sequence[Finding],
    variants: Sequence[Variant],
    format: str,
) -> Report:
    """A format that only counts the fixes does not wait for their proof, unless that is quick."""
    project, names = result.survey.project, [variant.name for variant in variants]
    unsafe = [result.fixes[finding].is_unsafe for finding in findings if finding in result.fixes]
    unproven = unsafe.count(False), unsafe.count(True)
    sizes = accumulate(len(project.sources.read(path).text) for path in project.files)
    if unsafe and (format in _WITH_FIXES or all(size <= _QUICKLY_PROVEN for size in sizes)):
        with progress("Proving fixes") as report:
            findings, unproven = workspace.with_fixes(result, findings, report), (0, 0)
    unread = len(unread_pages(project, variants))
    rules = result.rules.described
    return Report(findings, project.sources, rules, names, unread=unread, unproven=unproven)


def _within(findings: list[Finding], paths: Sequence[str]) -> list[Finding]:
    if "." in paths:
        return findings
    prefixes = tuple(f"{path}/" for path in paths)
    return [finding for finding in findings if f"{finding.path}/".startswith(prefixes)]


def _fails(findings: Sequence[Finding], severity: Severity) -> int:
    """The exit status. A file that could not be read makes it 2, since the check is not whole."""
    if unread := [finding for finding in findings if finding.rule == UNREADABLE]:
        first, more = unread[0], f" ({len(unread) - 1:,} more cannot be read.)"
        raise DocweirError(f"{first.path}:{first.line}: {first.message}{more * (len(unread) > 1)}")
    return int(any(finding.reaches(severity) for finding in findings))
