"""Where the books are published, as told by the full addresses with which they link each other."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from docweir.adopt.books import BOOK_NAMES
from docweir.model import Anchor, Targets, nearest
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.project.sitemap import SiteMap, bare_path, make_sitemap, path_under
from docweir.report.summary import counted
from docweir.settings import Variant
from docweir.settings.addresses import RESERVED_PAGES, parse_book_path

_ADDRESS = re.compile(r"(https?://[^/?#{\s]+)([^?#{]*)[^#{]*(?:#([^{]*))?", re.IGNORECASE)
_LEAST_SIGNS = 3
_MOST_ASTRAY = 1 / 10  # The share of the links under a site that may lead to no known page.
_MOST_RESPELLED = 1 / 7  # The share of the dead links that may only be spelled by other rules.
_MOST_TRIED = 5  # Sites, for each variant.


class Addresses(Struct):
    sites: dict[str, str] = {}  # By the name of the variant.
    book_paths: dict[str, str] = {}  # By the book's path from the root.
    redirects: dict[str, str] = {}
    has_doubts: bool = False  # Some links under a site may work, although lint finds no target.


class _Book(NamedTuple):
    """What is kept of a book's reading."""

    anchors: list[Anchor]
    permalink: str | None
    names: set[str]  # What an address may call it, in letters and digits.
    links: list[str]
    pages: set[str]  # Those that its cross-references name.


class _Fit(NamedTuple):
    """How well a site, with some folders for books, explains the links under it."""

    site: str
    book_paths: dict[str, str]
    links: int
    found: int  # The links whose page and anchor are there.
    astray: list[str]  # For each link that leads to none of the books, its page.
    respelled: int  # The dead links that would work if chapters and IDs were named by other rules.


def propose_addresses(project: Project, notes: list[str], *, is_recorded: bool) -> Addresses:
    """Propose each variant's `site`, and the addresses at which links expect the books."""
    proposed = Addresses(book_paths=dict(project.settings.book_paths))
    if project.settings.antora or len(project.books) < 2:
        return proposed
    remarks: dict[str, str] = {}  # By site, which variants may share.
    named: set[str] = set()
    for variant in project.settings.variants.values():
        books = _read_books(project, variant)
        named.update(*(book.pages for book in books.values()))
        # A book has one folder in all variants, so a later one cannot move it.
        is_fixed = bool(proposed.sites or project.settings.book_paths)
        fits = [
            _fit(project, variant, books, site, proposed.book_paths if is_fixed else folders)
            for site, folders in _candidates(books)
        ]
        best = max(fits, key=lambda fit: (fit.found, -len(fit.astray), len(fit.site)), default=None)
        if best is None or not best.found:
            continue
        if objection := _objection(best):
            remarks[best.site] = (
                f"The books seem to link to one another under {best.site}, but {objection}. To "
                "have lint check such links, set a variant's 'site', and [book-paths]."
            )
            continue
        proposed.sites[variant.name], proposed.book_paths = best.site, best.book_paths
        if best.astray:
            proposed.has_doubts = True
            remarks[best.site] = (
                f"Of the links under {best.site}, {counted(len(best.astray), 'link')} may be dead "
                "or may lead to another repository's pages, so dead links are warnings: "
                f"{_commonest(best.astray)}."
            )
        elif best.respelled > 1:
            proposed.has_doubts = True
            remarks[best.site] = (
                f"Of the links under {best.site}, {best.respelled} spell chapters or headings as "
                "another tool does, and may work there. So dead links are warnings."
            )
    notes += remarks.values()
    if not is_recorded:
        proposed.redirects = _named_by_folder(project, proposed.book_paths, named)
    return proposed


def _objection(fit: _Fit) -> str | None:
    """Say why lint would take too many working links under the site for dead, if it would."""
    if len(fit.astray) > max(1, fit.links * _MOST_ASTRAY):
        return (
            f"{len(fit.astray)} of those {fit.links} links lead to no page that is known here: "
            f"{_commonest(fit.astray)}"
        )
    if fit.respelled > max(1, (fit.links - fit.found) * _MOST_RESPELLED):
        return f"{fit.respelled} of those links spell chapters or headings as another tool does"
    return None


def _commonest(pages: list[str]) -> str:
    return some_of([page for page, _ in Counter(pages).most_common()])


def _named_by_folder(
    project: Project, folders: Mapping[str, str], named: set[str]
) -> dict[str, str]:
    """Return redirects for a build that writes `a/master.adoc` as `a.html`, as links show."""
    moved = _with_folders(project, folders)
    missing = named - {page.name for page in (*project.all_pages, *moved.all_pages)}
    redirects = {}
    for book in project.books:
        folder, stem = posixpath.split(project.as_page(book).name)
        if stem in BOOK_NAMES and folder in missing and folder not in RESERVED_PAGES:
            redirects[folder] = moved.as_page(book).name
    return redirects if len(redirects) > 1 else {}  # One such link may be a slip.


