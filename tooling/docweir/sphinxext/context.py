"""The project and the variant that a Sphinx application builds."""

from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import replace
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from docweir.errors import DocweirError
from docweir.project import Project
from docweir.settings import Settings, Variant, load_settings

# Not on the environment, which Sphinx pickles, and which must hold nothing of other variants.
_PROJECTS: WeakKeyDictionary[Config, Project] = WeakKeyDictionary()


def current(env: BuildEnvironment) -> tuple[Project, Variant]:
    project = _PROJECTS[env.config]
    return project, project.settings.variant(env.config.docweir_variant)


def project_of(config: Config) -> Project:
    """Return the project, in the steps before Sphinx has an environment."""
    return _PROJECTS[config]


def attach(config: Config, project: Project) -> None:
    """Build `project` from now on, instead of the one that the source folder belongs to."""
    _PROJECTS[config] = project


def setup(app: Sphinx) -> None:
    app.add_config_value("docweir_variant", "", "env", str, "Default: the first variant.")
    app.add_config_value("docweir_settings", "", "env", str, "The settings file, from conf.py.")
    app.connect("config-inited", _open_project, priority=100)


def _open_project(app: Sphinx, config: Config) -> None:
    try:
        if config not in _PROJECTS:
            attach(config, Project(_settings(app)))
        settings = _PROJECTS[config].settings
        name = config.docweir_variant or next(iter(settings.variants))
        config.docweir_variant = settings.variant(name).name
    except DocweirError as error:
        raise ConfigError(str(error)) from None
    source = settings.root / settings.source
    if app.srcdir not in (source, settings.root):
        raise ConfigError(
            f"{settings.file}: 'source' is {source}, but Sphinx was given {app.srcdir}. "
            "Give Sphinx that folder, or change 'source'."
        )
    # Read the Docs always passes the folder of conf.py, which may be the root.
    app.srcdir = source


def _settings(app: Sphinx) -> Settings:
    named = app.config.docweir_settings
    source, conf_folder = Path(app.srcdir), Path(app.confdir)
    settings = load_settings(conf_folder / named if named else None, start=source)
    if settings.file is None and source.is_relative_to(conf_folder):
        below = source.relative_to(conf_folder).as_posix()
        return replace(settings, root=conf_folder, source=below)
    return settings
