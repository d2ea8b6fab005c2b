"""`docweir rename`"""

import sys
from pathlib import Path

import click

from docweir.cli.options import attribute_option, config_option, open_workspace
from docweir.refactor import Patch, rename_attribute, rename_id
from docweir.settings.overrides import Overrides
from docweir.source.signals import interrupt_on_stop_signals

diff_option = click.option("--diff", is_flag=True, help="Print the patch, and change nothing.")


@click.command("rename")
@click.argument("kind", type=click.Choice(("id", "attribute")))
@click.argument("old")
@click.argument("new")
@diff_option
@attribute_option
@config_option
def command(
    kind: str, old: str, new: str, diff: bool, attributes: Overrides, config: Path | None
) -> None:
    """Rename an ID or an attribute, in every file, variant and branch.

    It changes all files or none, and only if readers then see the same text. Links to a
    published ID keep working, through [redirects] in the settings.
    """
    rename = rename_id if kind == "id" else rename_attribute
    finish(rename(open_workspace(config, attributes), old, new), only_print=diff)


def finish(patch: Patch, *, only_print: bool) -> None:
    count = len(patch.paths())
    files = f"{count} file{'' if count == 1 else 's'}"
    if only_print:
        sys.stdout.buffer.writelines(line.encode() for line in patch.diff())
        click.echo(f"The patch changes {files}. It was not applied.", err=True)
    else:
        interrupt_on_stop_signals()
        patch.write()
        click.echo(f"Changed {files}. Readers of every variant see the same text.", err=True)
