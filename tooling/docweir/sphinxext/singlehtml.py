"""Targets for the links of the format singlehtml, which Sphinx writes as `#document-PAGE#ID`."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _add_targets)


def _add_targets(app: Sphinx, doctree: nodes.document, root: str) -> None:
    """Add the IDs that the links name. A bare `#ID` would not do, since pages share their IDs."""
    if app.builder.name != "singlehtml":
        return
    linked = {link.get("refuri") for link in doctree.findall(nodes.reference)}
    pending: list[tuple[nodes.Element, str]] = [(doctree, root)]
    while pending:
        node, page = pending.pop()
        if isinstance(node, addnodes.start_of_file):
            page = node["docname"]
        targets = [f"document-{page}#{name}" for name in node["ids"]]
        # The contents, which are made later, link to sections and to the descriptions of objects.
        is_listed = isinstance(node, nodes.section | addnodes.desc_signature)
        node["ids"] += [target for target in targets if is_listed or f"#{target}" in linked]
        pending += [(child, page) for child in node.children if isinstance(child, nodes.Element)]
