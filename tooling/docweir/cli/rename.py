"""`docweir rename`"""

import sys

import click

from docweir.cli.options import echo, pass_workspace
from docweir.refactor import Patch, rename_attribute, rename_id, summary
from docweir.report.summary import counted
from docweir.source.signals import interrupt_on_stop_signals
from docweir.workspace import Workspace

diff_option = click.option("--diff", is_flag=True, help="Print the patch, and change nothing.")


@click.command("rename")
@click.argument("kind", type=click.Choice(("id", "attribute")))
@click.argument("old")
@click.argument("new")
@diff_option
@pass_workspace
def command(workspace: Workspace, kind: str, old: str, new: str, diff: bool) -> None:
    """Rename an ID or an attribute, in every file, variant and branch.

    It changes all files or none, and only if readers then see the same text. Links to a
    published ID keep working, through [redirects] in the settings.
    """
    rename = rename_id if kind == "id" else rename_attribute
    finish(rename(workspace, old, new), only_print=diff)


def finish(patch: Patch, *, only_print: bool) -> None:
    """Print or write the patch, and say what is known of it."""
    files = counted(len(patch.paths()), "file")
    if only_print:
        sys.stdout.buffer.writelines(line.encode() for line in patch.diff())
        sys.stdout.flush()
        first = f"The patch changes {files}. It was not applied."
    else:
        interrupt_on_stop_signals()
        patch.write()
        first = f"Changed {files}. {summary.verdict(patch)}"
    echo(
        first,
        *(f"Not compared: {what}." for what in patch.uncompared),
        *summary.unread(patch, is_written=not only_print),
        *summary.texts(patch, is_written=not only_print),
        err=True,
    )
