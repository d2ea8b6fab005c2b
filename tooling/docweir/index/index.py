"""The names that files spell, joined with what the parsers made of them in each variant."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from docweir.checks import Survey
from docweir.checks.survey import each_page, files_of
from docweir.errors import DocweirError
from docweir.formats import FORMATS
from docweir.index.overlaps import Overlaps, covering
from docweir.index.settings_names import names_in_descriptor, names_in_settings
from docweir.layout import descriptors
from docweir.model import Anchor, Change, Inclusion, Reference
from docweir.model.names import Name
from docweir.project import Page
from docweir.project.sitemap import path_under
from docweir.settings import Address
from docweir.source import PerFile, SourceFile, Span

_Record = tuple[Span, str, Page, Anchor | Reference | Inclusion]


class Meaning(NamedTuple):
    """What an ID or a path stands for, in one page of one variant."""

    variant: str
    page: Page  # The one that holds the name.
    value: str  # The ID with its attributes expanded, or the file's path from the root.
    anchor: Anchor | None = None  # What an ID leads to, if anything.
    anchor_page: str = ""


class Index:
    """The names of one version of a project. Everything is worked out when first asked for."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.project = survey.project
        self._summaries = list(each_page(survey.pages))
        self.descriptors = descriptors(survey.settings)
        self._overlaps: dict[str, Overlaps[_Record]] = {}
        self._names: dict[str, Overlaps[Name]] = {}

    @cached_property
    def paths(self) -> list[str]:
        """Return the files that can hold names."""
        return list(dict.fromkeys((*self.survey.markup_files, *self.shared_files)))

    @cached_property
    def shared_files(self) -> list[str]:
        """Return the files whose attributes hold in every book."""
        settings = self.project.settings
        return [*settings.attribute_files, *filter(None, [settings.file]), *self.descriptors]

    def names(self, path: str) -> tuple[Name, ...]:
        """Return a file's names in order. Some may be only text, as in a code sample."""
        file = SourceFile(path, self.text_of(path))
        if path == self.project.settings.file:
            return tuple(names_in_settings(file))
        if path in self.descriptors:
            return tuple(names_in_descriptor(file))
        format = self.format_of(path)
        known = _known_names(file, format) if format else ()
        if format and (macros := self.project.settings.macros):
            return _in_order([*known, *FORMATS[format].names_in_macros(file, macros)])
        return known

    def format_of(self, path: str) -> str:
        """Return a file's format; for an included sample, that of a page which may expand it."""
        page = self.survey.markup_files.get(path)
        if page:
            return page.format
        including = (page.format for _, page in self.pages_with(path))
        return self.project.format_of(path) or next(including, "")

    def name_at(self, path: str, offset: int) -> Name | None:
        """Return the innermost name at this place, or just before it."""
        around = (name for name in self.names(path) if name.span.start <= offset <= name.span.end)
        # A Markdown link may be spelled as both a file and an ID.
        return min(around, key=lambda name: (len(name.text), not self.meanings(name)), default=None)

    def names_over(self, span: Span) -> list[Name]:
        """Return the names that share a character with the span."""
        if span.path not in self._names:
            self._names[span.path] = Overlaps((name.span, name) for name in self.names(span.path))
        return list(self._names[span.path].at(span))

    def pages_with(self, path: str) -> list[tuple[str, Page]]:
        """Return the published pages that are made from a file, each with its variant."""
        return list(self._pages_by_file.get(path, ()))

    def meanings(self, name: Name) -> list[Meaning]:
        """Return what an ID or a path stands for: nothing if it is only text, or unread."""
        path = name.span.path
        if path not in self._overlaps:
            self._overlaps[path] = Overlaps((own[0], own) for own in self._records.get(path, ()))
        found = (self._meaning(name, *own[1:]) for own in self._overlaps[path].at(name.span))
        return list(dict.fromkeys(filter(None, found)))

    def id_of(self, name: Name) -> str:
        """Return the ID that a definition or a use stands for, in the first book that has it."""
        return next((meaning.value for meaning in self.meanings(name)), name.text)

    def typed_id(self, anchor: Anchor) -> str | None:
        """Return an anchor's ID with its attributes, as its definition has it."""
        own = self.names_over(anchor.span)
        return next((n.text for n in own if (n.kind, n.role) == ("id", "definition")), None)

    def is_unpublished(self, span: Span) -> bool:
        """Tell whether no page shows the text at a span, so that only its spelling can tell."""
        return span.path not in self.survey.reached or not self.survey.showing(span)

    def comments(self, path: str) -> Overlaps[Span]:
        """Return the comments of one of the survey's `markup_files`."""
        return covering(self.survey.format_of(path).comments(SourceFile(path, self.text_of(path))))

    def read_in(self, name: Name) -> tuple[list[str], list[str]]:
        """Return the variants that read a name, in the settings' order, and the pages' paths."""
        settings, path = self.project.settings, name.span.path
        if path == settings.file:
            own = names_in_settings(self.project.sources.read(path)).get(name)
            return [own] if own else list(settings.variants), []
        pages = [(meaning.variant, meaning.page) for meaning in self.meanings(name)]
        if name.kind == "file" and name.role == "definition":
            shown = ((v, p) for v, p, s in self._summaries for m in s.media if m.path == path)
            pages = [*self.pages_with(path), *shown]
        elif not pages:
            showing = self.survey.showing(name.span)
            pages = [(v, page) for v, page in self.pages_with(path) if v in showing]
        variants = {variant for variant, _ in pages}
        if not pages and path in self.shared_files:
            variants = set(settings.variants)
        return [v for v in settings.variants if v in variants], sorted({p.path for _, p in pages})

    def realigned(self, changes: Iterable[Change]) -> Iterator[Change]:
        """Yield the changes, and those that the markup of their files needs to stay in line."""
        for path, group in groupby(changes, key=lambda change: change.span.path):
            yield from (own := list(group))
            if path in self.survey.markup_files:
                yield from self.survey.format_of(path).realign(self.project.sources.read(path), own)

    def text_of(self, path: str) -> str:
        """Return a file's text, or "" if it is not text, or is included in another encoding."""
        try:
            return self.project.sources.read(path).text
        except DocweirError:
            return ""

    def files_named(self, name: str) -> list[str]:
        """Return the sources and the files that pages use, by their last name."""
        return sorted(self._by_last_name.get(name, ()))

    @cached_property
    def _by_last_name(self) -> dict[str, set[str]]:
        used = (use.path for _, _, s in self._summaries for use in (*s.inclusions, *s.media))
        files: dict[str, set[str]] = defaultdict(set)
        for path in (*self.paths, *used):
            files[path.rpartition("/")[2]].add(path)
        return files

    @cached_property
    def _pages_by_file(self) -> dict[str, dict[tuple[str, Page], None]]:
        pages: dict[str, dict[tuple[str, Page], None]] = defaultdict(dict)
        for variant, page, summary in self._summaries:
            for path in files_of(self.project, page, summary):
                pages[path][variant, page] = None
        return pages

    @cached_property
    def _records(self) -> dict[str, list[_Record]]:
        records: dict[str, list[_Record]] = defaultdict(list)
        for variant, page, summary in self._summaries:
            for anchor in summary.anchors:
                records[anchor.span.path].append((anchor.span, variant, page, anchor))
            for link in (*summary.references, *summary.hidden_references):
                records[link.span.path].append((link.span, variant, page, link))
            for used in (*summary.inclusions, *summary.media):
                records[used.directive.path].append((used.directive, variant, page, used))
        return records

    def _meaning(
        self, name: Name, variant: str, page: Page, record: Anchor | Reference | Inclusion
    ) -> Meaning | None:
        match name.kind, name.role, record:
            case "id", "definition", Anchor(kind="id" | "label" | "repeatable"):
                return Meaning(variant, page, record.name, record, page.name)
            case "id", "use", Reference(target=target) if target:
                if found := self._anchor(variant, page, record):
                    return Meaning(variant, page, found[1].name, found[1], found[0])
                return None if record.kind == "link" else Meaning(variant, page, target)
            case "file", _, Inclusion(directive=directive, path=path):
                # An image that links to a file has two paths in one macro.
                last = posixpath.basename(path)
                twins = [n for n in self.names_over(directive) if n.text.endswith(last)]
                return Meaning(variant, page, path) if name in twins or not twins else None
            case "file", _, Reference(kind="xref" | "doc" | "toctree"):
                # A book reads a reference to a file that it includes as one to itself.
                if record.page != page.name and record.page in self.survey.paths:
                    real = self.project.sources.locate(self.survey.paths[record.page]).path
                    return Meaning(variant, page, real)
            case "file", _, Reference(kind="link", target=url):
                address = unquote(url.partition("#")[0])
                if linked := self.project.layout.linked_file(address, page.path):
                    return Meaning(variant, page, self.project.sources.locate(linked).path)
        return None

    def _anchor(self, variant: str, page: Page, link: Reference) -> tuple[str, Anchor] | None:
        targets = self.survey.targets[variant]
        if link.kind == "ref":
            return targets.ref(link.target)
        if link.kind != "link":
            return targets.xref(link.target, page.name, link.page)
        rest = path_under(self.project.settings.variants[variant].site, link.target)
        landing = None if rest is None else self.survey.sitemap(variant).landing(rest)
        return landing and self._anchors_by_address[variant].get(landing)

    @cached_property
    def _anchors_by_address(self) -> dict[str, dict[Address, tuple[str, Anchor]]]:
        landing = self.project.layout.landing
        return {
            variant: {
                Address(landing(name, anchor), anchor.name): (name, anchor)
                for name, anchors in targets.by_page.items()
                for anchor in anchors.values()
            }
            for variant, targets in self.survey.targets.items()
        }


def _names(file: SourceFile, format: str) -> tuple[Name, ...]:
    return _in_order(FORMATS[format].names(file))


def _in_order(names: Iterable[Name]) -> tuple[Name, ...]:
    return tuple(sorted(set(names), key=lambda name: (name.span, name.kind)))


_known_names = PerFile(_names, 4096)
