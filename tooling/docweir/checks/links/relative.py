"""Links that name no site. Readers' browsers take them from the address of the page."""

import posixpath
import re
from urllib.parse import unquote

from docweir.checks.links.own_site import fault
from docweir.checks.survey import Survey
from docweir.formats import FORMATS
from docweir.model import did_you_mean
from docweir.project import Page
from docweir.project.sitemap import bare_path, path_under

_HAS_SITE = re.compile(r"[a-zA-Z][a-zA-Z0-9.+-]*:|//")
# An undefined attribute has a finding of its own, and the rest are for readers to fill in.
_PLACEHOLDER = re.compile(r"[{}<>$|]")
_FILE_SUFFIX = re.compile(r"[^/]\.(?!html?$)[A-Za-z][A-Za-z0-9]*$")
_SOURCE_SUFFIXES = (".adoc", ".asciidoc", ".rst", ".md")
_WRITTEN_BY_SPHINX = re.compile(r"_\w+/|objects\.inv$")
_NOT_FOUND = 'so readers get "not found".'


def is_relative(url: str) -> bool:
    return not (_HAS_SITE.match(url) or _PLACEHOLDER.search(url))


class RelativeLinks:
    """A check of one variant's relative links."""

    def __init__(self, survey: Survey, variant: str) -> None:
        self._survey = survey
        self._variant = variant
        self._sitemap = survey.sitemap(variant)
        self._site = survey.settings.variants[variant].site
        self._conf = survey.project.conf(survey.settings.variants[variant])
        self._folders = {"", *map(posixpath.dirname, (*survey.paths, *self._sitemap.pages))}
        self._by_last_name = {posixpath.basename(name): name for name in survey.paths}
        self._by_last_name.pop("index", None)

    def fault(self, page: Page, url: str) -> str | None:
        path = re.split("[?#]", url)[0]
        rest = url[len(path) :]
        if not path:
            return fault(self._survey, self._variant, f"{page.name}.html{rest}")
        if path.startswith("/"):
            own = path_under(self._site, "/".join((self._site or "").split("/")[:3]) + path)
            if own is None and not path.endswith(_SOURCE_SUFFIXES):
                return None  # It depends on where the site is published.
            addresses = [(own or path).strip("/")]
        else:
            addresses = [posixpath.normpath(posixpath.join(posixpath.dirname(page.name), path))]
            if not path.endswith(".html") and posixpath.basename(page.name) != "index":
                addresses.append(posixpath.normpath(f"{page.name}/{path}"))  # As in dirhtml.
        for address in addresses:
            if not _is_outside(address) and self._sitemap.landing(address):
                return fault(self._survey, self._variant, address + rest)
        path, address = unquote(path), unquote(addresses[0])
        if self._may_be_copied(page, address):
            return None
        if _FILE_SUFFIX.search(path):
            return self._of_file(page, path, address)
        return None if _is_outside(address) else self._of_no_page(page, path, address)

    def is_guess(self, page: Page, url: str) -> bool:
        """Tell whether the link may work where the team's own script puts the books and files."""
        project, path = self._survey.project, re.split("[?#]", url)[0]
        is_placed = self._site or project.layout.conventions(page.path).resource_ids
        if is_placed or not FORMATS[page.format].has_books or not path:
            return False
        address = posixpath.normpath(posixpath.join(posixpath.dirname(page.name), path))
        is_a_page = any(sitemap.landing(address) for sitemap in self._survey.sitemaps.values())
        return not (is_a_page or path.endswith(_SOURCE_SUFFIXES))

    def _of_no_page(self, page: Page, path: str, address: str) -> str | None:
        survey, name = self._survey, bare_path(address)
        if survey.project.has_other_page(name or "index"):
            return None
        having = [v for v, other in survey.sitemaps.items() if other.landing(address)]
        if having:
            return (
                f"This variant has no page '{name}', {_NOT_FOUND} It exists only in "
                f"{', '.join(having)}: put this link under the same condition."
            )
        if "/" not in path and "." not in path and (slip := self._as_name(page, path)):
            return slip
        if moved := self._by_last_name.get(posixpath.basename(name)):
            meant = posixpath.relpath(f"/{moved}.html", "/" + posixpath.dirname(page.name))
            return f"This site has no page '{name}', {_NOT_FOUND} Did you mean '{meant}'?"
        # Whoever publishes the site may put other things beside it, such as an API reference.
        folder = address if path.endswith("/") else posixpath.dirname(address)
        return fault(survey, self._variant, address) if folder in self._folders else None

    def _as_name(self, page: Page, name: str) -> str | None:
        """Return a message for a bare word as an address, which is mostly the name of a target."""
        targets = self._survey.targets[self._variant]
        is_known = targets.ref(name) or targets.xref(name, page.name)
        pages = self._survey.hints.candidates(name, "last names", self._by_last_name.keys)
        if not is_known and (name in self._by_last_name or did_you_mean(name, pages, 0.8)):
            return None
        advice = "Write a cross-reference" + ("." if is_known else ", or give a whole address.")
        return f"'{name}' is taken for a page's address, {_NOT_FOUND} {advice}"

    def _of_file(self, page: Page, path: str, address: str) -> str | None:
        project = self._survey.project
        if path.endswith(_SOURCE_SUFFIXES) and "_attachments/" not in path:
            return (
                f"'{path}' names a source file, which the site does not have, {_NOT_FOUND} Write "
                "a cross-reference to the page, or link to its '.html'."
            )
        advice = project.layout.conventions(page.path).how_to_publish
        if project.sources.locate(project.layout.file(path, page.path)).state == "file":
            return f"The build does not copy '{path}', {_NOT_FOUND} {advice}"
        is_foreign = posixpath.dirname(address) not in self._folders and "_attachments/" not in path
        # Extensions and conf.py write files such as feeds, mostly at the top of the site.
        if is_foreign or self._conf.has_setup or (self._conf.extensions and "/" not in address):
            return None
        return f"This site has no file '{address}', {_NOT_FOUND} {advice}"

    def _may_be_copied(self, page: Page, address: str) -> bool:
        project = self._survey.project
        url = posixpath.relpath(f"/{address}", f"/{posixpath.dirname(page.name)}")
        if project.layout.linked_file(url, page.path) or _WRITTEN_BY_SPHINX.match(address):
            return True
        for entry in self._conf.extra_paths:
            extra = posixpath.join(posixpath.dirname(project.conf_path or ""), entry)
            state = project.sources.locate(extra).state
            if state == "file":
                is_there = address == posixpath.basename(extra)
            else:  # A folder that is not there is made by some step before the build.
                inside = project.sources.locate(f"{extra}/{address}").state
                is_there = state != "folder" or inside in ("file", "folder")
            if is_there:
                return True
        return False


def _is_outside(address: str) -> bool:
    return address.partition("/")[0] == ".."
