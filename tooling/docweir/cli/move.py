"""`docweir move`"""

import os
from pathlib import Path

import click

from docweir.cli.options import pass_workspace, project_path
from docweir.cli.rename import diff_option, finish
from docweir.errors import DocweirError
from docweir.refactor import move_all
from docweir.workspace import Workspace


@click.command("move")
@click.argument("old", type=click.Path(path_type=Path), nargs=-1, required=True)
@click.argument("new", type=click.Path())
@diff_option
@pass_workspace
def command(workspace: Workspace, old: tuple[Path, ...], new: str, diff: bool) -> None:
    """Move files or folders, and change every path that leads to them.

    Several go into the folder NEW. It changes all files or none, and only if readers then see the
    same text. A published page keeps its old address, through [redirects] in the settings.
    """
    is_into_folder = len(old) > 1 or new.endswith(("/", os.sep))
    pairs = []
    for path in old:
        source = project_path(workspace.project, path)
        if path.is_symlink():
            raise DocweirError(
                f"{path}: is a symbolic link. Move '{source}', and the link follows."
            )
        target = Path(new, path.name) if is_into_folder else Path(new)
        state, place = workspace.project.sources.locate(os.path.abspath(target))  # noqa: PTH100
        if state == "outside":
            raise DocweirError(f"{new}: outside the project root, {workspace.root}")
        pairs.append((source, place))
    finish(move_all(workspace, pairs), only_print=diff)