def _read_books(project: Project, variant: Variant) -> dict[str, _Book]:
    books, paths = {}, set(project.books)
    for page in (page for page in project.candidate_pages(variant) if page.path in paths):
        reading = project.read(page, variant)
        folder, stem = posixpath.split(posixpath.splitext(page.path)[0])
        own = posixpath.basename(folder) if stem in BOOK_NAMES else stem
        names = own, reading.title or "", posixpath.basename(bare_path(reading.permalink or ""))
        links = [r.target for r in reading.references if r.kind == "link"]
        links = list(filter(_ADDRESS.fullmatch, links))
        pages = {r.page for r in reading.references if r.kind == "xref" and r.page}
        spellings = set(map(_letters, names)) - {""}
        books[page.path] = _Book(reading.anchors, reading.permalink, spellings, links, pages)
    return books


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


def _candidates(books: Mapping[str, _Book]) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the likeliest sites, each with the folder in which it has each book.

    A sign that a folder is a book's is a link into it that ends in one of the book's IDs, or the
    folder's name. A word such as "install" is an ID on many sites, so it counts less.
    """
    by_id, by_name = defaultdict(set), defaultdict(set)
    for path, book in books.items():
        for anchor in book.anchors:
            by_id[anchor.name].add(path)
        for name in book.names:
            by_name[name].add(path)
    signs: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    places = {place for book in books.values() for link in book.links for place in _places(link)}
    for site, folder, fragment in sorted(places):
        for path in sorted(by_id.get(fragment, ())) if fragment else ():
            signs[site][path, folder] += 1 + (not fragment.isalnum())
    for site, folder in sorted({place[:2] for place in places}):
        for path in sorted(by_name.get(_letters(folder), ())) if site in signs else ():
            signs[site][path, folder] += 1
    for site in sorted(signs, key=lambda site: (-len(signs[site]), -len(site)))[:_MOST_TRIED]:
        folders: dict[str, str] = {}
        for (path, folder), _ in signs[site].most_common():
            if path not in folders and folder not in folders.values():
                folders[path] = folder
        if len(folders) > 1 and sum(signs[site][pair] for pair in folders.items()) >= _LEAST_SIGNS:
            yield site, folders


def _places(link: str) -> Iterator[tuple[str, str, str]]:
    """Yield each way to read an address as a site, a book's folder in it, and a fragment."""
    found = _ADDRESS.fullmatch(link)
    assert found is not None
    steps = bare_path(found[2]).split("/")
    for index, step in enumerate(steps):
        try:
            folder = parse_book_path(unquote(step))
        except ValueError:
            continue
        yield "/".join((found[1], *steps[:index])), folder, unquote(found[3] or "")


def _fit(
    project: Project,
    variant: Variant,
    books: Mapping[str, _Book],
    site: str,
    folders: Mapping[str, str],
) -> _Fit:
    variant = replace(variant, site=site)
    taken = _sitemap(project, variant, books, {}).paths
    needed = {path: folder for path, folder in sorted(folders.items()) if folder not in taken}
    sitemap = _sitemap(project, variant, books, needed)
    under = (path_under(site, link) for book in books.values() for link in book.links)
    addresses = [sitemap.address(rest) for rest in under if rest is not None]
    missing = [own.page for own in addresses if own.page and not sitemap.follow(own)]
    names = {*map(_letters, sitemap.paths), *(n for book in books.values() for n in book.names)}
    # A book's name that is mistyped, or has a wrong chapter after it, is no page from elsewhere.
    astray = [p for p in missing if not nearest(_letters(p.partition("/")[0]), names, 0.9)]
    dead = [own for own in addresses if not sitemap.reach(own)]
    # Asciidoctor's IDs for headings and docweir's names for chapters are not every tool's.
    anchors = (anchor for book in books.values() for anchor in book.anchors)
    headings = {_words(anchor.name) for anchor in anchors if anchor.kind == "generated"}
    chapters = {path.lower() for path in sitemap.paths}
    respelled = sum(
        _words(own.anchor) in headings if sitemap.follow(own) else own.page.lower() in chapters
        for own in dead
    )
    paths = {**project.settings.book_paths, **needed}
    return _Fit(site, paths, len(addresses), len(addresses) - len(dead), astray, respelled)


def _words(id: str) -> str:
    """Return an ID without its separators, and without the number of a repeated one."""
    return _letters(id).rstrip("0123456789")


def _with_folders(project: Project, folders: Mapping[str, str]) -> Project:
    settings = replace(project.settings, book_paths={**project.settings.book_paths, **folders})
    moved = Project(settings, project.sources.unsaved, project)
    moved.outlines = project.outlines
    return moved


def _sitemap(
    project: Project, variant: Variant, books: Mapping[str, _Book], folders: Mapping[str, str]
) -> SiteMap:
    moved = _with_folders(project, folders)
    pages = {moved.as_page(path, "asciidoc"): book for path, book in books.items()}
    targets = Targets({page.name: book.anchors for page, book in pages.items()})
    return make_sitemap(moved, variant, pages, targets)
