"""Links and images in a page of an Antora component, which name their targets by resource IDs."""

import re
from urllib.parse import unquote

from docutils import nodes
from sphinx.util import logging

from docweir.formats.asciidoc.blocks.references import addresses_in
from docweir.formats.asciidoc.inline import elements as e
from docweir.layout import Unresolved
from docweir.model import RuleName
from docweir.source import Span
from docweir.sphinxext.adoc.conversion import Conversion

logger = logging.getLogger(__name__)


def typed_id(xref: e.Xref) -> str:
    """Return what Antora prints for a reference without text, unless it leads to a page's top."""
    page = f"{xref.prefix}{xref.document}.adoc" if xref.document else ""
    return page + (xref.target and f"#{xref.target}")


def elsewhere(found: Unresolved, typed: str, content: list[nodes.Node]) -> nodes.reference:
    """Make a link into a component that the project lacks, or one that is marked as dead."""
    if found.url:
        return nodes.reference("", "", *content, refuri=found.url + _fragment(typed))
    return nodes.reference("", "", *content, refuri=f"#{typed}", classes=["unresolved"])


def to_page(
    page: Conversion,
    xref: e.Xref,
    other: str | Unresolved,
    content: list[nodes.Node],
    at: Span | None,
) -> nodes.Element:
    if isinstance(other, Unresolved):
        return elsewhere(other, typed_id(xref), content)
    pending = page.place(page.pending(xref, other, *content), at)
    pending["resource_id"] = typed_id(xref)
    pending["refexplicit"] = xref.has_text or bool(xref.target)
    return pending


def dead_link(
    page: Conversion, name: str, content: list[nodes.Node], at: Span | None
) -> nodes.Element:
    """Make a link to an ID that this page lacks."""
    link = page.place(elsewhere(Unresolved(""), name, content), at)
    warn_of_dead_link(name, link)
    return link


def warn_of_dead_link(typed: str, node: nodes.Element) -> None:
    """Warn of a link with which Antora still publishes. Lint decides whether docweir does."""
    message = "the cross-reference to %r has no target"
    logger.warning(message, typed, location=node, type="docweir", subtype=RuleName.BROKEN_XREF)


def to_file(page: Conversion, typed: str, content: list[nodes.Node]) -> nodes.reference:
    """Make a cross-reference to an attachment or an image."""
    found = page.book.layout.xref_file(typed.partition("#")[0], page.book.path)
    if isinstance(found, Unresolved):
        return elsewhere(found, typed, content)
    address = page.publish(found)
    if address is None:
        return elsewhere(Unresolved(""), typed, content)
    return nodes.reference("", "", *content, refuri=address + _fragment(typed), address=address)


def image_link(page: Conversion, typed: str, image: nodes.Element) -> nodes.Element:
    """Make the link around an image that has the attribute `xref`."""
    xref = page.book.image_xref(typed)
    if xref is None:
        return to_file(page, typed, [image])
    other = page.book.page_of(xref)
    if other is None:
        return nodes.reference("", "", image, refuri=f"#{xref.target}")
    link = to_page(page, xref, other, [image], None)
    if "inline-image" not in image["classes"]:  # Sphinx lets a link in a figure hold nothing else.
        link[:] = [image]
    return link


def publish_linked_files(page: Conversion, top: nodes.Element) -> None:
    """Publish the images and attachments that plain addresses lead to, even in raw HTML."""
    for node in top.findall(nodes.Element):
        if isinstance(node, nodes.raw):
            urls = addresses_in(node.astext())
        else:
            urls = [] if "address" in node else [node.get("refuri", "")]
        for url in filter(lambda url: url and ":" not in url, urls):
            path = unquote(re.split("[?#]", url)[0])
            if file := page.book.layout.linked_file(path, page.book.path):
                address = page.publish(file)
                if isinstance(node, nodes.reference):
                    node["address"] = address


def _fragment(typed: str) -> str:
    return "".join(typed.partition("#")[1:])
