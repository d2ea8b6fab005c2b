"""`docweir where`"""

import json
import os
import sys
from collections.abc import Iterator
from typing import Any

import click

from docweir.cli.options import echo, pass_workspace
from docweir.cli.progress import progress
from docweir.index import Index, attribute_names, file_uses, id_definitions, id_uses
from docweir.index.search import made_id_names
from docweir.model import did_you_mean
from docweir.model.names import Name
from docweir.source import Span
from docweir.source.paths import relative
from docweir.workspace import Workspace


@click.command("where")
@click.argument("name")
@click.option("--format", type=click.Choice(("text", "json")), default="text", help="How to list.")
@pass_workspace
def command(workspace: Workspace, name: str, format: str) -> None:
    """List where an ID, an attribute or a file is defined and used.

    The exit status is 1 if it is nowhere.
    """
    with progress("Reading") as report:
        index = Index(workspace.lint(progress=report).survey)
    names = sorted(set(_names(index, name)), key=lambda found: (found.role, found.span))
    places = [_place(index, found) for found in names]
    if format == "json":
        click.echo(json.dumps(places, indent=2, ensure_ascii=False))
    else:
        echo(*map(_line, places))
    if not places:
        known = {found.text for path in index.paths for found in index.names(path)}
        echo(f"No ID, attribute or file is called '{name}'.{did_you_mean(name, known)}", err=True)
        sys.exit(1)


def _names(index: Index, wanted: str) -> Iterator[Name]:
    yield from attribute_names(
        index, wanted.removeprefix("{").removesuffix("}") if wanted[:1] == "{" else wanted
    )
    definitions = id_definitions(index, wanted)
    yield from (*definitions, *id_uses(index, definitions, wanted))
    yield from () if definitions else made_id_names(index, wanted)
    sources = index.project.sources
    places = (sources.locate(path) for path in (os.path.abspath(wanted), wanted))  # noqa: PTH100
    paths = [path for state, path in places if state == "file"][:1] or index.files_named(wanted)
    yield from (Name("file", "definition", Span(path, 0, 0), path) for path in paths)
    yield from file_uses(index, paths) if paths else ()


def _place(index: Index, name: Name) -> dict[str, Any]:
    root, span = index.project.settings.root, name.span
    line, column = (
        index.project.sources.read(span.path).position(span.start) if span.end else (1, 1)
    )
    variants, pages = index.read_in(name)
    return {
        "path": relative(root / span.path),
        "line": line,
        "column": column,
        "role": name.role,
        "kind": name.kind,
        "text": name.text,
        "variants": variants,
        "books": [relative(root / path) for path in pages],
    }


def _line(place: dict[str, Any]) -> str:
    books = [book for book in place["books"] if book != place["path"]]
    listed = ", ".join(books) if len(books) <= 3 else f"{len(books)} books"
    start = "{path}:{line}:{column}: {role} of the {kind} {text}".format(**place)
    variants = ", ".join(place["variants"]) or "no variant"
    return f"{start} in {listed} [{variants}]" if books else f"{start} [{variants}]"
