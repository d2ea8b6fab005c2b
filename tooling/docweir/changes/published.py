"""Pages as they would be published, mistakes and all."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from docweir.changes.blocks import Block, PageBlocks
from docweir.changes.links import Unlinked, fill_in
from docweir.parallel import Progress, map_forked
from docweir.project import Page, Project
from docweir.settings import Variant

Site = Mapping[str, Sequence[Block]]  # By the name of the page.


class _Read(NamedTuple):
    page: Unlinked
    unread: set[str]
    facts: dict[str, str]  # About the files that it was read from.


class SiteReader:
    """Reads versions of one project. A page that two of them share is read once."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._known: dict[tuple[Page, str], _Read] = {}
        self.unread: set[str] = set()  # The directives of extensions, in all that was read.
        self.shown_files: set[str] = set()  # Those that pages point to, such as images.

    def sites(self, project: Project, variants: Sequence[Variant]) -> dict[str, Site]:
        settings = {variant.name: _settings_of(project, variant) for variant in variants}
        pages = {(page, settings[v.name]): v for v in variants for page in project.pages(v)}
        unread = [
            key
            for key in pages
            if key not in self._known or not project.sources.still_hold(self._known[key].facts)
        ]
        results = map_forked(lambda key: _read(project, key[0], pages[key]), unread, self._progress)
        self._known.update(zip(unread, results, strict=True))
        for read in results:
            self.unread |= read.unread
            self.shown_files |= _files_not_read(read.facts)
        sites: dict[str, dict[str, Unlinked]] = {variant.name: {} for variant in variants}
        for key, variant in pages.items():
            sites[variant.name][key[0].name] = self._known[key].page
        return {name: _by_chapter(project, fill_in(site)) for name, site in sites.items()}


def _by_chapter(project: Project, books: Site) -> Site:
    """The pages that readers get, where a chapter runs from its heading to that of the next."""
    pages: dict[str, list[Block]] = {}
    for name, blocks in books.items():
        page = pages.setdefault(name, [])
        for block in blocks:
            if block.chapter:
                page = pages.setdefault(project.layout.chapter(name, block.chapter), [])
            page.append(block)
    return pages


def _settings_of(project: Project, variant: Variant) -> str:
    """All that a page's text depends on, besides files."""
    values = {name: value and value.string for name, value in variant.attributes.items()}
    settings, conf = project.settings, project.conf(variant)
    books = settings.split_level, settings.book_paths
    files = (
        settings.source,
        settings.attribute_files,
        [v.exclude for v in settings.variants.values()],
    )
    return repr((variant.name, values, books, files, conf))


def _read(project: Project, page: Page, variant: Variant) -> _Read:
    with project.sources.recording() as facts:
        # Lint reads past a broken `endif` as it was meant. Readers lose the text after it.
        reading = project.read(page, variant, as_meant=False)
    own = PageBlocks(reading)
    unlinked = Unlinked(reading.title, own.blocks, own.references, reading.anchors)
    return _Read(unlinked, own.unread, facts)


def _files_not_read(facts: Mapping[str, str]) -> set[str]:
    found = {answer[5:] for answer in facts.values() if answer.startswith("file:")}
    return {path for path in found if facts.keys().isdisjoint((f"={path}", f"#{path}"))}
