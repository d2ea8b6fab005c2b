"""References between pages: from book to book, and between books and the other formats."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import clean_astext, make_refnode

from docweir.layout import Unresolved
from docweir.model import Anchor, Targets
from docweir.source import Span
from docweir.sphinxext.adoc import resources
from docweir.sphinxext.adoc.conversion import Conversion, Outward
from docweir.sphinxext.chapters import Chapters
from docweir.sphinxext.context import current
from docweir.sphinxext.domain import PageDomain

_HTML_ID = re.compile(r"""<\w[^<>]*?\s(?:id|name)\s*=\s*["']?([^\s"'<>]+)""")
_NOWHERE = Span("", 0, 0)
# A page, the ID of a place in it, and that place's title.
_Destination = tuple[str, str, str | None]


class SiteHeader(NamedTuple):
    """What the rest of the site needs of a page whose layout has site headers."""

    reftext: str | None = None
    navtitle: str | None = None
    has_title: bool = True
    files: Mapping[str, str] = {}  # By address: the images and attachments that it needs.


class AsciiDocDomain(PageDomain):
    """The anchors of every page. A label is unique in Sphinx, but books share their IDs."""

    name = "adoc"
    label = "AsciiDoc"
    dangling_warnings: ClassVar = {"xref": "the cross-reference to %(target)r has no target"}
    # By page: its anchors, its references to other pages, and where those led when it was written.
    initial_data: ClassVar = {"anchors": {}, "outward": {}, "destinations": {}, "headers": {}}
    _derived: Targets | None

    def note_book(self, page: str, anchors: Iterable[Anchor], outward: list[Outward]) -> None:
        self.data["anchors"][page] = [(a.name, a.kind, a.title) for a in anchors]
        self.data["outward"][page] = outward

    def note_header(self, page: Conversion) -> None:
        reftext, navtitle = (
            t.plain if t else None for t in (page.book.reftext, page.book.navtitle)
        )
        own = SiteHeader(reftext, navtitle or reftext, page.book.title is not None, page.published)
        self.data["headers"][page.name] = own

    def header(self, page: str) -> SiteHeader:
        own: SiteHeader = self.data["headers"].get(page, SiteHeader())
        return own

    def published_files(self) -> dict[str, str]:
        pages = map(self.header, sorted(self.data["headers"]))
        return {address: path for page in pages for address, path in page.files.items()}

    def process_doc(self, env: BuildEnvironment, docname: str, document: nodes.document) -> None:
        self._derived = None
        has_markdown = "myst_substitutions" in env.config
        if docname in self.data["anchors"] or not (has_markdown or current(env)[0].books):
            return
        self.data["anchors"][docname] = [
            (name, "fragment", clean_astext(node[0]) if isinstance(node, nodes.section) else None)  # type: ignore[arg-type]
            for name, node in document.ids.items()
        ]
        self.data["anchors"][docname] += [
            (name, "fragment", None)
            for raw in (document.findall(nodes.raw) if has_markdown else ())
            for name in _HTML_ID.findall(raw.astext())
        ]
        pending = list(document.findall(addnodes.pending_xref))
        self.data["outward"][docname] = [
            *(Outward("ref", n["reftarget"]) for n in pending if n["reftype"] in ("ref", "any")),
            *filter(None, map(outward_of_myst, pending)),
        ]

    def outdated(self) -> list[str]:
        """Return the pages with a reference that now leads somewhere else."""
        before = self.data["destinations"]
        now = self.data["destinations"] = {
            page: [self.destination(reference, page) for reference in references]
            for page, references in sorted(self.data["outward"].items())
        }
        stale = [page for page in now if before.get(page, now[page]) != now[page]]
        return stale + Chapters.of(self.env).within(stale)

    def destination(self, reference: Outward, origin: str) -> _Destination | None:
        kind, target, page = reference
        if page and not target:
            page = self.targets().page(page)
            title, own = self.env.titles.get(page), self.header(page)
            if title is None:
                return None
            return page, "", own.reftext or (clean_astext(title) if own.has_title else None)
        targets = self.targets()
        found = targets.xref(target, origin, page) if kind == "xref" else targets.ref(target)
        if found is None:
            return None
        page, anchor = found
        labels = self.env.domains.standard_domain.anonlabels
        name = labels[anchor.name][1] if anchor.kind == "label" else anchor.name
        return Chapters.of(self.env).landing(page, name), name, anchor.title

    def targets(self) -> Targets:
        if self._derived is None:
            anchors = {
                page: [Anchor(name, kind, _NOWHERE, title) for name, kind, title in own]
                for page, own in self.data["anchors"].items()
            }
            standard = self.env.domains.standard_domain
            for name, (page, _) in sorted(standard.anonlabels.items()):
                title = standard.labels[name][2] if name in standard.labels else None
                if page in anchors:
                    anchors[page].append(Anchor(name, "label", _NOWHERE, title))
            self._derived = Targets(anchors)
        return self._derived

    def link(
        self, reference: Outward, node: nodes.Element, content: nodes.Element, builder: Builder
    ) -> nodes.reference | None:
        destination = self.destination(reference, node["refdoc"])
        if destination is None and "resource_id" in node:
            resources.warn_of_dead_link(node["resource_id"], node)
            top = self.destination(reference._replace(target=""), node["refdoc"])
            if top is None:
                return resources.elsewhere(Unresolved(""), node["resource_id"], [content])
            destination = top[0], reference.target, None
        if destination is None:
            return None
        page, anchor, title = destination
        if not node.get("refexplicit"):
            content = nodes.inline("", title or node.get("resource_id") or f"[{anchor}]")
        content["classes"] = ["std", "std-ref", *node.get("roles", ())]
        return make_refnode(builder, node["refdoc"], page, anchor, content)

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: addnodes.pending_xref,
        contnode: nodes.Element,
    ) -> nodes.reference | None:
        return self.link(Outward("xref", node["fragment"], node["page"]), node, contnode, builder)


def outward_of_myst(node: nodes.Element) -> Outward | None:
    """Return where a node leads, if it is a Markdown link."""
    if node["reftype"] != "myst":
        return None
    if node["refdomain"] == "doc":
        return Outward("xref", node["reftargetid"] or "", node["reftarget"])
    return Outward("xref", node["reftarget"])


def setup(app: Sphinx) -> None:
    app.add_domain(AsciiDocDomain)
    app.connect("env-updated", lambda app, env: AsciiDocDomain.of(env).outdated())
    # Before intersphinx, because the project's own pages come first.
    app.connect("missing-reference", _resolve_ref, priority=400)


def _resolve_ref(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, content: nodes.Element
) -> nodes.reference | None:
    """Resolve a `:ref:` to an ID in a book."""
    target = node["reftarget"]
    if node["reftype"] not in ("ref", "any") or target in env.domains.standard_domain.anonlabels:
        return None
    return AsciiDocDomain.of(env).link(Outward("ref", target), node, content, app.builder)
