"""`docweir show`"""

import sys
from pathlib import Path

import click

from docweir.cli.options import config_option, open_project, project_path
from docweir.errors import DocweirError
from docweir.project import is_markup


@click.command("show")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--variant", metavar="NAME", help="Needed when there are several variants.")
@config_option
def command(file: Path, variant: str | None, config: Path | None) -> None:
    """Print a source as one variant has it.

    Conditionals, includes and attributes are resolved.
    """
    project = open_project(config)
    variants = project.settings.select([variant] if variant else [])
    if len(variants) > 1:
        raise DocweirError(f"choose one with --variant: {', '.join(project.settings.variants)}")
    path = project_path(project, file)
    if not (is_markup(path, "asciidoc") or is_markup(path, "rst")):
        raise DocweirError(f"{file}: neither AsciiDoc nor reStructuredText")
    sys.stdout.write(project.show(path, variants[0]))
