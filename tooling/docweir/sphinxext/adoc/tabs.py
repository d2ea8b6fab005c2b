"""Tabs. In a site they are sphinx-design's, and in any other format, headings over their text."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform

from docweir.formats.asciidoc.tree import Block, ListBlock, ListItem
from docweir.patches.internals import builder_class
from docweir.sphinxext import assets
from docweir.sphinxext.adoc import lists
from docweir.sphinxext.adoc.converter import Converter

_EXTENSION = "sphinx_design"


class tab_set(nodes.container):
    """A container with one for each tab: its label, as a rubric, and a container of its blocks."""


def convert(converter: Converter, block: Block) -> nodes.Element:
    (tabs,) = block.blocks
    assert isinstance(tabs, ListBlock)
    node = tab_set(sync_group=block.attributes.get("sync-group", ""))
    node += [_tab(converter, item) for item in tabs.items]
    return converter.page.finish(node, tabs)


def _tab(converter: Converter, item: ListItem) -> nodes.container:
    """Convert one tab. Labels in a row share their text, and so they share a tab."""
    label = nodes.rubric(classes=["block-title", "tab-label"], key=item.terms[0].plain.strip())
    for term in item.terms:
        label += [nodes.Text(" / ")] if label.children else []
        label += converter.inline(term)
    for name in item.attributes["ids"].split():
        converter.page.identify(label, name)
    content = nodes.container("", *lists.content(converter, item))
    return converter.page.place(nodes.container("", label, content), item.span)


class ShowAsTabs(SphinxPostTransform):
    default_priority = 199  # sphinx-design's own transform is next, if conf.py loads it.
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        if builder_class(self.env).name == "epub":
            self._undo_components()
            return
        sets = list(self.document.findall(tab_set))
        if not sets:
            return
        for node in sets:
            _as_component(node, "tab-set")
            for tab in node.children:
                label, content = tab.children
                assert isinstance(label, nodes.Element)
                _as_component(tab, "tab-item")
                _as_component(content, "tab-content")
                label["classes"] = ["sd-tab-label", "tab-label"]
                if node["sync_group"]:
                    label["sync_group"], label["sync_id"] = node["sync_group"], label["key"]
        if not self.config.docweir_has_sphinx_design:
            from sphinx_design.tabs import TabSetHtmlTransform

            TabSetHtmlTransform(self.document).run()

    def _undo_components(self) -> None:
        """Make all tabs plain containers: sphinx-design would write HTML that is no XML."""
        for node in self.document.findall(nodes.Element):
            if any(name.startswith("sd-tab-") for name in node["classes"]):
                node["classes"] = [c for c in node["classes"] if not c.startswith("sd-tab-")]
                node.attributes.pop("design_component", None)


def _as_component(node: nodes.Node, name: str) -> None:
    assert isinstance(node, nodes.Element)
    node.attributes.update(design_component=name, is_div=True)
    node["classes"].append(f"sd-{name}")


def setup(app: Sphinx) -> None:
    app.add_config_value("docweir_has_sphinx_design", False, "", bool)
    app.add_post_transform(ShowAsTabs)
    app.connect("config-inited", _register_nodes)
    app.connect("html-page-context", _add_assets)


def _register_nodes(app: Sphinx, config: Config) -> None:
    """Register only sphinx-design's nodes. Its whole extension would change other pages too."""
    config.docweir_has_sphinx_design = _EXTENSION in app.extensions
    if not config.docweir_has_sphinx_design:
        from sphinx_design import tabs

        app.add_node(tabs.sd_tab_input, html=(tabs.visit_tab_input, tabs.depart_tab_input))
        app.add_node(tabs.sd_tab_label, html=(tabs.visit_tab_label, tabs.depart_tab_label))


def _add_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: nodes.document | None
) -> None:
    if tree is None or app.config.docweir_has_sphinx_design:
        return
    if "sd-tab-set" in context.get("body", "") and any(tree.findall(tab_set)):
        spec = find_spec(_EXTENSION)
        assert spec and spec.origin
        static = Path(spec.origin).with_name("static")
        assets.add_to_page(app, static / "sphinx-design.min.css", static / "design-tabs.js")
