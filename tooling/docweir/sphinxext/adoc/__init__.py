"""AsciiDoc books as Sphinx documents."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from docweir.sphinxext import diagrams
from docweir.sphinxext.adoc import catalogs, links, tabs, visitors
from docweir.sphinxext.adoc.epub import WithinEpub
from docweir.sphinxext.adoc.nested_tables import NestedTablesAsLists
from docweir.sphinxext.adoc.parser import AsciiDocParser

_STATIC = Path(__file__).with_name("static")


def setup(app: Sphinx) -> None:
    for suffix in (".adoc", ".asciidoc", ".asc", ".ad"):
        app.add_source_suffix(suffix, "asciidoc", override=True)
    app.add_source_parser(AsciiDocParser, override=True)
    app.add_post_transform(NestedTablesAsLists)
    app.add_post_transform(WithinEpub)
    app.add_css_file("asciidoc.css")
    app.connect("config-inited", _configure_html, priority=120)
    catalogs.setup(app)
    diagrams.setup(app)
    links.setup(app)
    tabs.setup(app)
    visitors.setup(app)


def _configure_html(app: Sphinx, config: Config) -> None:
    # First, so that a project's own file of the same name replaces it.
    config.html_static_path = [str(_STATIC), *config.html_static_path]
    if "copybutton_exclude" in config:
        config.copybutton_exclude = ", ".join(filter(None, (config.copybutton_exclude, ".conum")))
