"""Starting Sphinx on one variant."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from importlib.metadata import entry_points

from sphinx.application import Sphinx
from sphinx.builders import Builder

from docweir.build.sphinx.failures import build_error, setup_error
from docweir.build.sphinx.log import WarningLog
from docweir.build.task import Task
from docweir.errors import DocweirError
from docweir.model import did_you_mean
from docweir.patches import hooks
from docweir.sphinxext import extensions, generated
from docweir.sphinxext.context import attach
from docweir.sphinxext.pages import VariantPages


class Application(Sphinx):
    """Sphinx with docweir's extension, whether or not there is a conf.py that names it."""

    def __init__(self, task: Task) -> None:
        project, variant = task.project, task.variant
        self.log = WarningLog(project.settings)
        self._docweir_project = project
        root = project.settings.root
        project.conf(variant)  # What conf.py writes for the other variants is written by now.
        self._writes = generated.Writes() if project.conf_path else None
        try:
            super().__init__(
                srcdir=root / project.settings.source,
                confdir=(root / project.conf_path).parent if project.conf_path else None,
                outdir=task.output,
                doctreedir=task.scratch,
                buildername=task.format,
                confoverrides={"docweir_variant": variant.name, "docweir_in_place": False},
                status=None,
                warning=None,
                freshenv=True,
                tags=sorted(variant.tags),
            )
        except (Exception, SystemExit) as error:
            raise setup_error(error, project) from None

    @contextlib.contextmanager
    def working_on(self, subject: str) -> Iterator[None]:
        """Put whatever fails inside the block in plain words."""
        try:
            yield
        except (Exception, SystemExit) as error:
            raise build_error(error, subject, self._docweir_project) from None

    @property
    def reads_in_parallel(self) -> bool:
        safe = all(extension.parallel_read_safe for extension in self.extensions.values())
        # That an extension is safe in forks does not say that it gives the same pages there.
        return safe and self.config.setup is None and not hooks.affect_reading(self)

    @cached_property
    def is_predictable(self) -> bool:
        """Tell whether each page can be written by itself, in any process and in any order."""
        safe = all(extension.parallel_write_safe for extension in self.extensions.values())
        return safe and extensions.are_predictable(self.config) and not hooks.affect_writing(self)

    def _init_i18n(self) -> None:
        # The first step after Sphinx has set up its logging and run conf.py.
        self.log.install()
        attach(self.config, self._docweir_project)
        if self._writes:
            generated.watch(self.config, self._writes)
        super()._init_i18n()

    def preload_builder(self, name: str) -> None:
        # The first step after conf.py's extensions are set up.
        self.setup_extension("docweir.sphinxext")
        known = {*self.registry.builders, *entry_points(group="sphinx.builders").names}
        if name == "pdf" and name not in known:  # Else the project has one, such as rst2pdf's.
            self.setup_extension("docweir.build.exports.pdf")
        elif name not in known and self.config.setup is None:
            known |= {"adoc", "docbook", "pdf"}
            raise DocweirError(
                f"there is no format '{name}'.{did_you_mean(name, known)} "
                f"The formats are: {', '.join(sorted(known))}."
            )
        if name in known:
            super().preload_builder(name)

    def create_builder(self, name: str) -> Builder:
        # The last step before Sphinx's own search for documents, which would see every variant.
        self.project = self.env.project = VariantPages(self.env)
        return super().create_builder(name)
