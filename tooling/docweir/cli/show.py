"""`docweir show`"""

import sys
from pathlib import Path

import click

from docweir.cli.options import pass_workspace, project_path
from docweir.errors import DocweirError
from docweir.workspace import Workspace


@click.command("show")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--variant", metavar="NAME", help="Needed when there are several variants.")
@pass_workspace
def command(workspace: Workspace, file: Path, variant: str | None) -> None:
    """Print a source as one variant has it.

    Conditionals, includes and attributes are resolved.
    """
    project = workspace.project
    variants = project.settings.select([variant] if variant else [])
    if len(variants) > 1:
        raise DocweirError(f"choose one with --variant: {', '.join(project.settings.variants)}")
    sys.stdout.write(project.show(project_path(project, file), variants[0]))
