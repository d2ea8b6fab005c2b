"""What a site gets unless conf.py says otherwise, and the little that it gets regardless."""

from sphinx.application import Sphinx
from sphinx.config import Config

from docweir.patches.internals import is_set, set_defaults


def setup(app: Sphinx) -> None:
    app.add_config_value("docweir_copy_buttons", True, "html", bool)
    if app.config.docweir_copy_buttons:
        app.setup_extension("sphinx_copybutton")
    app.connect("config-inited", _apply, priority=110)
    app.connect("builder-inited", _fill_in_for_epub, priority=100)


def _apply(app: Sphinx, config: Config) -> None:
    if not is_set(config, "project"):
        set_defaults(config, {"project": "Documentation", "html_title": "Documentation"})
    if not config.copyright:
        set_defaults(config, {"html_show_copyright": False})
    set_defaults(config, {"author": "", "html_theme": "furo"})
    # A source holds the text of every variant.
    config.html_copy_source = False


def _fill_in_for_epub(app: Sphinx) -> None:
    """Fill in the values that EPUB requires, with the word that Sphinx uses for its others."""
    if app.builder.name == "epub":
        for name in ("epub_author", "epub_publisher", "epub_copyright", "version"):
            app.config[name] = app.config[name] or "unknown"
