"""`docweir build`"""

import sys
import time
from collections.abc import Collection, Mapping
from pathlib import Path

import click

from docweir.build import Outcome, build, check_replaceable
from docweir.build.outcome import distinct_warnings
from docweir.checks.leak import Leak
from docweir.cli.lint_request import LintRequest, exit_status
from docweir.cli.options import pass_workspace, variant_option, warn
from docweir.cli.progress import progress
from docweir.project import Project
from docweir.report.escape import log_line
from docweir.source.paths import relative
from docweir.source.signals import interrupt_on_stop_signals
from docweir.workspace import Workspace

_HOW_TO_ACCEPT = (
    "\nTo accept an error, add the kind in its parentheses to suppress_warnings in conf.py."
)
_ABOUT_LEAKS = (
    "\nTake the phrase out of its source, or keep that source out of the variant. If a published "
    f"file may have it, add the file to 'ignore' in [options.\"{Leak.name}\"]."
)


@click.command("build")
@variant_option
@click.option(
    "--format",
    default="html",
    metavar="FORMAT",
    help="html (the default), pdf, adoc, docbook, or any builder of Sphinx's.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Variant V lands in DIR/V. Default: _build/FORMAT in the project root.",
)
@click.option("--no-lint", is_flag=True, help="Skip lint, and publish despite Sphinx's warnings.")
@pass_workspace
def command(
    workspace: Workspace, variants: tuple[str, ...], format: str, out: Path | None, no_lint: bool
) -> None:
    """Lint, and then build each variant.

    Earlier output is replaced only if every variant builds.
    """
    project = workspace.project
    chosen = project.settings.select(variants)
    out = (out or project.settings.root / "_build" / format).absolute()
    for variant in chosen:  # Now, rather than after a long lint.
        check_replaceable(out / variant.name)
    warn(*project.pattern_warnings)
    if not no_lint:
        request = LintRequest(variants=variants)
        request.write(linted := request.lint(workspace))
        if exit_status(linted.findings, "error"):
            _stop("Lint failed, so nothing was built.")
    interrupt_on_stop_signals()
    started = time.monotonic()
    with progress("Building (%)") as report:
        outcomes = build(project, chosen, out, format, strict=not no_lint, progress=report)
    _print_warnings(project, outcomes, strict=not no_lint)
    if not all(outcome.is_publishable(strict=not no_lint) for outcome in outcomes.values()):
        _stop(f"The build failed, so nothing was published.{_advice(outcomes.values())}")
    for name, outcome in outcomes.items():
        pages = f"{outcome.pages} page{'' if outcome.pages == 1 else 's'}"
        unread = f", {outcome.unread} of them not checked by lint" if outcome.unread else ""
        click.echo(f"{name}: {pages} in {relative(out / name)}{unread}")
    click.echo(f"Built in {time.monotonic() - started:.1f} s.", err=True)


def _advice(outcomes: Collection[Outcome]) -> str:
    if any(outcome.failure for outcome in outcomes):
        return ""
    kinds = {w.kind for outcome in outcomes for w in outcome.warnings if not w.harmless}
    return _ABOUT_LEAKS if Leak.name in kinds else _HOW_TO_ACCEPT


def _stop(message: str) -> None:
    click.echo(message, err=True)
    sys.exit(1)


def _print_warnings(project: Project, outcomes: Mapping[str, Outcome], *, strict: bool) -> None:
    """Print each warning once, with the variants that have it."""
    messages = []
    for warning, names in distinct_warnings(outcomes):
        path = warning.path and relative(project.settings.root / warning.path)
        place = f"{path}:{warning.line}" if warning.line else path or "sphinx"
        severity = "error" if strict and not warning.harmless else "warning"
        kind = f" ({warning.kind})" if warning.kind else ""
        messages.append(f"{place}: {severity}: {warning.message}{kind} [{', '.join(names)}]")
    messages += [
        f"error: {line} [{name}]"
        for name, outcome in outcomes.items()
        for line in (outcome.failure or "").splitlines()
    ]
    for message in messages:
        # Marked, so that a later line of a quoted source cannot pass for a message or a command.
        click.echo("\n  | ".join(map(log_line, filter(None, message.splitlines()))), err=True)
