"""What a variant gets as a web site: lasting links, search, and aids to reading."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from docweir.sphinxext.assets import add_static_folder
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


def setup(app: Sphinx) -> None:
    addresses.setup(app)
    copying.add_settings(app)
    search.add_settings(app)
    app.connect("config-inited", _add_templates)
    app.connect("builder-inited", _set_up_site)


def _add_templates(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(Path(__file__).with_name("templates"))]


def _set_up_site(app: Sphinx) -> None:
    if app.builder.name not in SITE_BUILDERS:
        return
    add_static_folder(app.config, __file__)
    app.add_css_file("docweir.css")
    app.add_js_file("docweir.js")
    for part in (redirects, own_links, variant_label, copying, search, long_sidebars):
        part.setup(app)
