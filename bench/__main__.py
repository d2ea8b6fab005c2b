"""`make bench`: prints a Markdown table of times, ratios and peak memory."""

import compileall
import platform
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

import click

import docweir
from bench import copies
from bench.antora import antora_build
from bench.comparisons import Comparisons
from bench.editing import after_a_keystroke, after_a_save, server_memory
from bench.timing import Row
from docweir.errors import DocweirError
from docweir.parallel import cores

_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
_WORK = (
    *("release", "json", "style", "lint", "agent", "watch", "edit", "server"),
    *("variants", "growth", "build", "pdf"),
)


@click.command()
@click.option("--asciidoc", type=_FOLDER, help="An AsciiDoc project with a docweir.toml.")
@click.option("--rst", type=_FOLDER, help="An rST project with a docweir.toml and a conf.py.")
@click.option("--style", type=_FOLDER, help="A Vale style to run on the AsciiDoc project.")
@click.option("--antora", type=_FOLDER, multiple=True, help="A project of Antora components.")
@click.option("--release", default="03b28cc", show_default=True, help="A git ref to compare with.")
@click.option("--only", type=click.Choice(_WORK), multiple=True, help="Only this work.")
@click.option("--runs", default=3, show_default=True, help="Runs to take the median of.")
def main(
    asciidoc: Path | None,
    rst: Path | None,
    style: Path | None,
    antora: tuple[Path, ...],
    release: str,
    only: tuple[str, ...],
    runs: int,
) -> None:
    """Time docweir and its peers on copies of the given folders."""
    if not (asciidoc or rst or antora):
        raise click.UsageError("give a project: make bench ASCIIDOC=DIR RST=DIR STYLE=DIR")
    compileall.compile_dir(Path(docweir.__file__).parent, quiet=1)  # As an installation does.
    click.echo(_versions())
    click.echo(
        "\n| Work | Peer | docweir | Peer's time | Ratio | docweir's memory | Peer's memory |"
    )
    click.echo("|---|---|---|---|---|---|---|")
    for folder in filter(None, (asciidoc, rst, *antora)):
        with tempfile.TemporaryDirectory() as temporary:
            scratch = Path(temporary).resolve()
            try:
                compare = Comparisons(copies.copy(folder, scratch / "project"), scratch, runs)
            except DocweirError as error:
                raise click.ClickException(str(error)) from None
            for name, rows in _plan(compare, folder is asciidoc, style, release).items():
                for row in rows() if name in (only or _WORK) else ():
                    click.echo(_line(folder.name, row))


def _plan(
    compare: Comparisons, is_asciidoc: bool, style: Path | None, release: str
) -> dict[str, Callable[[], Iterator[Row]]]:
    if compare.project.settings.antora and not is_asciidoc:
        return {"lint": compare.cold_lint, "build": lambda: antora_build(compare)}
    if not is_asciidoc:
        return {
            "lint": compare.cold_lint,
            "agent": lambda: compare.cached_answer(release),
            "json": compare.json_lint,
            "build": compare.rst_build,
        }
    return {
        "release": lambda: compare.against_release(release),
        "json": compare.json_lint,
        "style": lambda: compare.style_lint(style) if style else iter(()),
        "lint": compare.cold_lint,
        "watch": lambda: after_a_save(compare),
        "edit": lambda: after_a_keystroke(compare),
        "server": lambda: server_memory(compare),
        "variants": compare.many_variants,
        "growth": compare.growth,
        "build": compare.asciidoc_build,
        "pdf": compare.pdf,
    }


def _versions() -> str:
    peers = []
    for program in ("vale", "asciidoctor"):
        if not shutil.which(program):
            raise click.ClickException(f"{program} is not on PATH; conda-forge has it")
        said = subprocess.run([program, "--version"], capture_output=True, text=True, check=True)
        peers.append(said.stdout.partition("\n")[0].partition(" [")[0])
    ours = [f"{name} {version(name)}" for name in ("docweir", "Sphinx", "docutils")]
    machine = f"Python {platform.python_version()}, {cores()} cores, {platform.machine()}"
    return ", ".join((*ours, *peers, machine))


def _line(project: str, row: Row) -> str:
    ratio = row.ours.seconds / row.theirs.seconds
    shown = f"{ratio:.2f} times its time" if ratio > 0.25 else f"{1 / ratio:.1f} times faster"
    times = [f"{cost.seconds:.2f} s" for cost in (row.ours, row.theirs)]
    peaks = [
        f"{cost.megabytes:.0f} MB" if cost.megabytes else "" for cost in (row.ours, row.theirs)
    ]
    return f"| {' | '.join((f'{row.work}, `{project}`', row.peer, *times, shown, *peaks))} |"


if __name__ == "__main__":
    main()
