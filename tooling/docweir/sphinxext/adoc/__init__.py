"""AsciiDoc books as Sphinx documents."""

from sphinx.application import Sphinx

from docweir.sphinxext.adoc import catalogs, links, tabs, visitors
from docweir.sphinxext.adoc.epub import WithinEpub
from docweir.sphinxext.adoc.nested_tables import NestedTablesAsLists
from docweir.sphinxext.adoc.parser import AsciiDocParser
from docweir.sphinxext.assets import add_static_folder
from docweir.sphinxext.diagrams import DrawDiagrams


def setup(app: Sphinx) -> None:
    for suffix in (".adoc", ".asciidoc", ".asc", ".ad"):
        app.add_source_suffix(suffix, "asciidoc", override=True)
    app.add_source_parser(AsciiDocParser, override=True)
    app.add_post_transform(DrawDiagrams)
    app.add_post_transform(NestedTablesAsLists)
    app.add_post_transform(WithinEpub)
    app.add_css_file("asciidoc.css")
    app.connect(
        "config-inited", lambda _, config: add_static_folder(config, __file__, ".conum"), 120
    )
    catalogs.setup(app)
    links.setup(app)
    tabs.setup(app)
    visitors.setup(app)
