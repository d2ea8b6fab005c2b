"""Cutting a converted book into its front page and its chapters."""

import re
from collections.abc import Mapping
from html import unescape
from urllib.parse import unquote

from docutils import nodes
from sphinx import addnodes

from docweir.formats.asciidoc.chapters import subsections
from docweir.formats.asciidoc.tree import Block, Section
from docweir.sphinxext.adoc import elements
from docweir.sphinxext.chapters import HTML_LINK_TO_ID, contents
from docweir.sphinxext.web.addresses import ids_in_html

_NOT_RELATIVE = re.compile(r"[A-Za-z][\w+.-]*:|[/#?]|$")
_HTML_ADDRESS = re.compile(r"""(\s(?:href|src|poster|data)=["'])([^"']*)""")


class Split:
    """A cut book: `pages` has each page's section, the front first; `landings` each ID's page."""

    def __init__(
        self, book: Block, top: nodes.section, front: str, names: Mapping[Section, str]
    ) -> None:
        """Cut out each section that has a page name in `names`."""
        self.pages = {front: top}
        self.parents: dict[str, str] = {}
        self.landings: dict[str, str] = {}
        self._names = names
        self._classes = list(top["classes"])
        notes = {note["ids"][0]: note for note in top.findall(nodes.footnote)}
        while _ends_book(top[-1]):
            top.pop().parent = None
        self._cut(book, top, front)
        for section in self.pages.values():
            _add_footnotes(section, notes)
        self._ids = {name: _ids(section) for name, section in self.pages.items()}
        for name, ids in self._ids.items():
            for id in sorted(ids):
                self.landings.setdefault(id, name)

    def _cut(self, block: Block, node: nodes.section, page: str) -> None:
        converted = [child for child in node.children if isinstance(child, nodes.section)]
        cut = []
        for section, child in zip(subsections(block), converted, strict=True):
            if name := self._names.get(section):
                node.remove(child)
                child.parent = None
                child["classes"][:0] = self._classes
                self.pages[name], self.parents[name] = child, page
                self._cut(section, child, name)
                cut.append(name)
        if cut:
            node += contents(page, cut)

    def relink(self, way_up: str) -> None:
        """Mend the links across cuts. `way_up` leads from a chapter to its book's folder."""
        for name, section in self.pages.items():
            prefix = way_up if name in self.parents else ""
            for node in list(section.findall(nodes.Element)):
                if isinstance(node, addnodes.pending_xref):
                    node["refdoc"] = name
                elif isinstance(node, nodes.reference):
                    self._relink(node, name, prefix)
                elif isinstance(node, elements.absent_image | elements.player):
                    node["uri"] = _rebased(node["uri"], prefix)
                elif isinstance(node, nodes.raw):
                    self._relink_html(node, name, prefix)

    def _relink_html(self, raw: nodes.raw, page: str, prefix: str) -> None:
        """Rebase the addresses, and note the page of each linked ID that is now on another."""
        markup = raw.astext()
        raw[:] = [nodes.Text(_rebased_html(markup, prefix))]
        for _, typed in HTML_LINK_TO_ID.findall(markup):
            id = unquote(unescape(typed))
            if id in self.landings and id not in self._ids[page]:
                raw.attributes.setdefault("landings", {})[typed] = self.landings[id]

    def _relink(self, link: nodes.reference, page: str, prefix: str) -> None:
        uri = link.get("refuri", "")
        id = unquote(uri[1:]) if uri.startswith("#") else link.get("refid")
        if id in self.landings and id not in self._ids[page]:
            pending = addnodes.pending_xref(
                "",
                nodes.inline("", "", *link.children),
                refdomain="chapters",
                reftype="section",
                reftarget=id,
                refdoc=page,
                page=self.landings[id],
                roles=link["classes"],
            )
            link.parent.replace(link, pending)
        elif uri:
            link["refuri"] = _rebased(uri, prefix)


def _ends_book(node: nodes.Node) -> bool:
    is_rule = isinstance(node, nodes.transition) and "footnotes" in node["classes"]
    return is_rule or isinstance(node, nodes.footnote)


def _add_footnotes(section: nodes.section, notes: Mapping[str, nodes.footnote]) -> None:
    """End the page with each note that it refers to, under the number that it has in the book."""
    if not notes:
        return
    marks = list(section.findall(nodes.footnote_reference))
    here = {id for mark in marks for id in mark["ids"]}
    shown = {note["ids"][0] for note in section.findall(nodes.footnote)}  # In table cells.
    wanted = {mark["refid"] for mark in marks} - shown
    if wanted:
        section += nodes.transition(classes=["footnotes"])
    for note in (note.deepcopy() for id, note in notes.items() if id in wanted):
        note["backrefs"] = [id for id in note["backrefs"] if id in here]
        section += note


def _ids(section: nodes.section) -> set[str]:
    own = {id for node in section.findall(nodes.Element) for id in node["ids"]}
    return own.union(map(unescape, ids_in_html(section)))


def _rebased(uri: str, prefix: str) -> str:
    return uri if _NOT_RELATIVE.match(uri) else prefix + uri


def _rebased_html(markup: str, prefix: str) -> str:
    return _HTML_ADDRESS.sub(lambda found: found[1] + _rebased(found[2], prefix), markup)
