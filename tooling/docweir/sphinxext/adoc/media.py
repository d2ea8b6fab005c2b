"""Images, video and audio. Sphinx is given only the files that are inside the project."""

import re
from collections.abc import Container, Mapping
from urllib.parse import quote, urlencode

from docutils import nodes
from sphinx import addnodes

from docweir.formats.asciidoc.tree import Diagram, Media
from docweir.source import Span
from docweir.sphinxext import diagrams
from docweir.sphinxext.adoc import elements, resources
from docweir.sphinxext.adoc.conversion import Conversion

_MEASURE = re.compile(r"[0-9]{1,6}(?:\.[0-9]+)?(?:%|px|em|ex|pt|pc|cm|mm|in)?")
_SERVICES = {
    "youtube": ("https://www.youtube.com/embed/", "https://www.youtube.com/watch?v="),
    "vimeo": ("https://player.vimeo.com/video/", "https://vimeo.com/"),
    "wistia": ("https://fast.wistia.com/embed/iframe/", "https://fast.wistia.com/embed/iframe/"),
}


def _is_remote(uri: str) -> bool:
    return "://" in uri or uri.startswith("data:")


def image(
    page: Conversion,
    uri: str,
    alt: str,
    attributes: Mapping[str, str],
    options: Container[str],
    span: Span | None,
) -> nodes.Element:
    if _is_remote(page.book.media.get(uri, "")):  # It is in a component that the project lacks.
        uri = page.book.media[uri]
    found = uri.replace(" ", "%20") if _is_remote(uri) else page.local_file(uri)
    is_svg = attributes.get("format") == "svg" or ".svg" in uri
    is_live = is_svg and ("inline" in options or "interactive" in options)
    if found is None or found.endswith(".*"):  # Sphinx would take the latter for a pattern.
        return nodes.inline("", alt) if is_live else elements.absent_image("", alt, uri=uri)
    node = (elements.drawing if is_live else nodes.image)("", uri=found, alt=alt)
    if uri in page.book.media and (address := page.publish(page.book.media[uri])):
        node["address"] = address
    if is_live and "inline" in options and uri in page.book.media:
        text = page.sources.read_strictly(page.book.media[uri]).text
        node["markup"] = text[max(text.find("<svg"), 0) :]
    # Sphinx links an image that has a size to its file.
    if attributes.get("link") != "self":
        node["classes"].append("no-scaled-link")
    for side in ("width", "height"):
        size = attributes.get(side, "")
        if _MEASURE.fullmatch(size) and (side == "width" or "%" not in size):
            node[side] = size
    return page.place(node, span)


def diagram(page: Conversion, block: Diagram) -> nodes.Element:
    """Make a node of a diagram's source, which is drawn when the page is written."""
    text, attributes = block.text.plain, block.attributes
    if block.source is None:
        return page.place(nodes.literal_block(text, text, language="text"), block.span)
    alt = attributes.get("alt") or (block.title.plain if block.title else "Diagram")
    node = diagrams.diagram(text, text, language="text", alt=alt)
    node["notation"], node["code"] = block.language, block.source
    if _MEASURE.fullmatch(attributes.get("width", "")):
        node["width"] = attributes["width"]
    return page.place(node, block.span)


def linked(page: Conversion, node: nodes.Element, attributes: Mapping[str, str]) -> nodes.Element:
    """Put an image or icon inside the link that its `link` attribute asks for."""
    if page.conventions.resource_ids and "link" not in attributes and attributes.get("xref"):
        return resources.image_link(page, attributes["xref"], node)
    if attributes.get("link", "self") == "self":
        return node
    link = nodes.reference("", "", node, refuri=attributes["link"])
    if "window" in attributes:
        link["target"], link["rel"] = attributes["window"], "noopener"
    return link


def player(page: Conversion, block: Media) -> nodes.Element:
    attributes = block.attributes
    options = {side: attributes[side] for side in ("width", "height") if side in attributes}
    service = _SERVICES.get(attributes.get("poster", "")) if block.context == "video" else None
    if service:
        name = quote(block.target.partition("/")[0].partition(",")[0])
        query = {key: attributes[key] for key in ("start", "end", "list") if key in attributes}
        query |= {key: "1" for key in ("autoplay", "loop") if key in block.options}
        address = service[1] + name
        return elements.player(
            "",
            "",
            nodes.reference("", address, refuri=address),
            tag="iframe",
            uri=service[0] + name,
            fragment=f"?{urlencode(query)}" if query else "",
            options={**options, "allowfullscreen": "allowfullscreen", "title": "Video"},
        )
    options |= {key: key for key in ("autoplay", "loop", "muted") if key in block.options}
    if "nocontrols" not in block.options:
        options["controls"] = "controls"
    if _is_remote(attributes.get("poster", "")):
        options["poster"] = attributes["poster"]
    times = ",".join((attributes.get("start", ""), attributes.get("end", ""))).rstrip(",")
    link: nodes.Element = nodes.reference("", block.target, refuri=block.uri)
    if not _is_remote(block.uri) and (file := page.local_file(block.uri)):
        link = addnodes.download_reference("", block.target, reftarget=file)
    fragment = f"#t={times}" if times else ""
    return elements.player(
        "", "", link, tag=block.context, uri=block.uri, fragment=fragment, options=options
    )
