"""`docweir move`"""

import os
from pathlib import Path

import click

from docweir.cli.options import attribute_option, config_option, open_workspace, project_path
from docweir.cli.rename import diff_option, finish
from docweir.errors import DocweirError
from docweir.refactor import move
from docweir.settings.overrides import Overrides


@click.command("move")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path())
@diff_option
@attribute_option
@config_option
def command(old: Path, new: str, diff: bool, attributes: Overrides, config: Path | None) -> None:
    """Move a file or a folder, and change every path that leads to it.

    It changes all files or none, and only if readers then see the same text. A published page
    keeps its old address, through [redirects] in the settings.
    """
    workspace = open_workspace(config, attributes)
    source = project_path(workspace.project, old)
    if old.is_symlink():
        raise DocweirError(f"{old}: is a symbolic link. Move '{source}', and the link follows.")
    target = Path(new, old.name) if new.endswith(("/", os.sep)) else Path(new)
    state, path = workspace.project.sources.locate(os.path.abspath(target))  # noqa: PTH100
    if state == "outside":
        raise DocweirError(f"{new}: outside the project root, {workspace.root}")
    finish(move(workspace, source, path), only_print=diff)
