"""`docweir lint`"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from docweir.cli.lint_request import LintRequest, exit_status
from docweir.cli.options import attribute_option, config_option, variant_option
from docweir.cli.progress import progress
from docweir.model import SEVERITIES, Severity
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
@click.option(
    "--report-level",
    type=click.Choice(SEVERITIES[::-1]),
    help="The least severity that is reported and fixed. What fails is always reported.",
)
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what remains.")
@click.option("--diff", is_flag=True, help="Print the safe fixes as a patch, and change nothing.")
@click.option(
    "--unsafe-fixes", is_flag=True, help="With --fix or --diff: also those that need judgement."
)
@click.option("--since", metavar="REF", help="Only findings that are new since the merge base.")
@click.option("--sphinx", is_flag=True, help="Also have the project's Sphinx read every page.")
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
    fail_on: Severity,
    fix: bool,
    diff: bool,
    unsafe_fixes: bool,
    staged: bool,
    watch: bool,
    attributes: Overrides,
    config: Path | None,
    **options: Any,
) -> None:
    """Check what the readers of every variant will see.

    With PATHS, it still reads the whole project, and reports on those files and folders only.
    """
    request = LintRequest(fail_on=fail_on, **options)
    if unsafe_fixes and not (fix or diff):
        raise click.UsageError("--unsafe-fixes goes with --fix or --diff.")
    if request.statistics and diff:
        raise click.UsageError("--statistics does not go with --diff, which prints a patch.")
    if staged and (fix or diff):
        raise click.UsageError("Fixes are for the working tree, so they do not go with --staged.")
    if staged and request.sphinx:
        raise click.UsageError(
            "Sphinx reads the working tree, so --sphinx does not go with --staged."
        )
    opened = partial(
        Workspace.open, config=config, attributes=attributes, use_cache=not request.no_cache
    )
    if watch:
        if fix or diff or staged or request.format not in ("text", "json"):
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

        shown = request.shown(project, findings)
        with progress("Proving fixes") as report:
            fixed = fixing.fix_all(result, shown, unsafe=unsafe_fixes, progress=report)
        if diff:
            sys.stdout.writelines(fixing.unified_diff(fixed))
            click.echo(f"Fixes: {fixed.count}. Files: {len(fixed.after)}. None applied.", err=True)
            sys.exit(exit_status(findings, fail_on))
        fixing.write(fixed)
        # What only Sphinx or the merge base shows is not among the findings that the fixes leave.
        asks_again = fixed.count and (request.sphinx or not set(findings) <= set(result.findings))
        result, fixed_count = fixed.result, fixed.count
        if asks_again:
            result = request.with_sphinx(result._replace(sphinx=None))
        has_hidden = len(shown) < len(findings)  # The summary counts those too.
        findings = request.findings(result) if asks_again or has_hidden else fixed.remaining
    request.write(replace(request.report(workspace, result, findings), fixed=fixed_count))
    sys.exit(exit_status(findings, fail_on))
