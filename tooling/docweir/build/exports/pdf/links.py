"""Links inside a PDF, to other PDFs and to the web."""

import posixpath
from dataclasses import replace
from urllib.parse import quote, unquote, urljoin, urlsplit

from docutils import nodes
from sphinx import addnodes
from sphinx.util.osutil import relative_uri

from docweir.build.exports.pdf.document import Document, Place, content, draw
from docweir.build.exports.pdf.syntax import Code, call, label, string
from docweir.build.exports.pdf.volumes import Volume
from docweir.sphinxext.context import current

# What the builder gives Sphinx as the address of a page. No real address starts this way.
PAGE_SCHEME = "docweir-page:"
_LONGEST_ADDRESS = 8000  # Typst's limit, in bytes.


def label_of(volume: Volume, page: str, name: str) -> str:
    """Return a place's label, by which other files name it: `book.pdf#nameddest=install`."""
    own = name and page == volume.front
    return quote(name) if own else f"{quote(page)}:{quote(name)}"


def find_targets(document: Document) -> None:
    """Give a label to each page and section, and to whatever else a link leads to."""
    wanted, present = set(), set()
    for page, tree in document.trees.items():
        present.add((page, ""))
        wanted.add((page, ""))
        footnotes, marks = {}, set()
        for node in tree.findall(nodes.Element):
            places = {(page, name) for name in node["ids"]}
            present |= places
            if isinstance(node, nodes.section):
                wanted |= places
            elif isinstance(node, nodes.reference) and (target := _target(node, page)):
                wanted.add(target)
            elif isinstance(node, nodes.footnote):
                footnotes.update(dict.fromkeys(places, node))
            elif isinstance(node, nodes.footnote_reference):
                marks.add((page, node.get("refid", "")))
        document.footnotes.update((key, footnotes[key]) for key in marks & footnotes.keys())
    document.labels = {key: label_of(document.volume, *key) for key in wanted & present}
    document.unplaced = set(document.labels.values())


def _target(node: nodes.Element, page: str) -> tuple[str, str] | None:
    """Return the page and the ID that a link within the project leads to."""
    address = node.get("refuri")
    if address is None:
        return (page, node["refid"]) if "refid" in node else None
    before, _, name = address.partition("#")
    if before.startswith(PAGE_SCHEME):
        return unquote(before.removeprefix(PAGE_SCHEME)), name
    return None if before else (page, unquote(name))


def to_page(page: str, name: str, text: Code, place: Place) -> Code:
    document = place.document
    if page in document.trees:
        found = document.labels.get((page, name)) or document.labels[page, ""]
        return call("link", label(found), text)
    volume = document.volume_of.get(page)
    if volume is None:
        return text
    file = quote(relative_uri(f"{document.volume.name}.pdf", f"{volume.name}.pdf"))
    fragment = f"#nameddest={label_of(volume, page, name)}" if name else ""
    return call("link", string(file + fragment), text)


@draw.register
def _(node: nodes.reference, place: Place) -> Code:
    text = content(node, replace(place, in_link=True))
    if place.in_link:
        return text
    if target := _target(node, place.page):
        return to_page(*target, text, place)
    address = _from_anywhere(node.get("refuri", ""), place)
    is_usable = 0 < len(address.encode()) <= _LONGEST_ADDRESS
    return call("link", string(address), text) if is_usable else text


def _from_anywhere(address: str, place: Place) -> str:
    """Make a relative address one in the site, which the PDF may not be kept beside."""
    site = current(place.document.env)[1].site
    try:
        if not site or not address or urlsplit(address).scheme:
            return address
        return urljoin(f"{site.rstrip('/')}/{quote(place.page)}", address)
    except ValueError:
        return address


@draw.register
def _(node: addnodes.download_reference, place: Place) -> Code:
    text, address = content(node, replace(place, in_link=True)), node.get("refuri")
    if "filename" in node:
        file = posixpath.join("_downloads", node["filename"])
        address = quote(relative_uri(f"{place.document.volume.name}.pdf", file))
    return call("link", string(address), text) if address and not place.in_link else text
