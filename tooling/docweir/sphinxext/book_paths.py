"""`:doc:` links to a book that `[book-paths]` publishes elsewhere, which still name its file."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import docname_join

from docweir.sphinxext.context import current


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _rename_targets)


def _rename_targets(app: Sphinx, doctree: nodes.document) -> None:
    moved = current(app.env)[0].layout.moved
    for link in doctree.findall(addnodes.pending_xref) if moved else ():
        name = docname_join(app.env.docname, link["reftarget"])
        if link["reftype"] == "doc" and name in moved:
            link["reftarget"] = f"/{moved[name]}"
