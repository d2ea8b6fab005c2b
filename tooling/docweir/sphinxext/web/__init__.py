"""What a variant gets as a web site: lasting links, search, and aids to reading."""

from pathlib import Path

from sphinx.application import Sphinx

from docweir.sphinxext.chapters import SITE_BUILDERS
from docweir.sphinxext.web import (
    addresses,
    copying,
    long_sidebars,
    own_links,
    redirects,
    search,
    variant_label,
)

_FOLDER = Path(__file__).parent


def setup(app: Sphinx) -> None:
    addresses.setup(app)
    copying.add_settings(app)
    search.add_settings(app)
    app.connect("config-inited", lambda app, config: _add_templates(app))
    app.connect("builder-inited", _equip_site)


def _add_templates(app: Sphinx) -> None:
    app.config.templates_path = [*app.config.templates_path, str(_FOLDER / "templates")]


def _equip_site(app: Sphinx) -> None:
    if app.builder.name not in SITE_BUILDERS:
        return
    # First, so that a project's own file of the same name replaces it.
    app.config.html_static_path = [str(_FOLDER / "static"), *app.config.html_static_path]
    app.add_css_file("docweir.css")
    app.add_js_file("docweir.js")
    for part in (redirects, own_links, variant_label, copying, search, long_sidebars):
        part.setup(app)
