"""The variant's `SiteMap`, from what Sphinx has read."""

import re
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment

from docweir.project.sitemap import SiteMap, SitePage, path_under
from docweir.settings import Address
from docweir.sphinxext.chapters import Chapters
from docweir.sphinxext.context import current
from docweir.sphinxext.domain import PageDomain

_HTML_ID = re.compile(r"""\s(?:id|name)=["']([^"']+)""")


class _Page(NamedTuple):
    ids: list[str]
    links: list[str]  # Those under the variant's `site`, from the top of the site.
    permalink: str | None
    aliases: list[str]


class Addresses(PageDomain):
    name = "addresses"
    label = "Addresses"
    # By page: what it declares, and where its links and old anchors led when it was written.
    initial_data: ClassVar = {"pages": {}, "landings": {}}
    _derived: SiteMap | None

    @staticmethod
    def declare(
        env: BuildEnvironment, permalink: str | None = None, aliases: Iterable[str] = ()
    ) -> None:
        """Note other addresses of the page that is being parsed. Each alias gets a redirect."""
        env.current_document["docweir_addresses"] = permalink, list(aliases)

    def process_doc(self, env: BuildEnvironment, docname: str, document: nodes.document) -> None:
        site = current(env)[1].site
        urls = (
            (link.get("refuri", "") for link in document.findall(nodes.reference)) if site else ()
        )
        links = [rest for url in urls if (rest := path_under(site, url)) is not None]
        ids = [*document.ids, *ids_in_html(document)]
        permalink, aliases = env.current_document.get("docweir_addresses") or (None, [])
        self.data["pages"][docname] = _Page(ids, links, permalink, aliases)
        self._derived = None

    @property
    def map(self) -> SiteMap:
        if self._derived is None:
            project, variant = current(self.env)
            declared: dict[str, _Page] = dict(sorted(self.data["pages"].items()))
            anchors = {name: dict.fromkeys(page.ids, name) for name, page in declared.items()}
            for book in Chapters.of(self.env).books.values():
                for id, landing in book.landings.items():
                    above: str | None = landing
                    while above:
                        anchors[above].setdefault(id, landing)
                        above = book.parents.get(above)
            pages = {
                name: SitePage(anchors[name], page.permalink) for name, page in declared.items()
            }
            aliases = {old: name for name, page in declared.items() for old in page.aliases}
            self._derived = SiteMap(
                project.settings, variant, pages, project.layout.moved | aliases
            )
        return self._derived

    def outdated(self) -> list[str]:
        """Return the pages with a link or an old anchor that now leads somewhere else."""
        sitemap, before = self.map, self.data["landings"]
        now = self.data["landings"] = {
            name: [sitemap.landing(link) for link in page.links]
            for name, page in self.data["pages"].items()
        }
        for old in sitemap.redirects:
            if old.page in now:
                now[old.page].append(sitemap.follow(old))
        return [name for name in now if before.get(name, now[name]) != now[name]]


def setup(app: Sphinx) -> None:
    app.add_domain(Addresses)
    app.connect("env-updated", lambda app, env: Addresses.of(env).outdated())


def page_uri(builder: Builder, origin: str, landing: Address) -> str:
    """Return the way from `origin` to the page of `landing`, which is empty for the same page."""
    return landing.page if landing.is_external else builder.get_relative_uri(origin, landing.page)


def ids_in_html(tree: nodes.Element) -> list[str]:
    return [id for raw in tree.findall(nodes.raw) for id in _HTML_ID.findall(raw.astext())]
