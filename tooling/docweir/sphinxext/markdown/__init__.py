"""The additions that make MyST-Parser read Markdown as `docweir.formats.markdown` does."""

from sphinx.application import Sphinx
from sphinx.config import Config

from docweir.model.myst import USUAL_MYST
from docweir.patches.internals import set_defaults
from docweir.sphinxext.context import project_of


def setup(app: Sphinx) -> None:
    # After the project is opened, and before Sphinx settles its suffixes.
    app.connect("config-inited", _start, priority=105)


def _start(app: Sphinx, config: Config) -> None:
    if project_of(config).settings.markdown and "myst_substitutions" not in config:
        app.setup_extension("myst_parser")
        names = ("enable_extensions", "heading_anchors")
        set_defaults(config, {f"myst_{name}": getattr(USUAL_MYST, name) for name in names})
    if "myst_substitutions" in config:
        from docweir.sphinxext.markdown import links, sources

        sources.setup(app)
        app.add_post_transform(links.ResolveAcrossFormats)
