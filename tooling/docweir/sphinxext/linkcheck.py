"""The format linkcheck, with each link at its own file, which may be one that a page includes."""

import os
from pathlib import Path

from docutils import nodes
from sphinx.builders.linkcheck import CheckExternalLinksBuilder, CheckResult
from sphinx.util.nodes import get_node_source

from docweir.sphinxext.pages import VariantPages


class LinkCheck(CheckExternalLinksBuilder):
    def init(self) -> None:
        super().init()
        self._sources: dict[str, Path] = {}

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        """Keep the first place of each address, as Sphinx does."""
        for node in doctree.findall(nodes.Element):
            uri = node.get("uri" if isinstance(node, nodes.image) else "refuri")
            uri = uri and (self.events.emit_firstresult("linkcheck-process-uri", uri) or uri)
            if uri in self.hyperlinks and uri not in self._sources:
                source = Path(get_node_source(node)).absolute()
                self._sources[uri] = source if source.is_file() else self.env.doc2path(docname)

    def process_result(self, result: CheckResult) -> None:
        # Sphinx names the file of a result's document, so the file passes for one.
        if result.uri in self._sources and isinstance(self.env.project, VariantPages):
            path = Path(os.path.relpath(self._sources[result.uri], self.srcdir))
            self.env.project.other_files[path.as_posix()] = path
            result = result._replace(docname=path.as_posix())
        super().process_result(result)
