"""What search knows of a page: a record for each section, with the text that readers see."""

import re
import unicodedata
from collections.abc import Sequence
from html import unescape
from urllib.parse import quote

from docutils import nodes
from msgspec import Struct
from sphinx import addnodes

_UNSEEN = (
    nodes.Invisible,
    nodes.footnote_reference,
    nodes.image,
    nodes.label,
    nodes.meta,
    nodes.system_message,
)
_UNSEEN_CLASSES = frozenset(
    {"conum", "contents", "no-search", "section-number", "toctree-wrapper", "viewcode-link"}
)
_TAG = re.compile(r"<(script|style)\b.*?</\1>|<!--.*?-->|<[^<>]*>", re.DOTALL | re.IGNORECASE)


class Record(Struct):
    address: str  # From the top of the site.
    title: str
    trail: list[str]  # The titles above it.
    blocks: list[str] = []


def heading_key(text: str) -> str:
    """Normalize a heading as `headingKey` in docweir-search.js does."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()))


def records(doctree: nodes.document, uri: str, trail: Sequence[str], name: str) -> list[Record]:
    """Return a record for each section. `name` is the title of a page that has none."""
    page = Record(uri, "", list(trail))
    found = [page]

    def collect(parent: nodes.Element, record: Record) -> None:
        for node in parent.children:
            if not isinstance(node, nodes.Element) or _is_unseen(node):
                continue
            if isinstance(node, nodes.section) and not page.title:
                page.title = _line(node[0])
                collect(node, page)
            elif title := _title(node):
                target = node if isinstance(node, nodes.section) else node[0]
                assert isinstance(target, nodes.Element)
                address = f"{uri}#{quote(target['ids'][0])}"
                found.append(Record(address, title, [*record.trail, record.title or name]))
                collect(node, found[-1])
            elif isinstance(node, nodes.TextElement | nodes.raw):
                is_heading = isinstance(parent, nodes.section) and node is parent[0]
                if not is_heading and (text := _line(node)):
                    record.blocks.append(text + ":" * _needs_colon(node, text))
            else:
                collect(node, record)

    collect(doctree, page)
    page.title = page.title or name
    return found


def _title(node: nodes.Element) -> str | None:
    """Return the title of a section, or of a described object such as a function or an option."""
    if isinstance(node, nodes.section) and node["ids"]:
        return _line(node[0])
    if isinstance(node, addnodes.desc) and isinstance(node[0], nodes.Element) and node[0]["ids"]:
        return node[0].get("_toc_name") or _line(node[0])
    return None


def _needs_colon(node: nodes.Element, text: str) -> bool:
    return isinstance(node, nodes.term | nodes.field_name) and text[-1] not in ":?"


def _is_unseen(node: nodes.Element) -> bool:
    if isinstance(node, nodes.target):  # An inline target has text.
        return not node.children
    if isinstance(node, nodes.raw):
        return "html" not in node.get("format", "").split()
    return isinstance(node, _UNSEEN) or not _UNSEEN_CLASSES.isdisjoint(node["classes"])


def _line(node: nodes.Node) -> str:
    return " ".join(_text(node).split())


def _text(node: nodes.Node) -> str:
    if not isinstance(node, nodes.Element):
        return node.astext()
    if _is_unseen(node):
        return ""
    if isinstance(node, nodes.raw):
        return unescape(_TAG.sub(" ", node.astext()))
    if isinstance(node, nodes.literal_block) and "code" in node:  # Without its callouts.
        return str(node["code"])
    if isinstance(node, addnodes.desc_parameterlist):
        return node.astext()
    return "".join(map(_text, node.children))
