"""One documentation project, as it stands at one moment."""

import copy
import posixpath
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from docweir import asciidoc, rst
from docweir.errors import DocweirError, UnreadableError
from docweir.format import Context, Format
from docweir.formats import FORMATS, any_title, format_of, is_markup
from docweir.layout import Layout
from docweir.layout.admission import Admission
from docweir.layout.antora import DESCRIPTOR, AntoraLayout, ask_git, read_components
from docweir.model import Outline, Reading, SphinxConf, did_you_mean
from docweir.project.books import infer_books
from docweir.project.discovery import Walk
from docweir.project.pages import Page, without_hidden
from docweir.project.sphinx_conf import Confs
from docweir.project.unmatched import check_patterns
from docweir.project.unreadable import as_problem, given_up
from docweir.settings import Patterns, Settings, Variant
from docweir.source import Sources, Span, Text, forgiving, is_forgiving

# What depends only on the names of files, and on conf.py.
_KEPT_WHILE_TYPING = (
    "conf_path",
    "_confs",
    "_format_by_suffix",
    "walk",
    "pattern_warnings",
    "_found",
    "_formats",
    "files",
)
_NO_CONF = SphinxConf()
_GENERATED_PAGES = ("genindex", "modindex", "py-modindex", "search")


class Project:
    """It keeps what it reads, so it never changes. A `Workspace` makes the next one."""

    def __init__(
        self,
        settings: Settings,
        unsaved: Mapping[str, bytes] | None = None,
        earlier: "Project | None" = None,
        moves: Mapping[str, str] | None = None,
    ) -> None:
        """With `earlier`, conf.py is not run again unless it could give other values."""
        self.settings = settings
        self.sources = Sources(settings.root, unsaved, moves)
        self.is_history = False  # An earlier commit, whose settings nobody can correct.
        self.outlines: dict[str, Outline] = {}
        self._earlier_confs: Confs | None = None
        if earlier and earlier.settings.root == settings.root:
            self._earlier_confs = vars(earlier).get("_confs", earlier._earlier_confs)
        self._options: dict[tuple[str, str], tuple[Any, dict[str, str]]] = {}
        self._pages: dict[str, list[Page]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Where there is no fork, as on Windows, another process reads the project anew."""
        return Project, (self.settings, self.sources.unsaved)

    def with_unsaved(self, unsaved: Mapping[str, bytes]) -> "Project":
        """The project with this unsaved text instead of its own, and the disk as it was."""
        project = Project(self.settings, unsaved, self)
        if sources := self.sources.with_unsaved(unsaved):
            project.sources = sources
            conf = self.conf_path and sources.locate(self.conf_path).path
            setup = (
                conf or "",
                *(posixpath.normpath(f"{f}/{DESCRIPTOR}") for f in self.settings.antora),
            )
            if all(unsaved.get(path) == self.sources.unsaved.get(path) for path in setup):
                vars(project).update(
                    (n, v) for n, v in vars(self).items() if n in _KEPT_WHILE_TYPING
                )
        return project

    def may_be_outdated(self) -> bool:
        """Whether anything on disk that it has looked at may have changed since."""
        confs: Confs | None = vars(self).get("_confs")
        stamps = (self.sources.stamps, *([confs.stamps] if confs else ()))
        return any(own.may_have_changed() for own in stamps)

    @cached_property
    def conf_path(self) -> str | None:
        paths = (posixpath.normpath(f"{folder}/conf.py") for folder in (self.settings.source, "."))
        return next((path for path in paths if self.sources.locate(path).state == "file"), None)

    def conf(self, variant: Variant) -> SphinxConf:
        return self._confs.of(variant) if self._confs else _NO_CONF

    @cached_property
    def _confs(self) -> Confs | None:
        if self.conf_path is None:
            return None
        inputs = self.sources, self.conf_path, self.settings.variants.values()
        earlier = self._earlier_confs
        return earlier if earlier and earlier.still_hold(*inputs) else Confs(*inputs)

    @cached_property
    def _format_by_suffix(self) -> dict[str, str]:
        """The suffixes of this project's sources, the longest first."""
        confs = set(map(self.conf, self.settings.variants.values()))
        formats = {
            suffix: name
            for name, format in reversed(FORMATS.items())
            for conf in confs
            for suffix in format.source_suffixes(self.settings, conf)
        }
        return dict(sorted(formats.items(), key=lambda item: -len(item[0])))

    @cached_property
    def layout(self) -> Layout:
        settings = self.settings
        folders = self.sources, settings.source, self._format_by_suffix
        if not settings.antora:
            return Layout(*folders).with_books(settings.split_level, settings.book_paths)
        origin = ask_git(settings.copy_of or settings.root)
        components = read_components(self.sources, settings.antora, origin.branch)
        layout = AntoraLayout(*folders, components, settings.antora_addresses, origin)
        return layout.with_books(settings.split_level, settings.book_paths)

    @cached_property
    def navigation(self) -> list[Page]:
        """The files that hold Antora's navigation. They are read as pages are, but become none."""
        paths = self.layout.nav_files if isinstance(self.layout, AntoraLayout) else ()
        return [self.as_page(path) for path in paths if path in self._found]

    def _suffix(self, path: str) -> str:
        return next(filter(path.endswith, self._format_by_suffix), "")

    @cached_property
    def walk(self) -> Walk:
        return Walk(self.settings, self.sources, tuple(self._format_by_suffix))

    @cached_property
    def pattern_warnings(self) -> list[str]:
        """About the patterns that match nothing. One with a plain slip in it is an error."""
        books = [path for path, format in self._found.items() if FORMATS[format].has_books]
        return check_patterns(self.settings, self.walk, self._found, books)

    @cached_property
    def _found(self) -> dict[str, str]:
        """The format of each source, by its path as it was reached."""
        paths = self.walk.found
        if isinstance(self.layout, AntoraLayout):
            has_more = bool(self.conf_path or self.settings.books)
            paths = [path for path in paths if self.layout.is_source(path, has_more)]
        takers = list(map(_sphinx_takes, set(map(self.conf, self.settings.variants.values()))))
        formats = {path: self._format_by_suffix[self._suffix(path)] for path in paths}
        # Parts of books are often listed in exclude_patterns only to keep them from being pages.
        return {
            path: format
            for path, format in formats.items()
            if FORMATS[format].has_books
            or any(takes(self.layout.from_source(path)) for takes in takers)
        }

    @cached_property
    def _formats(self) -> dict[str, str]:
        """The format of each source, with symbolic links resolved."""
        return {self.sources.locate(path).path: format for path, format in self._found.items()}

    def format_of(self, path: str) -> str:
        """The name of a file's format, or "" if it has none."""
        known = self._formats.get(path) or self._format_by_suffix.get(self._suffix(path))
        return known or format_of(path)

    @cached_property
    def files(self) -> list[str]:
        """Every discovered source, with symbolic links resolved."""
        return sorted(self._formats)

    @cached_property
    def books(self) -> list[str]:
        settings = self.settings
        paths = [
            path
            for path, format in self._found.items()
            if FORMATS[format].has_books
            and self.sources.locate(path).path not in settings.attribute_files
        ]
        if not isinstance(layout := self.layout, AntoraLayout):
            return self._books_among(paths)
        others = self._books_among([path for path in paths if not layout.in_component(path)])
        return sorted([*filter(layout.is_page, paths), *others])

    def _books_among(self, paths: list[str]) -> list[str]:
        settings = self.settings
        if settings.books is None:
            with forgiving():  # Only a page that has an unreadable file need fail.
                return infer_books(paths, settings.source, self.sources, self.outline)
        for pattern in settings.books:
            path = posixpath.join(settings.source, pattern)
            if not set(pattern) & set("*?[") and self.sources.locate(path).state != "file":
                hint = did_you_mean(pattern, map(self.layout.from_source, paths))
                raise DocweirError(
                    f"{settings.file}: 'books' names '{pattern}', but there is no such file in "
                    f"'{settings.source}'.{hint}"
                )
        patterns = Patterns(settings.books)
        return [path for path in paths if patterns.match(self.layout.from_source(path))]

    @cached_property
    def all_pages(self) -> list[Page]:
        """The pages of any variant, by name."""
        if not self.is_history:
            self.pattern_warnings  # noqa: B018
        pages: dict[str, Page] = {}
        others = (path for path, format in self._found.items() if not FORMATS[format].has_books)
        for path in (*self.books, *others):
            page = self.as_page(path)
            if page.name in pages:
                raise DocweirError(
                    f"{path} and {pages[page.name].path} would both become the page "
                    f"'{page.name}'. Rename or exclude one of them."
                )
            pages[page.name] = page
        return sorted(pages.values())

    def as_page(self, path: str, format: str | None = None) -> Page:
        return Page(self.layout.page_name(path), path, format or self.format_of(path))

    def has_other_page(self, name: str) -> bool:
        """Whether Sphinx makes a page of this name by itself, or from a file that is not read."""
        confs = [self.conf(variant) for variant in self.settings.variants.values()]
        if name in _GENERATED_PAGES or any(name == conf.root_doc for conf in confs):
            return True
        path = posixpath.join(self.settings.source, name)
        return any(conf.extensions for conf in confs) and any(
            self.sources.locate(path + suffix).state == "file"
            for suffix in (".md", ".ipynb")
            if suffix not in self._format_by_suffix
        )

    def candidate_pages(self, variant: Variant) -> list[Page]:
        """The pages that the variant does not exclude, although its toctrees may hide some."""
        excluded, takes = Patterns(variant.exclude), _sphinx_takes(self.conf(variant))
        paths = ((page, self.layout.from_source(page.path)) for page in self.all_pages)
        return [page for page, path in paths if takes(path) and not excluded.cover(path)]

    def navigation_of(self, variant: Variant) -> list[Page]:
        excluded = Patterns(variant.exclude)
        return [p for p in self.navigation if not excluded.cover(self.layout.from_source(p.path))]

    def pages(self, variant: Variant) -> list[Page]:
        """The pages that the variant publishes."""
        if variant.name not in self._pages:
            pages = self.candidate_pages(variant)
            readings = {page.name: self.read(page, variant) for page in self._linking_pages(pages)}
            self._pages[variant.name] = without_hidden(pages, readings, self.conf(variant).root_doc)
        return self._pages[variant.name]

    def _linking_pages(self, pages: list[Page]) -> list[Page]:
        """The pages to read to learn which are hidden: none, unless an `only` could hide one."""
        linking = [
            page
            for page in pages
            if FORMATS[page.format].has_tags
            and FORMATS[page.format].may_list_pages(self.sources.read(page.path).text)
        ]
        pending = [(page.path, FORMATS[page.format]) for page in linking]
        seen = {page.path for page in linking}
        while pending:
            path, format = pending.pop()
            try:
                file, outline = self.sources.read(path), self.outline(path, format.name)
            except DocweirError:  # Its include may name another encoding, so only reading tells.
                return linking
            bodies = (file.text[branch.body.start : branch.body.end] for branch in outline.branches)
            if any(map(format.may_list_pages, bodies)):
                return linking
            for target in outline.includes:
                state, path = self.sources.locate(self.layout.file(target, file.path))
                if state == "file" and path not in seen and is_markup(path, format.name):
                    seen.add(path)
                    pending.append((path, format))
        return []

    def outline(self, path: str, format: str | None = None) -> Outline:
        real = self.sources.locate(path).path
        if real not in self.outlines:
            try:
                self.outlines[real] = self._format(path, format).outline(self.sources.read(real))
            except UnreadableError as error:
                if not is_forgiving():
                    raise
                self.outlines[real] = Outline(problems=(as_problem(self.sources, error, real),))
        return self.outlines[real]

    def attributes(self, variant: Variant, *more_files: str) -> dict[str, Text]:
        """The values that the settings and the attribute files give, and then `more_files`."""
        options = self.asciidoc_options(variant)
        files = (*options.attribute_files, *more_files)
        return asciidoc.read_attributes(replace(options, attribute_files=files))

    def options(self, format: str, variant: Variant) -> Any:
        """The options of a format's parser for one variant."""
        key = format, variant.name
        if key not in self._options:
            conf, attributes = partial(self.conf, variant), partial(self.attributes, variant)
            layout = copy.copy(self.layout)
            markup = (suffix for each in FORMATS.values() for suffix in each.included_suffixes)
            layout.admission = Admission(self.sources, self.settings, variant, markup)
            context = Context(self.sources, layout, self.settings, variant, conf, attributes)
            with self.sources.recording() as facts:
                self._options[key] = FORMATS[format].options(context), facts
        options, facts = self._options[key]
        self.sources.recall(facts)
        return options

    def asciidoc_options(self, variant: Variant) -> asciidoc.Options:
        options: asciidoc.Options = self.options("asciidoc", variant)
        return options

    def rst_options(self, variant: Variant) -> rst.Options:
        options: rst.Options = self.options("rst", variant)
        return options

    def read(
        self,
        page: Page,
        variant: Variant,
        *,
        alone: bool = False,
        forced: frozenset[Span] = frozenset(),
        as_meant: bool = True,
    ) -> Reading:
        format = FORMATS[page.format]
        with self.sources.recording() as facts:
            try:
                options = self.options(page.format, variant)
                reading = format.read(
                    page.path, options, alone=alone, forced=forced, as_meant=as_meant
                )
            except UnreadableError as error:
                if not is_forgiving():
                    raise
                read = [question[1:] for question in facts if question[0] == "="]
                return given_up(self.sources, error, page.path, read)
        if not reading.varies:
            used = (answer[5:] for answer in facts.values() if answer.startswith("file:"))
            reading.varies = any(map(self._is_excluded_somewhere, used))
        return reading

    def _is_excluded_somewhere(self, path: str) -> bool:
        patterns = (variant.exclude for variant in self.settings.variants.values())
        return any(Patterns(own).cover(self.layout.from_source(path)) for own in patterns if own)

    def show(self, path: str, variant: Variant) -> str:
        """The source as the variant has it: conditionals, includes and attributes resolved."""
        format = self._format(path)
        return format.show(path, self.options(format.name, variant))

    def _format(self, path: str, name: str | None = None) -> Format:
        """Several formats include `.txt` files. The last that does is taken."""
        including = (other for other in reversed(FORMATS) if is_markup(path, other))
        if name := name or self.format_of(path) or next(including, None):
            return FORMATS[name]
        raise DocweirError(f"{path}: not {any_title()}")


def _sphinx_takes(conf: SphinxConf) -> Callable[[str], bool]:
    included, excluded = Patterns(conf.include_patterns), Patterns(conf.exclude_patterns)
    return lambda path: included.match(path) and not excluded.cover(path)
