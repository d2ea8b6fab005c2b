"""What is known of the whole project once every page is read in every variant."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from docweir.checks.hints import Hints
from docweir.formats import FORMATS, is_markup
from docweir.formats.protocol import Format
from docweir.model import Anchor, Comment, Inclusion, Outline, Problem, Reference, Targets
from docweir.project import Page, Project
from docweir.project.sitemap import SiteMap, make_sitemap
from docweir.source import Span


class Summary(Struct, array_like=True, gc=False):
    """The part of a `Reading` that is cached, with the problems that the page has by itself."""

    problems: list[Problem]
    anchors: list[Anchor]
    references: list[Reference]
    hidden_references: list[Reference]
    inclusions: list[Inclusion]
    comments: list[Comment]
    shown: list[Span]
    permalink: str | None
    name_values: list[tuple[str, str]]
    media: list[Inclusion] = []
    untitled: str = ""


class Occurrence(NamedTuple):
    problem: Problem
    variants: Iterable[str]


Summaries = Mapping[str, Mapping[Page, Summary]]  # By variant, then by page.


def each_page(summaries: Summaries) -> Iterator[tuple[str, Page, Summary]]:
    """Yield each page with its summary, after the variant."""
    for variant, pages in summaries.items():
        yield from ((variant, page, summary) for page, summary in pages.items())


def files_of(project: Project, page: Page, summary: Summary) -> list[str]:
    """Return the real paths of a page and of all that it includes."""
    return [project.sources.locate(page.path).path, *(i.path for i in summary.inclusions)]


def reach(project: Project, summaries: Summaries) -> dict[str, set[str]]:
    """Return the variants that read each file of these pages."""
    reached = defaultdict(set)
    for variant, page, summary in each_page(summaries):
        for path in files_of(project, page, summary):
            reached[path].add(variant)
    return dict(reached)


class Survey:
    def __init__(self, project: Project, pages: Summaries, alone: Summaries) -> None:
        self.project = project
        self.settings = project.settings
        self.pages = pages
        self.hints = Hints()
        self._sitemaps: dict[str, SiteMap] = {}
        self.alone = alone  # The parts of books that no book reaches.
        self.reached = reach(project, pages)
        self._variants_by_file = reach(project, alone) | self.reached
        self.shown: dict[Span, set[str]] = defaultdict(set)
        for variant, _, summary in self.summaries():
            for directive in summary.shown:
                self.shown[directive].add(variant)

    def summaries(self) -> Iterator[tuple[str, Page, Summary]]:
        return chain(each_page(self.pages), each_page(self.alone))

    @cached_property
    def inclusions(self) -> list[Inclusion]:
        return [inclusion for _, _, summary in self.summaries() for inclusion in summary.inclusions]

    @cached_property
    def markup_files(self) -> dict[str, Page]:
        """Return every source, discovered or only included, as a page of its own format."""
        files = {path: self.project.as_page(path) for path in self.project.files}
        for _, page, summary in self.summaries():
            for inclusion in summary.inclusions:
                path = inclusion.path
                is_read = is_markup(path, page.format) or path in self.settings.attribute_files
                if path not in files and inclusion.is_markup and is_read:
                    files[path] = self.project.as_page(path, page.format)
        return dict(sorted(files.items()))

    def format_of(self, path: str) -> Format:
        """Return the format of one of the `markup_files`."""
        return FORMATS[self.markup_files[path].format]

    @cached_property
    def outlines(self) -> dict[str, Outline]:
        files = self.markup_files.items()
        return {path: self.project.outline(path, page.format) for path, page in files}

    @cached_property
    def attribute_names(self) -> set[str]:
        """Return the attributes that any variant or file sets, in any branch."""
        return {
            *(name for variant in self.settings.variants.values() for name in variant.attributes),
            *self.project.layout.attribute_names(),
            *(name for outline in self.outlines.values() for name in outline.defines),
        }

    @cached_property
    def targets(self) -> dict[str, Targets]:
        return {
            variant: Targets({page.name: summary.anchors for page, summary in pages.items()})
            for variant, pages in self.pages.items()
        }

    @cached_property
    def paths(self) -> dict[str, str]:
        """Return the file of each page, by its name."""
        return {page.name: page.path for page in self.project.all_pages}

    @cached_property
    def partly_unread(self) -> set[str]:
        """Return the names of the pages that have anchors which lint cannot read."""
        return {
            page.name
            for _, page, summary in self.summaries()
            if any(anchor.kind == "unread" for anchor in summary.anchors)
        }

    def sitemap(self, variant: str) -> SiteMap:
        """Return the map of the variant's addresses."""
        if variant not in self._sitemaps:
            own = self.settings.variants[variant], self.pages[variant], self.targets[variant]
            self._sitemaps[variant] = make_sitemap(self.project, *own)
        return self._sitemaps[variant]

    @property
    def sitemaps(self) -> dict[str, SiteMap]:
        return {variant: self.sitemap(variant) for variant in self.pages}

    def references(self, *kinds: str) -> Iterator[tuple[str, Page, Reference]]:
        """Yield the references of these kinds, with the variant and page that make them."""
        for variant, page, summary in each_page(self.pages):
            yield from ((variant, page, r) for r in summary.references if r.kind in kinds)

    def is_published(self, path: str) -> bool:
        """Return whether the file is a page of some variant, or a part of one."""
        return path in self.reached or self.project.sources.locate(path).path in self.reached

    def readers_of(self, path: str) -> set[str]:
        """Return the variants that read the file."""
        return self._variants_by_file.get(path, set())

    def showing(self, span: Span) -> set[str]:
        """Return the variants that show the text at this place."""
        variants = self.readers_of(span.path)
        branches = self.outlines.get(span.path, Outline()).branches
        started = bisect_right(branches, span.start, key=lambda branch: branch.directive.start)
        for branch in branches[started - 1].chain(branches) if started else ():
            if branch.body.contains(span):
                variants = variants & self.shown.get(branch.directive, set())
        return variants

    def in_doubt(self, span: Span) -> bool:
        """Return whether a broken conditional leaves open which variants show this place."""
        return any(region.contains(span) for region in self._doubtful)

    @cached_property
    def defined_in_doubt(self) -> set[str]:
        """Return the attributes that files with a broken conditional define."""
        return {name for o in self.outlines.values() if o.doubtful for name in o.defines}

    @cached_property
    def _doubtful(self) -> set[Span]:
        regions = {region for outline in self.outlines.values() for region in outline.doubtful}
        for inclusion in self.inclusions if regions else ():
            if any(region.contains(inclusion.directive) for region in regions):
                regions.add(Span.whole_file(inclusion.path))
        return regions
