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
from docweir.settings.addresses import parse_book_path

_ADDRESS = re.compile(r"(https?://[^/?#{\s]+)([^?#{]*)[^#{]*(?:#([^{]*))?", re.IGNORECASE)
_LEAST_SIGNS = 3
_MOST_ASTRAY = 1 / 10  # The share of the links under a site that may lead to no known page.
_MOST_TRIED = 5  # Sites, for each variant.


class Addresses(Struct):
    sites: dict[str, str] = {}  # By the name of the variant.
    book_paths: dict[str, str] = {}  # By the book's path from the root.
    has_doubts: bool = False  # Some links under a site lead to pages that may be another's.


class _Book(NamedTuple):
    """What is kept of a book's reading."""

    anchors: list[Anchor]
    permalink: str | None
    names: set[str]  # What an address may call it, in letters and digits.
    links: list[str]


class _Fit(NamedTuple):
    """How well a site, with some folders for books, explains the links under it."""

    site: str
    book_paths: dict[str, str]
    links: int
    found: int  # The links whose page and anchor are there.
    astray: list[str]  # For each link that leads to none of the books, its page.


def propose_addresses(project: Project, notes: list[str]) -> Addresses:
    """Propose each variant's `site`, and the `[book-paths]` that its links need."""
    proposed = Addresses(book_paths=dict(project.settings.book_paths))
    if project.settings.antora or len(project.books) < 2:
        return proposed
    refused: dict[str, str] = {}
    for variant in project.settings.variants.values():
        books = _read_books(project, variant)
        # A book has one folder in all variants, so a later one cannot move it.
        is_fixed = bool(proposed.sites or project.settings.book_paths)
        fits = [
            _fit(project, variant, books, site, proposed.book_paths if is_fixed else folders)
            for site, folders in _candidates(books)
        ]
        best = max(fits, key=lambda fit: (fit.found, -len(fit.astray), len(fit.site)), default=None)
        if best is None or not best.found:
            continue
        pages = some_of([page for page, _ in Counter(best.astray).most_common()])
        if len(best.astray) > max(1, best.links * _MOST_ASTRAY):
            refused[best.site] = (
                f"The books seem to link to one another under {best.site}, but {len(best.astray)} "
                f"of those {best.links} links lead to no page that is known here: {pages}. To have "
                "lint check such links, set a variant's 'site', and [book-paths]."
            )
            continue
        proposed.sites[variant.name], proposed.book_paths = best.site, best.book_paths
        if best.astray:
            proposed.has_doubts = True
            notes.append(
                f"Of the links under {best.site}, {counted(len(best.astray), 'link')} may be dead "
                f"or may lead to another repository's pages, so dead links are warnings: {pages}."
            )
    notes += refused.values()
    return proposed


def _read_books(project: Project, variant: Variant) -> dict[str, _Book]:
    books, paths = {}, set(project.books)
    for page in (page for page in project.candidate_pages(variant) if page.path in paths):
        reading = project.read(page, variant)
        folder, stem = posixpath.split(posixpath.splitext(page.path)[0])
        own = posixpath.basename(folder) if stem in BOOK_NAMES else stem
        names = own, reading.title or "", posixpath.basename(bare_path(reading.permalink or ""))
        links = [r.target for r in reading.references if r.kind == "link"]
        links = list(filter(_ADDRESS.fullmatch, links))
        books[page.path] = _Book(
            reading.anchors, reading.permalink, set(map(_letters, names)) - {""}, links
        )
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
    return _Fit(
        site,
        {**project.settings.book_paths, **needed},
        len(addresses),
        sum(map(bool, map(sitemap.reach, addresses))),
        astray,
    )


def _sitemap(
    project: Project, variant: Variant, books: Mapping[str, _Book], folders: Mapping[str, str]
) -> SiteMap:
    settings = replace(project.settings, book_paths={**project.settings.book_paths, **folders})
    moved = Project(settings, project.sources.unsaved, project)
    pages = {moved.as_page(path, "asciidoc"): book for path, book in books.items()}
    targets = Targets({page.name: book.anchors for page, book in pages.items()})
    return make_sitemap(moved, variant, pages, targets)
