"""Starting Sphinx on one variant, and putting its failures in plain words."""

import os
import traceback
from collections.abc import Iterator
from importlib.metadata import entry_points
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ConfigError, ExtensionError, ThemeError, VersionRequirementError

from docweir.build.log import WarningLog
from docweir.errors import DocweirError
from docweir.model import did_you_mean
from docweir.project import Project
from docweir.settings import Variant
from docweir.sphinxext.context import attach
from docweir.sphinxext.pages import use_variant_pages

# With these, a page depends on nothing but its own files and what it links to.
_SELF_CONTAINED = frozenset(
    {"docweir.sphinxext", "sphinx_copybutton", "sphinx_substitution_extensions"}
    | {
        f"sphinx.ext.{name}"
        for name in ("autosectionlabel", "extlinks", "githubpages", "ifconfig", "mathjax")
    }
)
_SETUP_ERRORS = (ConfigError, ExtensionError, ThemeError, VersionRequirementError)


class Application(Sphinx):
    """Sphinx with docweir's extension, whether or not there is a conf.py that names it."""

    def __init__(
        self, project: Project, variant: Variant, builder: str, output: Path, scratch: Path
    ) -> None:
        self.log = WarningLog(project.settings)
        self._docweir_project = project
        root = project.settings.root
        try:
            super().__init__(
                srcdir=root / project.settings.source,
                confdir=(root / project.conf_path).parent if project.conf_path else None,
                outdir=output,
                doctreedir=scratch,
                buildername=builder,
                confoverrides={"docweir_variant": variant.name, "docweir_in_place": False},
                status=None,
                warning=None,
                freshenv=True,
                tags=_tags(variant),
            )
        except Exception as error:
            raise _setup_error(error, project) from None

    @property
    def has_self_contained_pages(self) -> bool:
        """False when code of the project's own, or an unknown extension, may join pages up."""
        return self.config.setup is None and _SELF_CONTAINED.issuperset(self.config.extensions)

    @property
    def reads_in_parallel(self) -> bool:
        safe = all(extension.parallel_read_safe for extension in self.extensions.values())
        return safe and self.config.setup is None

    def _init_i18n(self) -> None:
        # The first step after Sphinx has set up its logging and run conf.py.
        self.log.install()
        attach(self.config, self._docweir_project)
        super()._init_i18n()

    def preload_builder(self, name: str) -> None:
        self.setup_extension("docweir.sphinxext")
        known = {*self.registry.builders, *entry_points(group="sphinx.builders").names}
        if name not in known and self.config.setup is None:
            known |= {"adoc", "docbook"}
            raise DocweirError(
                f"there is no format '{name}'.{did_you_mean(name, known)} "
                f"The formats are: {', '.join(sorted(known))}."
            )
        if name in known:
            super().preload_builder(name)

    def _post_init_env(self) -> None:
        # Spares Sphinx its own search of the source folder.
        use_variant_pages(self)
        self.env._builder_cls = type(self.builder)


def _tags(variant: Variant) -> list[str]:
    """What conf.py can test with `tags.has`."""
    names = {variant.name, *(n for n, value in variant.attributes.items() if value is not None)}
    return sorted(names | {name.replace("-", "_") for name in names})


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """An error, and those that Sphinx wrapped in it."""
    while error is not None:
        yield error
        error = getattr(error, "orig_exc", None) or error.__cause__


def describe(error: BaseException) -> str:
    """The innermost cause of an error, in a line."""
    if os.environ.get("DOCWEIR_TRACEBACK"):
        return "".join(traceback.format_exception(error))
    *_, cause = causes(error)
    return f"{type(cause).__name__}: {cause}"


def _setup_error(error: Exception, project: Project) -> BaseException:
    if own := next((c for c in causes(error) if isinstance(c, DocweirError)), None):
        return own
    conf = project.conf_path or "conf.py"
    conf_file = str(project.settings.root / conf)
    for cause in reversed(list(causes(error))):
        frames = traceback.extract_tb(cause.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == conf_file]
        if isinstance(cause, SyntaxError) and cause.filename == conf_file:
            return DocweirError(f"{conf}:{cause.lineno}: SyntaxError: {cause.msg}")
        if lines:
            return DocweirError(f"{conf}:{lines[-1]}: {describe(cause)}")
    if isinstance(error, _SETUP_ERRORS):
        return DocweirError(f"{conf}: {error}")
    return error if isinstance(error, OSError) else DocweirError(f"{conf}: {describe(error)}")
