"""`docweir lint`"""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from docweir.cli.options import config_option, open_workspace, project_path, variant_option
from docweir.cli.progress import progress
from docweir.formats import any_title
from docweir.model import SEVERITIES, Finding, Severity
from docweir.project import Project
from docweir.report import FORMATS, Report, inert, write_report
from docweir.settings import Variant
from docweir.workspace import Workspace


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
@click.option("--since", metavar="REF", help="Only findings that are new since the merge base.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@config_option
def command(
    paths: Sequence[Path],
    variants: Sequence[str],
    format: str,
    fail_on: Severity,
    fix: bool,
    diff: bool,
    since: str | None,
    no_cache: bool,
    config: Path | None,
) -> None:
    """Check what the readers of every variant will see.

    With PATHS, it still reads the whole project, and reports on those files and folders only.
    """
    workspace = open_workspace(config, use_cache=not no_cache)
    project = workspace.project
    chosen = project.settings.select(variants)
    wanted = [project_path(project, path) for path in paths] or ["."]
    rules = workspace.rules

    def check(state: Project) -> list[Finding]:
        with progress("Linting") as report:
            findings = workspace.lint(state, report).findings_in(chosen)
        if since is not None:
            from docweir.changes import new_findings

            findings = new_findings(state, findings, since, chosen, use_cache=not no_cache)
        return _within(findings, wanted)

    findings = check(project)
    if not project.files:
        folder = project.settings.root / project.settings.source
        click.echo(inert(f"docweir: warning: no {any_title()} files in {folder}"), err=True)
    fixed_count = 0
    if fix or diff:
        from docweir.lint import fix as fixing

        fixed = fixing.fix_all(project, findings, check)
        if diff:
            sys.stdout.writelines(fixing.unified_diff(fixed))
            click.echo(f"Fixes: {fixed.count}. Files: {len(fixed.after)}. None applied.", err=True)
            sys.exit(_fails(findings, fail_on))
        fixing.write(fixed)
        project, findings, fixed_count = fixed.project, fixed.remaining, fixed.count
    names = [variant.name for variant in chosen]
    result = Report(findings, project.sources, rules.described, names, fixed_count, since)
    write_report(format, result, sys.stdout, sys.stderr)
    sys.exit(_fails(findings, fail_on))


def lint_gate(workspace: Workspace, variants: Sequence[Variant]) -> bool:
    """Lint before a build: print the findings, and say whether there was no error."""
    with progress("Linting") as report:
        findings = workspace.lint(progress=report).findings_in(variants)
    names = [variant.name for variant in variants]
    result = Report(findings, workspace.project.sources, workspace.rules.described, names)
    write_report("text", result, sys.stdout, sys.stderr)
    sys.stdout.flush()
    return not _fails(findings, "error")


def _within(findings: list[Finding], paths: Sequence[str]) -> list[Finding]:
    if "." in paths:
        return findings
    prefixes = tuple(f"{path}/" for path in paths)
    return [finding for finding in findings if f"{finding.path}/".startswith(prefixes)]


def _fails(findings: Sequence[Finding], severity: Severity) -> int:
    return int(any(finding.reaches(severity) for finding in findings))
