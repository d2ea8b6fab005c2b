"""The variant, for the document that is being read."""

from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from docweir.formats.rst_myst.options import Options
from docweir.sphinxext.context import current


def variant_options(env: BuildEnvironment) -> Options:
    project, variant = current(env)
    return project.rst_options(variant)


class Addition(SphinxDirective):
    """A mixin that goes before one of Sphinx's directives among the bases of a new one."""

    @property
    def variant(self) -> Options:
        return variant_options(self.env)
