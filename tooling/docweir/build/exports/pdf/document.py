"""What the parts of the writer share while they work on one PDF."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import singledispatch
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from docweir.build.exports.pdf.syntax import NOTHING, Code, join, label
from docweir.build.exports.pdf.typesetter import Typesetter
from docweir.build.exports.pdf.volumes import Volume

logger = logging.getLogger(__name__)

TEXT_SIZE = 10.5  # In points, like every length here. template.typ has the same.
_NOT_PLAIN = re.compile(r"[^\t\n\r -~]")


class Paper(NamedTuple):
    name: str  # Typst's.
    text_width: float
    text_height: float


@dataclass
class Document:
    env: BuildEnvironment
    paper: Paper
    typesetter: Typesetter
    volume_of: dict[str, Volume]  # By page, for links to other PDFs.
    volume: Volume
    trees: dict[str, nodes.document]
    # By page and ID: the label of each place that a link can lead to.
    labels: dict[tuple[str, str], str] = field(default_factory=dict)
    unplaced: set[str] = field(default_factory=set)  # The labels that are still to be written.
    written: set[str] = field(default_factory=set)  # Pages.
    footnotes: dict[tuple[str, str], nodes.footnote] = field(default_factory=dict)
    footnote_labels: dict[nodes.footnote, str] = field(default_factory=dict)
    pictures: dict[str, list[nodes.Element]] = field(default_factory=lambda: defaultdict(list))
    # Where each character beyond ASCII stands, in case no font has it.
    characters: dict[str, list[nodes.Node]] = field(default_factory=lambda: defaultdict(list))

    def note_characters(self, text: str, node: nodes.Node) -> None:
        for character in set(_NOT_PLAIN.findall(text)):
            self.characters[character].append(node)


@dataclass(frozen=True, slots=True)
class Place:
    """Where a node is being set."""

    document: Document
    page: str
    width: float
    size: float = TEXT_SIZE
    level: int = 1  # That of the next heading.
    in_code: bool = False
    in_link: bool = False
    is_copy: bool = False  # Text that is shown again, without its anchors and footnotes.
    # The toctrees whose pages follow when this section ends, and when this page does.
    after_section: list[addnodes.toctree] = field(default_factory=list)
    after_page: list[addnodes.toctree] = field(default_factory=list)

    def narrowed(self, by: float) -> "Place":
        return replace(self, width=max(self.width - by, 4 * self.size))


@singledispatch
def draw(node: nodes.Node, place: Place) -> Code:
    """Return the code for a node. One of an unknown kind, as from an extension, is its content."""
    if not node.children:
        report(node, "unsupported", f"a PDF cannot show this '{type(node).__name__}'")
    return content(node, place)


def write(node: nodes.Node, place: Place) -> Code:
    if isinstance(node, nodes.Element) and node["ids"] and not isinstance(node, nodes.section):
        return join((anchors(node, place), draw(node, place)))
    return draw(node, place)


def content(node: nodes.Node, place: Place) -> Code:
    return join([write(child, place) for child in node.children])


def anchors(node: nodes.Element, place: Place) -> Code:
    return join([anchor(name, place) for name in node["ids"]])


def anchor(name: str, place: Place) -> Code:
    taken = take_label(name, place)
    return f"[#metadata(none)#{label(taken)}]" if taken else NOTHING


def take_label(name: str, place: Place) -> str | None:
    """Return the label of this ID, the first time only: Typst refuses a link to two places."""
    found = place.document.labels.get((place.page, name))
    if place.is_copy or found not in place.document.unplaced:
        return None
    place.document.unplaced.remove(found)
    return found


def source_of(node: nodes.Node) -> tuple[str, int]:
    """Return the file and the line of a node, or of the nearest one around it that has them."""
    source = None
    while node is not None:
        if node.source and node.line:
            return node.source, node.line
        source = source or node.source or (isinstance(node, nodes.document) and node["source"])
        node = node.parent
    return source or "", 0


def report(at: nodes.Node | tuple[str, int], kind: str, message: str) -> None:
    source, line = source_of(at) if isinstance(at, nodes.Node) else at
    logger.warning("%s", message, location=f"{source}:{line}", type="pdf", subtype=kind)
