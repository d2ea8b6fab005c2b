"""Relative links in the place of those under the variant's `site`, so that a copy keeps readers."""

from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx

from docweir.project.sitemap import path_under
from docweir.sphinxext.context import current
from docweir.sphinxext.web.addresses import Addresses, page_uri


def setup(app: Sphinx) -> None:
    project, variant = current(app.env)
    if variant.site and project.settings.relative_links:
        app.connect("doctree-resolved", _make_relative)


def _make_relative(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Make the links to this build's pages relative. Others stay: the live site may have more."""
    site, sitemap = current(app.env)[1].site, Addresses.of(app.env).map
    for link in doctree.findall(nodes.reference):
        rest = path_under(site, link.get("refuri", ""))
        landing = None if rest is None else sitemap.landing(rest)
        if rest is None or landing is None or landing.is_external:
            continue
        query = "".join(rest.partition("#")[0].partition("?")[1:])
        fragment = f"#{quote(landing.anchor, safe=':~=,&')}" if landing.anchor else ""
        link["refuri"] = page_uri(app.builder, page, landing) + query + fragment or "#"
        link["internal"] = True
