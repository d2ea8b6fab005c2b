"""What several commands share."""

import os
from pathlib import Path

import click

from docweir.errors import DocweirError
from docweir.project import Project
from docweir.settings.overrides import Overrides, parse_attribute
from docweir.workspace import Workspace

config_option = click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The settings file. Default: the nearest docweir.toml or pyproject.toml.",
)
attribute_option = click.option(
    "-a",
    "--attribute",
    "attributes",
    multiple=True,
    metavar="NAME=VALUE",
    callback=lambda context, option, given: dict(map(parse_attribute, given)),
    help="Set an attribute in all variants, above the settings. NAME! unsets it.",
)
variant_option = click.option(
    "--variant",
    "variants",
    multiple=True,
    metavar="NAME",
    help="Only this variant. Repeat it for several. Default: all.",
)


def open_workspace(
    config: Path | None, attributes: Overrides | None = None, *, use_cache: bool = True
) -> Workspace:
    return Workspace.open(config=config, attributes=attributes, use_cache=use_cache)


def project_path(project: Project, path: Path) -> str:
    """A path from the command line as the project names it."""
    state, real = project.sources.locate(os.path.normpath(Path.cwd().resolve() / path))
    if state == "outside":
        raise DocweirError(f"{path}: outside the project root, {project.settings.root}")
    if state == "missing":
        raise DocweirError(f"{path}: no such file or folder")
    return real


def warn(*messages: str) -> None:
    from docweir.report.escape import log_line

    for message in messages:
        click.echo(log_line(f"docweir: warning: {message}"), err=True)
