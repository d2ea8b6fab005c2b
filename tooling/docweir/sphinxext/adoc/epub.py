"""What HTML lets pass, and an EPUB does not: it is XML, and has nothing from outside itself."""

import re
from typing import Any

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from docweir.sphinxext.adoc import elements

_VOID_TAG = re.compile(r"<(br|hr|img|wbr|col|source|input)\b([^<>]*?)\s*/?>", re.IGNORECASE)


class WithinEpub(SphinxPostTransform):
    default_priority = 700
    builders = ("epub",)

    def run(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(nodes.Element)):
            if isinstance(node, nodes.raw) and node.get("format") == "html":
                closed = _VOID_TAG.sub(lambda tag: f"<{tag[1].lower()}{tag[2]}/>", node.astext())
                node[:] = [nodes.Text(closed)]
            elif isinstance(node, elements.absent_image):
                node.replace_self(nodes.inline("", f"[{node.astext()}]"))
            elif isinstance(node, elements.drawing):
                node.replace_self(nodes.image(**node.attributes))
            elif isinstance(node, elements.player):
                node.replace_self(nodes.paragraph("", "", *node.children))
