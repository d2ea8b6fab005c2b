"""Static and extra files, logos and templates. Sphinx takes whole folders, and a variant less."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, TemplateNotFound
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.util import logging

from docweir.errors import DocweirError
from docweir.project.static_files import FOLDERS, PICTURES, StaticFile, offered, static_files
from docweir.settings import Patterns
from docweir.source.disk import files_below
from docweir.source.paths import relative
from docweir.sphinxext import generated
from docweir.sphinxext.assets import copy_file
from docweir.sphinxext.context import current, project_of

_logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    configured: dict[str, list[str]] = {}

    def narrow(app: Sphinx, builder: Builder) -> None:
        if builder.format == "html":
            copies, kept = Path(app.doctreedir, ".docweir-static"), chosen_files(app)
            shutil.rmtree(copies, ignore_errors=True)
            for setting in FOLDERS:
                configured[setting] = app.config[setting]
                app.config[setting] = _narrowed(app, setting, kept, copies / setting)

    def restore(app: Sphinx, error: Exception | None) -> None:
        while configured:
            setting, entries = configured.popitem()
            app.config[setting] = entries

    app.connect("config-inited", _drop_excluded_pictures, priority=700)
    app.connect("builder-inited", _refuse_output_inside)
    app.connect("builder-inited", _drop_byte_order_marks)
    app.connect("builder-inited", _hide_excluded_templates)
    app.connect("write-started", narrow)
    app.connect("html-collect-pages", _remove_excluded_files_of_theme)
    app.connect("build-finished", restore, priority=0)


def chosen_files(app: Sphinx) -> list[StaticFile]:
    """Return the variant's static and extra files, with those that extensions add."""
    names = [name for name in app.config.values if name.startswith("html_")]
    values = {name: app.config[name] for name in (*names, "exclude_patterns", "templates_path")}
    values["html_added_files"] = app.registry.css_files, app.registry.js_files
    return static_files(*current(app.env), values, partial(generated.was_written, app.env))


def _narrowed(app: Sphinx, setting: str, kept: list[StaticFile], copies: Path) -> list[str]:
    """Return the setting's entries, each as it is or as a copy of what the variant has of it."""
    project, entries = current(app.env)[0], list(app.config[setting])
    left_out = set(offered(project, {setting: entries}, setting)).difference(kept)
    for number in {file.entry for file in left_out}:
        entries[number] = str(copy := copies / str(number))
        copy.mkdir(parents=True)
        for file in kept:
            if (file.setting, file.entry) == (setting, number):
                copy_file(project.sources.root / file.path, copy / file.name)
    return entries


def _refuse_output_inside(app: Sphinx) -> None:
    """Refuse an output folder that Sphinx would copy into itself, with other variants' sites."""
    output, excluded = Path(app.outdir).resolve(), Patterns(app.config.exclude_patterns)
    for option in FOLDERS if app.builder.format == "html" else ():
        for entry in app.config[option]:
            folder = Path(app.confdir, entry).resolve()
            inside = output.relative_to(folder) if output.is_relative_to(folder) else None
            if inside and not excluded.cover(inside.as_posix()):
                raise DocweirError(
                    f"the output folder is inside '{entry}', which {option} in conf.py copies "
                    "into the site. Choose a folder outside it."
                )


def _is_excluded(config: Config, file: str | Path) -> bool:
    project = project_of(config)
    admission = project.admission(project.settings.variant(config.docweir_variant))
    return admission.excludes(relative(file, project.sources.root))


def _drop_excluded_pictures(app: Sphinx, config: Config) -> None:
    for setting in (*PICTURES, "latex_logo"):
        if config[setting] and _is_excluded(config, Path(app.confdir, config[setting])):
            _logger.warning(
                f"{setting} in conf.py names '{config[setting]}', which is left out of this "
                "variant by its 'exclude'. Choose the file with tags.has."
            )
            config[setting] = None
    files = config.latex_additional_files
    config.latex_additional_files = [f for f in files if not _is_excluded(config, app.confdir / f)]


def _drop_byte_order_marks(app: Sphinx) -> None:
    """Keep a template's mark out of the pages, where it would end the head or void the doctype."""
    for loader in getattr(getattr(app.builder, "templates", None), "loaders", ()):
        loader.encoding = "utf-8-sig"


class _AdmittedTemplates(BaseLoader):
    def __init__(self, loader: BaseLoader, config: Config) -> None:
        self._loader, self._config = loader, config

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str | None, Callable[[], bool] | None]:
        source = self._loader.get_source(environment, template)
        if source[1] and _is_excluded(self._config, source[1]):
            raise TemplateNotFound(template)
        return source


def _hide_excluded_templates(app: Sphinx) -> None:
    templates = getattr(app.builder, "templates", None)
    if current(app.env)[1].exclude and hasattr(templates, "loaders"):
        templates.loaders = [_AdmittedTemplates(each, app.config) for each in templates.loaders]  # type: ignore[union-attr]


def _remove_excluded_files_of_theme(app: Sphinx) -> list[Any]:
    """Remove the excluded static files of a project's own theme, which Sphinx has copied."""
    theme, root = getattr(app.builder, "theme", None), current(app.env)[0].sources.root
    for folder in theme.get_theme_dirs() if theme and current(app.env)[1].exclude else ():
        static = Path(folder, "static")
        for name in files_below(static) if static.is_relative_to(root) else ():
            copy = Path(app.outdir, "_static", name.removesuffix("_t").removesuffix(".jinja"))
            if _is_excluded(app.config, static / name) and copy.is_file():
                is_template = copy.name != Path(name).name
                if is_template or copy.read_bytes() == (static / name).read_bytes():
                    copy.unlink()
                    if not any(copy.parent.iterdir()):
                        copy.parent.rmdir()
    return []
