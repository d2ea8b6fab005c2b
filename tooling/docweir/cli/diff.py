"""`docweir diff`"""

import sys
from pathlib import Path

import click

from docweir.cli.options import attribute_option, config_option, open_workspace, variant_option
from docweir.cli.progress import progress
from docweir.settings.overrides import Overrides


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
@attribute_option
@config_option
def command(
    since: str | None,
    between: tuple[str, str] | None,
    format: str,
    stat: bool,
    variants: tuple[str, ...],
    attributes: Overrides,
    config: Path | None,
) -> None:
    """Show what readers of each variant gain and lose, by page."""
    from docweir.changes.difference import difference_between, difference_since
    from docweir.changes.views import write_difference

    if (since is None) == (between is None):
        raise click.UsageError("Give either --since REF or --between V W.")
    if between and variants:
        raise click.UsageError("--variant goes with --since; --between names its own variants.")
    project = open_workspace(config, attributes).project
    with progress("Reading") as report:
        if between:
            difference = difference_between(project, *between, report)
        else:
            difference = difference_since(project, since or "", variants, report)
    write_difference(format, difference, sys.stdout, details=not stat)
