"""Images and attachments, at the addresses that Antora gives them."""

from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from docweir.project.attachments import unnamed_attachments
from docweir.sphinxext.adoc.links import AsciiDocDomain
from docweir.sphinxext.antora.navigation import menus
from docweir.sphinxext.assets import copy_file
from docweir.sphinxext.context import current

# Other formats pack their images themselves, and have no place for attachments.
_SITES = ("html", "dirhtml", "singlehtml")
_BOOKS = ("epub", "latex", "pdf")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _point_to_addresses)
    app.connect("doctree-resolved", _point_to_site)
    app.connect("build-finished", _copy, priority=100)


def _point_to_addresses(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.name not in _SITES:
        return
    base = app.builder.get_target_uri(page)
    for node in doctree.findall(nodes.Element):
        if address := node.get("address"):
            uri = relative_uri(base, address)
            if isinstance(node, nodes.image):
                node["uri"], node["candidates"] = uri, {"?": uri}  # So Sphinx leaves it alone.
            else:
                node["refuri"] = uri + "".join(node["refuri"].partition("#")[1:])


def _point_to_site(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Lead a book's links to attachments into the variant's site, or else leave only their text."""
    if app.builder.name not in _BOOKS:
        return
    site = current(app.env)[1].site
    for link in [node for node in doctree.findall(nodes.reference) if node.get("address")]:
        if site:
            fragment = "".join(link["refuri"].partition("#")[1:])
            link["refuri"] = f"{site.rstrip('/')}/{quote(link['address'])}{fragment}"
        else:
            link.parent.replace(link, link.children)


def _copy(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name not in _SITES:
        return
    project, variant = current(app.env)
    root, out = project.sources.root, Path(app.outdir)
    domain = AsciiDocDomain.of(app.env)
    files = domain.published_files()
    for menu in menus(app.env):
        files |= menu.files
    files = dict(unnamed_attachments(project, variant, files)) | files
    for address in domain.data.get("copied", {}).keys() - files.keys():
        (out / address).unlink(missing_ok=True)
    for address, path in files.items():
        copy_file(root / path, out / address)
    domain.data["copied"] = files
