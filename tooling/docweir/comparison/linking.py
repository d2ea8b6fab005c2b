"""Links as readers get them: with the places that they lead to, and the titles of those."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from urllib.parse import unquote

from docweir.comparison.nodes import Link, Node, replaced, with_text
from docweir.comparison.unlinked import Unlinked, Use
from docweir.model import OBJECT_KINDS, Reference, Targets
from docweir.project import Page, Project, expand_glob
from docweir.project.sitemap import make_sitemap, path_under
from docweir.settings import Variant

_HAS_SITE = re.compile(r"[a-zA-Z][a-zA-Z0-9.+-]*:|/")
_SPACES = re.compile(r"\s+")
_UNSEEN_IN_CODE = re.compile(r"\A\s*\n|(?<!\s)\s+\Z|(?<![^\S\n])[^\S\n]+(?=\n)")


class Linker:
    """Joins the pages of one variant. `files` has the path of each file by its address."""

    def __init__(
        self,
        project: Project,
        variant: Variant,
        pages: Mapping[Page, Unlinked],
        files: Mapping[str, str],
    ) -> None:
        self._site, self._files = variant.site, files
        self._pages = {page.name: own for page, own in pages.items()}
        self._targets = Targets({name: page.anchors for name, page in self._pages.items()})
        self.sitemap = make_sitemap(project, variant, pages, self._targets)

    def nodes(self, name: str) -> list[Node]:
        """Return a page's nodes, in which it no longer matters how lines are wrapped."""
        page = self._pages[name]
        nodes = list(page.nodes)
        for index, uses in page.uses.items():
            nodes[index] = self._linked(nodes[index], uses, name)
        return [_unwrapped(node) if node.text else node for node in nodes]

    def _linked(self, node: Node, uses: Sequence[Use], origin: str) -> Node:
        links, blanks = [], []
        for typed, use in zip(node.links, uses, strict=True):
            for link, title in self._destinations(typed, use, origin):
                is_titled = use.is_blank or (node.kind == "link" and not use.reference.has_text)
                text = title if is_titled else node.text[use.start : use.end]
                links.append(link._replace(text=" ".join(text.split())))
                if use.is_blank:
                    blanks.append((use.start, use.end, title))
        for start, end, title in sorted(blanks, reverse=True):
            marks = tuple(mark for mark in node.marks if mark != ("code", start, end))
            node = replaced(node._replace(marks=marks), start, end, title)
        return node._replace(links=tuple(links))

    def _destinations(self, link: Link, use: Use, origin: str) -> Iterator[tuple[Link, str]]:
        """List where a link leads, with the text that it gets if it has none."""
        reference = use.reference
        if use.file:
            yield Link("link", use.file, None, link.details, "file"), link.target
        elif reference.kind == "link":
            yield self._by_address(link, origin), link.target
        elif reference.kind == "glob":
            for name in expand_glob(reference, sorted(self._pages.keys() - {origin})):
                yield Link("toctree", "", name, link.details, "page"), self._title(name)
        else:
            found, title = self._by_name(link, reference, origin)
            if reference.resource_id and found.leads_to == "page":
                title = self._as_in_antora(reference, found, origin) or title
            yield found, title

    def _as_in_antora(self, reference: Reference, link: Link, origin: str) -> str | None:
        """Return a link's text where that is no title. Antora knows only those of whole pages."""
        page = self._pages[link.page or origin]
        if reference.target:
            return None if link.page == origin else f"{reference.resource_id}#{reference.target}"
        reftext = next((str(d.value) for d in page.nodes[0].details if d.name == "reftext"), None)
        return reftext or (None if page.title else reference.resource_id)

    def _by_name(self, link: Link, reference: Reference, origin: str) -> tuple[Link, str]:
        kind = "toctree" if link.kind == "toctree" else "link"
        page = link.page and self._targets.page(link.page)
        if page and not link.target and page in self._pages:
            return Link(kind, "", page, link.details, "page"), self._title(page)
        found = None
        if link.kind == "ref":
            found = self._targets.ref(link.target)
        elif link.kind == "xref":
            found = self._targets.xref(link.target, origin, link.page)
        if found:
            page, anchor = found
            title = anchor.title or f"[{anchor.name}]"
            return Link(kind, anchor.name, page, link.details, "page"), title
        if reference.may_be_elsewhere or link.kind not in ("xref", "ref", "doc", "toctree"):
            target = link.target.lower() if link.kind in OBJECT_KINDS else link.target
            return link._replace(target=target), str(link)
        return link._replace(leads_to="nothing"), f"[{link}]"

    def _by_address(self, link: Link, origin: str) -> Link:
        """Resolve a URL, which may lead into the site itself, from its top or from the page."""
        url = path_under(self._site, link.target)
        if url is None:
            if _HAS_SITE.match(link.target):
                return link
            is_own = link.target.startswith(("#", "?"))
            url = (f"{origin}.html" if is_own else f"{posixpath.dirname(origin)}/") + link.target
        if posixpath.normpath(url.lstrip("/")).startswith("../"):
            return link
        landing = self.sitemap.landing(url)
        if landing and not landing.is_external:
            return Link("link", landing.anchor, landing.page, link.details, "page")
        address = posixpath.normpath(unquote(re.split("[?#]", url)[0]).lstrip("/"))
        if address in self._files:
            return Link("link", self._files[address], None, link.details, "file")
        return link

    def _title(self, page: str) -> str:
        return self._pages[page].title or page


def _unwrapped(node: Node) -> Node:
    """Drop the spaces that readers do not see: in code, those at the ends of lines."""
    is_code = node.kind in ("code", "raw")
    lines = map(str.rstrip, node.text.split("\n")) if is_code else ()
    if node.text == ("\n".join(lines).strip("\n") if is_code else " ".join(node.text.split())):
        return node
    unseen, space = (_UNSEEN_IN_CODE, "") if is_code else (_SPACES, " ")
    runs = [found.span() for found in unseen.finditer(node.text)]
    text = unseen.sub(space, node.text)
    lead = len(text) - len(text.lstrip(space))
    dropped = [0, *accumulate(end - start - len(space) for start, end in runs)]

    def offset(old: int) -> int:
        count = bisect_left(runs, (old, 0))  # Of the runs that start before it.
        return max(max(old, runs[count - 1][1] if count else 0) - dropped[count] - lead, 0)

    return with_text(node, text.strip(space), offset)
