"""One documentation project, as it stands at one moment."""

import copy
import posixpath
import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from functools import partial
from typing import Any

from docweir.errors import UnreadableError
from docweir.formats import FORMATS, asciidoc
from docweir.formats.protocol import Context
from docweir.formats.rst_myst.options import Options as RstOptions
from docweir.layout import descriptors
from docweir.model import Reading
from docweir.project.elsewhere import Elsewhere
from docweir.project.inventory import Inventory
from docweir.project.pages import Page
from docweir.project.selection import Linking, Selection
from docweir.project.unreadable import given_up
from docweir.settings import Settings, Variant
from docweir.source import Facts, Sources, Span, Text
from docweir.source.tree import Tree

# What depends only on the names of files, and on conf.py.
_KEPT_WHILE_TYPING = (
    "conf_path",
    "confs",
    "_format_by_suffix",
    "discovery",
    "excluded_sources",
    "pattern_warnings",
    "_found",
    "_formats",
    "files",
    "may_name_images",
)


class Project(Inventory):
    """One version of a project, which keeps what it reads. A `Workspace` makes the next."""

    def __init__(
        self,
        settings: Settings,
        unsaved: Mapping[str, bytes] | None = None,
        earlier: "Project | None" = None,
        moves: Mapping[str, str] | None = None,
        tree: Tree | None = None,
    ) -> None:
        super().__init__(settings, Sources(tree or settings.root, unsaved, moves), earlier)
        self._options: dict[tuple[str, str], tuple[Any, Facts]] = {}
        self._pages: dict[str, list[Page]] = {}
        self._elsewhere: dict[str, Elsewhere] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Let another process read the project anew where there is no fork, as on Windows."""
        sources = self.sources
        arguments = self.settings, sources.unsaved, None, sources.moves, sources.base
        return Project, arguments, {"is_history": self.is_history, "cache": self.cache}

    def with_unsaved(
        self, unsaved: Mapping[str, bytes], saved: Set[str] = frozenset()
    ) -> "Project":
        """Return the project with other unsaved text. Only the `saved` sources are read anew."""
        project = Project(self.settings, unsaved, self, tree=self.sources.base)
        if sources := self.sources.with_unsaved(unsaved, saved):
            project.sources = sources
            conf = self.conf_path and sources.locate(self.conf_path).path
            setup = (conf or "", *descriptors(self.settings))
            if all(unsaved.get(path) == self.sources.unsaved.get(path) for path in setup):
                vars(project).update(
                    (n, v) for n, v in vars(self).items() if n in _KEPT_WHILE_TYPING
                )
        return project

    def pages(self, variant: Variant) -> list[Page]:
        """Return the pages that the variant publishes."""
        if variant.name not in self._pages:
            if not self.is_history:
                self.require_readable()
            navigation = self.navigation_of(variant)
            selection = self.selection(variant, (*self.candidate_pages(variant), *navigation))
            self._pages[variant.name] = [p for p in selection.published() if p not in navigation]
        return self._pages[variant.name]

    def elsewhere(self, variant: str) -> Elsewhere:
        """Return the pages and targets of the named variant that lint does not read."""
        if variant not in self._elsewhere:
            self._elsewhere[variant] = Elsewhere(self, self.settings.variants[variant])
        return self._elsewhere[variant]

    def has_other_page(self, name: str) -> bool:
        others = map(self.elsewhere, self.settings.variants)
        return super().has_other_page(name) or any(own.has_page(name) for own in others)

    def selection(
        self, variant: Variant, pages: Iterable[Page], at_hand: Mapping[Page, Linking] | None = None
    ) -> Selection:
        """Return what decides which of these pages the variant publishes."""
        return Selection(self, variant, pages, lambda page: self.read(page, variant), at_hand)

    def require_readable(self) -> None:
        """Raise the error of any unreadable source, since each bears on what is published."""
        paths = (*self.files, *self.settings.attribute_files)
        if unreadable := [path for path in paths if self.sources.read(path).error]:
            for variant in self.settings.variants.values():
                for page in self.candidate_pages(variant):
                    self.read(page, variant)  # An include may name the file's encoding.
            self.sources.require_readable(unreadable)
        self.sources.require_readable(filter(self._may_hide_a_page, self.excluded_sources))

    def _may_hide_a_page(self, excluded: str) -> bool:
        """Tell whether an excluded file is unreadable, and may have a page among its parts."""
        if not self.sources.read(excluded).error:
            return False
        if FORMATS[self.format_of(excluded)].has_books and self.settings.books is not None:
            return False
        with self.sources.tree.open(self.sources.locate(excluded).path) as stream:
            data = stream.read().replace(b"\0", b"")  # UTF-16 has a zero beside each letter.
        names = (posixpath.basename(page.path).encode() for page in self.all_pages)
        return b"toctree" in data or any(name in data for name in names)

    def attributes(self, variant: Variant, *more_files: str) -> dict[str, Text]:
        """Return the values that the settings, the attribute files and `more_files` give."""
        options = self.asciidoc_options(variant)
        files = (*options.attribute_files, *more_files)
        return asciidoc.read_attributes(replace(options, attribute_files=files))

    def files_that_set(self, names: Iterable[str]) -> list[str]:
        """Return the sources from which `attributes` may get a value for one of these names."""
        entry = re.compile(f":(?i:{'|'.join(map(re.escape, names))}):")
        books = (path for path in self.files if FORMATS[self.format_of(path)].has_books)
        return [path for path in books if entry.search(self.sources.read(path).text)]

    def options(self, format: str, variant: Variant) -> Any:
        """Return the options of a format's parser for one variant."""
        key = format, variant.name
        if key not in self._options:
            conf, attributes = partial(self.conf, variant), partial(self.attributes, variant)
            layout = copy.copy(self.layout)
            layout.admission = self.admission(variant)
            context = Context(self.sources, layout, self.settings, variant, conf, attributes)
            with self.sources.recording() as facts:
                options = FORMATS[format].options(context)
            if isinstance(options, RstOptions):
                options = replace(options, files=lambda: self.files)
            self._options[key] = options, facts
        options, facts = self._options[key]
        self.sources.recall(facts)
        return options

    def asciidoc_options(self, variant: Variant) -> asciidoc.Options:
        options: asciidoc.Options = self.options("asciidoc", variant)
        return options

    def rst_options(self, variant: Variant) -> RstOptions:
        options: RstOptions = self.options("rst", variant)
        return options

    def read(
        self,
        page: Page,
        variant: Variant,
        *,
        alone: bool = False,
        forced: frozenset[Span] = frozenset(),
        recover: bool = True,
    ) -> Reading:
        """Read one page in one variant."""
        format, is_strict = FORMATS[page.format], not (recover or self.is_history)
        with self.sources.recording() as facts:
            try:
                options = self.options(page.format, variant)
                reading = format.read(
                    page.path, options, alone=alone, forced=forced, recover=recover
                )
            except UnreadableError as error:
                if is_strict:
                    raise
                return given_up(self.sources, error, page.path, list(facts.texts))
        if is_strict:
            self.sources.require_readable(facts.texts)
        if not reading.varies:
            used = facts.files()
            others = (self.admission(v) for v in self.settings.variants.values() if v.exclude)
            reading.varies = any(other.excludes(path) for other in others for path in used)
        return reading

    def show(self, path: str, variant: Variant) -> str:
        """Return a source with the variant's conditionals, includes and attributes resolved."""
        format = self._format(path)
        with self.sources.recording() as facts:
            text = format.show(path, self.options(format.name, variant))
        self.sources.require_readable(facts.texts)
        return text
