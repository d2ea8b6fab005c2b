"""Markdown's links to the anchors that MyST-Parser does not know: those of other formats."""

import re
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from docweir.sphinxext.adoc.conversion import Outward
from docweir.sphinxext.adoc.links import AsciiDocDomain, outward_of_myst

_BUILT_PAGE = re.compile(r"[^#?:]+\.html(?:[#?]|$)")


class ResolveAcrossFormats(SphinxPostTransform):
    default_priority = 8  # Just before MyST-Parser resolves the rest.

    def run(self, **kwargs: Any) -> None:
        domain = AsciiDocDomain.of(self.env)
        for node in list(self.document.findall(addnodes.pending_xref)):
            reference = outward_of_myst(node)
            if reference is None or self._is_known_to_myst(reference, node):
                continue
            found = domain.targets().xref(reference.target, node["refdoc"], reference.page)
            if found and found[1].name.lower() != reference.target.lower():
                continue  # Only AsciiDoc links by a title. Here it may be an object's name.
            content = node[0].deepcopy()
            assert isinstance(content, nodes.Element)
            if link := domain.link(reference, node, content, self.app.builder):
                node.replace_self(link)
            elif not reference.page and _BUILT_PAGE.match(reference.target):
                # Lint has checked it as an address in the site.
                address = quote(reference.target, "/#?=&")
                node.replace_self(nodes.reference("", "", content, refuri=address))

    def _is_known_to_myst(self, reference: Outward, node: nodes.Element) -> bool:
        if reference.page:
            slugs = self.env.metadata.get(reference.page, {}).get("myst_slugs", {})
            return not reference.target or reference.target in slugs
        return "reflocalid" in node or (
            reference.target.lower() in self.env.domains.standard_domain.anonlabels
        )
