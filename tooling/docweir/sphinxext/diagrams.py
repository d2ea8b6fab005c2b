"""Diagrams as images. A format that takes no SVG keeps their source."""

import hashlib
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.images import get_image_size

from docweir.formats.asciidoc.blocks.diagrams import NOTATIONS
from docweir.patches.internals import builder_class
from docweir.source.atomic import replace_file
from docweir.sphinxext.drawing import DrawingError, draw

logger = logging.getLogger(__name__)

_SVG = "image/svg+xml"
_MODULES = {notation.extension: name for name, notation in NOTATIONS.items()}


class diagram(nodes.literal_block):
    """A diagram, shown as its source until it is drawn from "code", in its "notation"."""


class DrawDiagrams(SphinxPostTransform):
    default_priority = 140  # Before Sphinx converts images.

    def run(self, **kwargs: Any) -> None:
        builder = builder_class(self.env)
        for node in list(self.document.findall(diagram)):
            if builder.format != "pdf" and (own := self._for_extension(node)):
                own.source, own.line = node.source, node.line
                node.replace_self(own)
            elif _SVG in builder.supported_image_types:
                self._draw(node, node["notation"], node["code"], None)
        if builder.format == "pdf" and _MODULES.keys() & self.config.extensions:
            self._draw_nodes_of_extensions()

    def _for_extension(self, node: diagram) -> nodes.Element | None:
        """Make the node of the notation's own extension, if the project loads and sets it up."""
        notation, code, page = node["notation"], node["code"], self.env.current_document.docname
        if NOTATIONS[notation].extension not in self.config.extensions:
            return None
        if notation == "graphviz":
            from sphinx.ext.graphviz import graphviz

            return graphviz(code=code, options={"docname": page}, alt=node["alt"])
        made: nodes.Element
        if notation == "plantuml":
            from sphinxcontrib.plantuml import plantuml

            made = plantuml(uml=code, incdir=".", filename=page, alt=node["alt"])
            return made
        if self.config.mermaid_output_format == "raw" and not self.config.mermaid_use_local:
            return None  # The page would load Mermaid from another host.
        from sphinxcontrib.mermaid import mermaid

        made = mermaid(code=code, options={}, alt=node["alt"])
        return made

    def _draw_nodes_of_extensions(self) -> None:
        """Draw the diagrams of those extensions, which know nothing of the format pdf."""
        folder = Path(self.env.doc2path(self.env.current_document.docname)).parent
        for node in list(self.document.findall(nodes.Element)):
            if notation := _MODULES.get(type(node).__module__):
                code = node.get("code") or node.get("uml", "")
                beside = Path(self.env.srcdir, node["incdir"]) if "incdir" in node else folder
                if not self._draw(node, notation, code, beside):
                    node.replace_self(nodes.literal_block(code, code, language="text"))

    def _draw(self, node: nodes.Element, notation: str, code: str, folder: Path | None) -> bool:
        digest = hashlib.sha256(f"{notation}\n{code}".encode()).hexdigest()[:16]
        place = "" if folder is None else hashlib.sha256(bytes(folder)).hexdigest()[:16]
        file = Path(self.env.doctreedir, "diagrams", place, f"{notation}-{digest}.svg")
        if not file.is_file():
            try:
                svg = draw(notation, code, self.config, folder)
            except DrawingError as error:
                message = "readers see the diagram's source, because %s"
                logger.warning(message, error, location=node, type="docweir", subtype="diagram")
                return False
            file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(file, svg.encode(), durable=False)
        self.env.images.add_file(self.env.current_document.docname, str(file))
        image = nodes.image(uri=str(file), candidates={_SVG: str(file)}, alt=node.get("alt", ""))
        # With a width, Sphinx links it to its file, which a reader can enlarge.
        if width := node.get("width") or (get_image_size(file) or (0,))[0]:
            image["width"] = str(width)
        image.source, image.line = node.source, node.line
        node.replace_self(image)
        return True
