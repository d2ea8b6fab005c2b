"""HTML in Markdown: its anchors, links and images, and the tags that are none."""

import re
from html import unescape

from docweir.formats.markdown.inline import links
from docweir.formats.markdown.state import MarkdownPage
from docweir.formats.rst_myst.names import Names
from docweir.model import Detail
from docweir.source import Text

TAG = re.compile(r"<(/?)([A-Za-z][\w-]*+)((?:\"[^\"]*+\"|'[^']*+'|[^<>\"'])*+)>")
CODE_ELEMENTS = ("code", "kbd", "pre", "samp", "tt", "var")
_ATTRIBUTE = re.compile(r"(?<![\w-])([\w-]++)\s*+=\s*+(?:\"([^\"]*)\"|'([^']*)'|([^\s\"']+))")
_ELEMENTS = frozenset(
    """
    a abbr area article aside audio b base big blockquote body br button canvas caption center cite
    code col colgroup dd del details dfn div dl dt em embed figcaption figure font footer form h1 h2
    h3 h4 h5 h6 head header hr html i iframe img input ins kbd li link main mark meta nav ol option
    p picture pre q s samp script section small source span strike strong style sub summary sup svg
    table tbody td tfoot th thead tr track tt u ul var video wbr
    """.split()  # noqa: SIM905
)


def read_tag(page: MarkdownPage, names: Names, tag: Text) -> dict[str, Text]:
    """Note what a tag defines and refers to, and return its attributes."""
    match = TAG.match(tag.string)
    if match is None or match[1]:
        return {}
    element = match[2].lower()
    values = {
        found[1].lower(): tag.slice(*found.span(found.lastindex or 0))
        for found in _ATTRIBUTE.finditer(tag.string, match.start(3))
    }
    if element not in _ELEMENTS and not values and not _is_closed(page, tag, match[2]):
        message = (
            f"{tag.string} is read as an HTML tag, so readers do not see it. Put it in backticks, "
            "or write the '<' as '\\<'."
        )
        page.report("AccidentalTag", tag, message)
    for name in ("id", "name") if element == "a" else ("id",):
        if name in values:
            names.fragment(unescape(values[name].string), tag.span())
    if element == "a" and "href" in values:
        page.refer("link", tag, unescape(values["href"].string))
    # Without this extension the image is not copied, and its address is one in the built site.
    if element == "img" and "src" in values and "html_image" in page.myst.enable_extensions:
        address = unescape(values["src"].string)
        if "_static/" not in address and "_images/" not in address:
            links.image(page, address, tag)
    return values


def details_of(tag: Text, at: tuple[int, int] | None = None) -> tuple[Detail, ...]:
    """Return what readers get from a tag, apart from what `read_tag` has found in it."""
    match = TAG.match(tag.string)
    if match is None:
        return () if tag.string.startswith("<!--") else (Detail("html", tag.string, at),)
    no_details = {"alt", "title", {"a": "href", "img": "src"}.get(match[2].lower())}
    rest = _ATTRIBUTE.sub(lambda m: "" if m[1].lower() in no_details else m[0], match[3])
    return (Detail("html", f"<{' '.join([match[1] + match[2], *rest.rstrip('/').split()])}>", at),)


def _is_closed(page: MarkdownPage, tag: Text, element: str) -> bool:
    span = tag.span()
    text = page.options.sources.read(span.path).text if span else ""
    return tag.string.endswith("/>") or f"</{element}>" in text
