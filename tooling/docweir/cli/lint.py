"""`docweir lint`"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from docweir.cli.lint_request import LintRequest
from docweir.cli.options import (
    attribute_option,
    config_option,
    open_workspace,
    variant_option,
)
from docweir.cli.progress import progress
from docweir.errors import DocweirError
from docweir.model import SEVERITIES, Finding, Severity
from docweir.project.unreadable import UNREADABLE
from docweir.report import FORMATS
from docweir.settings.overrides import Overrides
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
@click.option(
    "--unsafe-fixes", is_flag=True, help="With --fix or --diff: also those that need judgement."
)
@click.option("--since", metavar="REF", help="Only findings that are new since the merge base.")
@click.option("--staged", is_flag=True, help="Check what git would commit, not the working tree.")
@click.option("--watch", is_flag=True, help="Lint again after each save, until Ctrl-C.")
@click.option("--statistics", is_flag=True, help="Count the findings of each rule.")
@click.option(
    "--fold/--no-fold", default=None, help="Fold a repeated finding. A terminal has this on."
)
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@attribute_option
@config_option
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
    watch: bool,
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
    request = LintRequest(paths, variants, format, since, statistics, fold, use_cache=not no_cache)
    opened = partial(open_workspace, config, attributes, use_cache=not no_cache)
    if watch:
        if fix or diff or staged or format not in ("text", "json"):
            raise click.UsageError(
                "--watch reports on the working tree, as text or JSON, so it does not go with "
                "--fix, --diff, --staged or a CI format."
            )
        from docweir.cli.watch import lint_after_each_save

        lint_after_each_save(request, opened, config)
        return
    workspace = opened()
    project = workspace.project
    if staged:
        from docweir.changes.staged import staged_project

        project = staged_project(project)
    result, findings = request.run(workspace, project)
    request.warn(project)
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
        findings = request.findings(result) if asks_again else fixed.remaining
    request.write(replace(request.report(workspace, result, findings), fixed=fixed_count))
    sys.exit(_fails(findings, fail_on))


def lint_before_build(workspace: Workspace, variants: Sequence[str]) -> bool:
    """Print the findings, and tell whether there was no error."""
    request = LintRequest(variants=variants)
    request.write(report := request.lint(workspace))
    return not _fails(report.findings, "error")


def _fails(findings: Sequence[Finding], severity: Severity) -> int:
    """Return the exit status. An unreadable file raises an error, as the check is not whole."""
    if unread := [finding for finding in findings if finding.rule == UNREADABLE]:
        first, more = unread[0], f" ({len(unread) - 1:,} more cannot be read.)"
        raise DocweirError(f"{first.path}:{first.line}: {first.message}{more * (len(unread) > 1)}")
    return int(any(finding.reaches(severity) for finding in findings))
