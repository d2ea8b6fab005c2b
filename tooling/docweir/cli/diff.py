"""`docweir diff`"""

import sys

import click

from docweir.cli.options import pass_workspace, variant_option
from docweir.cli.progress import progress
from docweir.workspace import Workspace


@click.command("diff")
@click.option("--since", metavar="REF", help="Compare each variant with the merge base with REF.")
@click.option("--between", nargs=2, metavar="V W", help="Compare two variants, as they are now.")
@click.option(
    "--format",
    type=click.Choice(("text", "markdown", "html")),
    default="text",
    show_default=True,
    help="markdown suits a job summary; html is one side-by-side page.",
)
@click.option("--stat", is_flag=True, help="Only the counts for each variant and page.")
@variant_option
@pass_workspace
def command(
    workspace: Workspace,
    since: str | None,
    between: tuple[str, str] | None,
    format: str,
    stat: bool,
    variants: tuple[str, ...],
) -> None:
    """Show what readers of each variant gain and lose, by page."""
    from docweir.changes.difference import difference_between, difference_since
    from docweir.changes.views import write_difference

    if (since is None) == (between is None):
        raise click.UsageError("Give either --since REF or --between V W.")
    if between and variants:
        raise click.UsageError("--variant goes with --since; --between names its own variants.")
    with progress("Reading") as report:
        if between:
            difference = difference_between(workspace.project, *between, report)
        else:
            difference = difference_since(workspace.project, since or "", variants, report)
    write_difference(format, difference, sys.stdout, details=not stat)
