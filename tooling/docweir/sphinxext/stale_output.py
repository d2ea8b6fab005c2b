"""Keeping earlier builds out of the output of plain `sphinx-build`, which builds in place."""

import shutil
import tempfile
import weakref
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from docweir.patches import internals
from docweir.sphinxext import static
from docweir.sphinxext.chapters import Chapters, is_site
from docweir.sphinxext.context import current
from docweir.sphinxext.web.redirects import redirect_files

# Lists the pages, images, downloads and static files of the last build.
MANIFEST = ".docweir-files"


def setup(app: Sphinx) -> None:
    app.add_config_value("docweir_in_place", True, "", bool)
    if app.config.docweir_in_place:
        app.connect("config-inited", _move_doctrees_out_of_site)
        app.connect("env-get-outdated", _reread_for_new_settings)
        app.connect("html-collect-pages", _drop_unused_search_terms)
        app.connect("build-finished", _remove_stale_files)


def _move_doctrees_out_of_site(app: Sphinx, config: Config) -> None:
    """Keep the doctrees, which hold raw source text, out of the site, where Sphinx puts them."""
    if app.doctreedir.is_relative_to(app.outdir):
        folder = tempfile.mkdtemp(prefix="docweir-")
        weakref.finalize(app, shutil.rmtree, folder, ignore_errors=True)
        app.doctreedir = Path(folder)


def _fingerprint(env: BuildEnvironment) -> str:
    """Return a text that changes with anything that bears on every page."""
    project, variant = current(env)
    settings = project.settings
    paths = [path for path in (settings.file, *settings.attribute_files) if path]
    times = [(settings.root / path).stat().st_ctime_ns for path in paths]
    chapters = Chapters.of(env)
    pages = sorted(env.found_docs.difference(chapters.within(chapters.books)))
    builder = internals.builder_class(env).name if settings.split_level else ""
    return repr((times, pages, variant.name, builder, getattr(env.config, "todo_include_todos", 0)))


def _reread_for_new_settings(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    earlier, now = getattr(env, "docweir_fingerprint", None), _fingerprint(env)
    vars(env)["docweir_fingerprint"] = now
    return set() if earlier == now else env.found_docs


def _drop_unused_search_terms(app: Sphinx) -> list[object]:
    if indexer := getattr(app.builder, "indexer", None):
        internals.drop_unused_search_terms(indexer, app.env.found_docs)
    return []


def _remove_stale_files(app: Sphinx, exception: Exception | None) -> None:
    written = {path.relative_to(app.outdir).as_posix() for path in _own_files(app)}
    if exception or not written:
        return
    manifest = app.outdir / MANIFEST
    earlier = manifest.read_text("utf-8").splitlines() if manifest.is_file() else []
    for name in set(earlier) - written:
        path = (app.outdir / name).resolve()
        if path.is_relative_to(app.outdir) and path.is_file():
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
    manifest.write_text("".join(f"{name}\n" for name in sorted(written)), "utf-8")


def _own_files(app: Sphinx) -> list[Path]:
    builder, env, folder = app.builder, app.env, Path(app.outdir)
    if not isinstance(builder, StandaloneHTMLBuilder):
        suffix = getattr(builder, "out_suffix", None)
        return [folder / (name + suffix) for name in env.found_docs] if suffix else []
    if builder.name == "epub":
        return []
    return [
        *(builder.get_output_path(name) for name in env.found_docs),
        *(folder / "_images" / name for _, name in env.images.values()),
        *(folder / "_downloads" / name for _, name in env.dlfiles.values()),
        *(folder / file.address for file in static.chosen_files(app)),
        *(redirect_files(app) if is_site(env) else ()),
    ]
