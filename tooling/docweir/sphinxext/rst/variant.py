"""The variant, for the document that is being read."""

from docutils import nodes
from docutils.parsers.rst import Directive

from docweir.rst import Options
from docweir.sphinxext.context import current


def options_of(document: nodes.document) -> Options:
    project, variant = current(document.settings.env)
    return project.rst_options(variant)


class Addition(Directive):
    """Goes before one of Sphinx's directives among the bases of a new one."""

    @property
    def variant(self) -> Options:
        return options_of(self.state.document)
