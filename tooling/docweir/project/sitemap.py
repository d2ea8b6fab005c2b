"""Where an address in a variant's site leads. Lint and the build ask the same map."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol
from urllib.parse import unquote

from docweir.model import Anchor, Targets
from docweir.project.inventory import Inventory
from docweir.project.pages import Page
from docweir.settings import Address, Settings, Variant


class SitePage(NamedTuple):
    # Each anchor that a link to the page can name, with the page that shows it. Those differ in a
    # split book, whose pages send readers on to the chapters below them.
    anchors: Mapping[str, str]
    permalink: str | None = None


def path_under(site: str | None, url: str) -> str | None:
    """Return the rest of a URL after the site's address, whether it says http or https."""
    if site is None or not url.lower().startswith(("http://", "https://")):
        return None
    base, address = (text.partition("://")[2] for text in (site.rstrip("/"), url))
    rest = address[len(base) :]
    return rest if address.lower().startswith(base.lower()) and rest[:1] in "/#?" else None


def bare_path(path: str) -> str:
    """Return what "a/", "a.html" and "a/index.html" have in common."""
    name = posixpath.normpath("/" + path.strip("/")).removesuffix(".html")
    return name.removesuffix("/index").strip("/")


class SiteMap:
    def __init__(
        self,
        settings: Settings,
        variant: Variant,
        pages: Mapping[str, SitePage],
        aliases: Mapping[str, str],
    ) -> None:
        """Map the pages. Their earlier names, `aliases`, redirect like those in the settings."""
        self.pages = pages
        self.redirects = {Address(old): Address(new) for old, new in aliases.items()}
        self.redirects |= settings.redirects
        self._names = {*pages, *(old.page for old in self.redirects)}
        # Page names, by each path that leads to them.
        self.paths = {bare_path(name): name for name in (*sorted(self._names), *sorted(pages))}
        folder = "/" + (variant.site or "").rstrip("/").partition("://")[2].partition("/")[2]
        self._permalinks = {
            bare_path(f"{page.permalink}/".removeprefix(f"{folder}/")): name
            for name, page in sorted(pages.items())
            if page.permalink
        }
        self.paths |= self._permalinks
        # A redirect to an anchor that the variant lacks is another variant's, or else a fault.
        ends = {old: self.follow(new) for old, new in settings.redirects.items() if new.anchor}
        self.missing_anchors = {
            old: end for old, end in ends.items() if end and not self.shows(end)
        }
        for old in self.missing_anchors:
            del self.redirects[old]

    def address(self, url: str) -> Address:
        """Return what a URL from the top of the site names. It need not exist."""
        path, _, fragment = url.partition("#")
        return Address(self._name(unquote(path.partition("?")[0])), unquote(fragment))

    def _name(self, path: str) -> str:
        bare = bare_path(path)
        exact = posixpath.normpath("/" + path.strip("/")).removesuffix(".html").lstrip("/")
        if exact in self._names and not path.endswith("/") and bare not in self._permalinks:
            return exact
        return self.paths.get(bare, bare)

    def follow(self, address: Address) -> Address | None:
        """Return where readers of this address end up, or None for "not found".

        The anchor may be one that the page lacks; `shows` tells.
        """
        seen = set()
        # Behind a redirect to a section, a reader's own anchor wins if the new page has it.
        wanted = [address.anchor]
        while address not in seen:
            seen.add(address)
            if address.is_external:
                return address
            name = address.page if address.page in self._names else self._name(address.page)
            page = self.pages.get(name)
            for anchor in wanted:
                if page and anchor in page.anchors:
                    return Address(page.anchors[anchor], anchor)
            if address.anchor and (moved := self.redirects.get(Address(name, address.anchor))):
                address, wanted = moved, [moved.anchor]
            elif page:
                return Address(name, address.anchor)
            elif moved := self.redirects.get(Address(name)):
                address = Address(moved.page, moved.anchor or address.anchor)
                wanted.append(moved.anchor)
            else:
                break
        return None

    def landing(self, url: str) -> Address | None:
        """Return where readers of a URL from the top of the site end up."""
        return self.follow(self.address(url))

    def reach(self, address: Address) -> Address | None:
        """Return where readers of this address end up, or None if its page or anchor is gone."""
        landing = self.follow(address)
        return landing if landing and self.shows(landing) else None

    def shows(self, address: Address) -> bool:
        """Tell whether an answer of `follow` is a whole page, or an anchor that its page has."""
        if address.is_external or not address.anchor:
            return True
        return address.anchor in self.pages[address.page].anchors

    def moved_pages(self) -> Iterator[tuple[str, Address]]:
        """Yield each old name that the variant lacks, with the address that it leads to."""
        for name in sorted(self._names - self.pages.keys()):
            if landing := self.follow(Address(name)):
                yield name, landing

    def moved_anchors(self, name: str) -> dict[str, Address]:
        """Return the anchors that lead somewhere else than a link to the bare page does."""
        top = self.follow(Address(name))
        anchors = [old.anchor for old in self.redirects if old.anchor]
        if top and not top.is_external:
            anchors += self.pages[top.page].anchors
        moved = {}
        for anchor in anchors:
            landing = self.follow(Address(name, anchor))
            usual = top and Address(top.page, top.anchor or anchor)
            if landing and landing != usual:
                moved[anchor] = landing
        return moved


class Anchored(Protocol):
    @property
    def anchors(self) -> Sequence[Anchor]: ...
    @property
    def permalink(self) -> str | None: ...


def make_sitemap(
    project: Inventory, variant: Variant, readings: Mapping[Page, Anchored], targets: Targets
) -> SiteMap:
    """Map the addresses of a variant's pages, and of the chapters of its split books."""
    layout = project.layout
    pages: dict[str, SitePage] = {}
    for page, reading in readings.items():
        if page in project.navigation:
            continue
        anchors: dict[str, dict[str, str]] = {page.name: {}}
        for anchor in reading.anchors:
            is_first = targets.by_page[page.name].get(anchor.name) is anchor
            trail = [layout.chapter(page.name, stem) for stem in anchor.chapters]
            if is_first or trail:
                for name in (page.name, *trail):
                    landing = layout.landing(page.name, anchor)
                    anchors.setdefault(name, {}).setdefault(anchor.name, landing)
        pages |= {name: SitePage(own) for name, own in anchors.items()}
        pages[page.name] = SitePage(anchors[page.name], reading.permalink)
    return SiteMap(project.settings, variant, pages, layout.moved | targets.aliases)
