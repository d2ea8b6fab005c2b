"""What several commands share."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path

import click

from docweir.errors import DocweirError
from docweir.project import Project
from docweir.report.escape import log_line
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


def pass_workspace(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `-a` and `--config`, and first pass it the workspace that they open."""

    @wraps(command)
    def with_workspace(attributes: Overrides, config: Path | None, **options: object) -> None:
        command(Workspace.open(config=config, attributes=attributes), **options)

    return attribute_option(config_option(with_workspace))


def project_path(project: Project, path: Path) -> str:
    """Return a path from the command line as the project names it."""
    state, real = project.sources.locate(os.path.normpath(Path.cwd().resolve() / path))
    if state == "outside":
        raise DocweirError(f"{path}: outside the project root, {project.settings.root}")
    if state == "missing":
        raise DocweirError(f"{path}: no such file or folder")
    return real


def echo(*lines: str, err: bool = False) -> None:
    """Print lines in which nothing acts on a terminal or on a CI runner."""
    for line in lines:
        click.echo(log_line(line), err=err)


def warn(*messages: str) -> None:
    echo(*(f"docweir: warning: {message}" for message in messages), err=True)
