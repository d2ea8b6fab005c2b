"""Static and extra files. Sphinx copies whole folders, and a variant may exclude parts of them."""

import os
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders import Builder

from docweir.errors import DocweirError
from docweir.settings import Patterns
from docweir.source.paths import relative
from docweir.sphinxext.context import current

# Each setting, and where in the site its files land.
_DESTINATIONS = {"html_static_path": "_static", "html_extra_path": "."}


def setup(app: Sphinx) -> None:
    configured: dict[str, list[str]] = {}

    def narrow(app: Sphinx, builder: Builder) -> None:
        if builder.format == "html" and current(app.env)[1].exclude:
            copies = Path(app.doctreedir, ".docweir-static")
            shutil.rmtree(copies, ignore_errors=True)
            for option in _DESTINATIONS:
                configured[option] = entries = app.config[option]
                app.config[option] = [
                    _narrowed(app, entry, copies / option / str(number))
                    for number, entry in enumerate(entries)
                ]

    def restore(app: Sphinx, error: Exception | None) -> None:
        while configured:
            option, entries = configured.popitem()
            app.config[option] = entries

    app.connect("builder-inited", _refuse_output_inside)
    app.connect("write-started", narrow)
    app.connect("build-finished", restore, priority=0)


def _refuse_output_inside(app: Sphinx) -> None:
    """Sphinx would copy the site into itself, and other variants' sites along with it."""
    output, excluded = Path(app.outdir).resolve(), Patterns(app.config.exclude_patterns)
    for option in _DESTINATIONS if app.builder.format == "html" else ():
        for entry in app.config[option]:
            folder = Path(app.confdir, entry).resolve()
            inside = output.relative_to(folder) if output.is_relative_to(folder) else None
            if inside and not excluded.cover(inside.as_posix()):
                raise DocweirError(
                    f"the output folder is inside '{entry}', which {option} in conf.py copies "
                    "into the site. Choose a folder outside it."
                )


def published_files(app: Sphinx) -> list[Path]:
    """Where the variant's static and extra files are in the site."""
    return [
        Path(app.outdir, destination, name)
        for option, destination in _DESTINATIONS.items()
        for entry in app.config[option]
        for name in _without_excluded(app, _files(Path(app.confdir, entry)))
    ]


def _narrowed(app: Sphinx, entry: str, copy: Path) -> str:
    """The entry itself, or a copy of as much of it as the variant has."""
    files = _files(Path(app.confdir, entry))
    kept = _without_excluded(app, files)
    if kept == files:
        return entry
    copy.mkdir(parents=True)
    for name, path in kept.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy / name)
    return str(copy)


def _files(entry: Path) -> dict[str, Path]:
    """The files that an entry stands for, by the names that they get."""
    if entry.is_file():
        return {entry.name: entry}
    walk = os.walk(entry, followlinks=True)
    paths = (Path(folder, name) for folder, _, names in walk for name in names)
    return {path.relative_to(entry).as_posix(): path for path in paths if path.is_file()}


def _without_excluded(app: Sphinx, files: dict[str, Path]) -> dict[str, Path]:
    excluded = Patterns(current(app.env)[1].exclude)
    return {
        name: path for name, path in files.items() if not excluded.cover(relative(path, app.srcdir))
    }
