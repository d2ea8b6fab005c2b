"""What a project holds before any page is read: its sources, conf.py, layout and pages."""

import posixpath
from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from docweir.errors import DocweirError, FileError, UnreadableError
from docweir.formats import FORMATS, any_title, format_of, is_markup
from docweir.formats.protocol import Format
from docweir.formats.rst_myst.extensions import GENERATED_PAGES
from docweir.layout import Layout, make_layout
from docweir.layout.admission import Admission
from docweir.model import Outline, SphinxConf, did_you_mean
from docweir.project.answer import ConfRun
from docweir.project.books import infer_books
from docweir.project.discovery import Discovery, discover_excluded
from docweir.project.ignored import Ignored
from docweir.project.pages import Page
from docweir.project.sphinx_conf import CacheUse, Confs
from docweir.project.unmatched import check_patterns
from docweir.project.unreadable import as_problem
from docweir.settings import Patterns, Settings, Variant
from docweir.source import Sources
from docweir.source.stamps import Stamps

# Such as an archive, a README, a style sheet or a template.
_MAY_NAME_IMAGES = tuple(".adoc .rst .md .html .css .scss .xml .yml .yaml .ipynb .hbs".split())  # noqa: SIM905


class Inventory:
    def __init__(self, settings: Settings, sources: Sources, earlier: "Inventory | None") -> None:
        """Keep what conf.py gave in `earlier`, to use unless it could now give other values."""
        self.settings = settings
        self.sources = sources
        self.is_history = False  # An earlier commit, whose settings nobody can correct.
        self.outlines: dict[str, Outline] = {}
        self.cache: CacheUse = earlier.cache if earlier else "read"  # For the agent's answer.
        # Builds run meanwhile, and may be reading the pages that the agent's extensions write.
        self.is_previewed: bool = earlier.is_previewed if earlier else False
        self._earlier_confs: Confs | None = None
        if earlier and earlier.settings.root == settings.root:
            self._earlier_confs = vars(earlier).get("confs", earlier._earlier_confs)

    def stamps(self) -> list[Stamps]:
        """Return the stamps of all that it has looked at on disk."""
        confs: Confs | None = vars(self).get("confs")
        return [self.sources.stamps, *([confs.stamps] if confs else ())]

    @cached_property
    def conf_path(self) -> str | None:
        paths = (posixpath.normpath(f"{folder}/conf.py") for folder in (self.settings.source, "."))
        return self.settings.conf or next(filter(self.sources.is_file, paths), None)

    def conf(self, variant: Variant) -> SphinxConf:
        return self.conf_run(variant).conf

    def conf_run(self, variant: Variant) -> ConfRun:
        return self.confs.of(variant) if self.confs else ConfRun()

    @cached_property
    def confs(self) -> Confs | None:
        """What conf.py gives each variant, if there is one."""
        if self.conf_path is None:
            return None
        inputs = self.settings, self.sources, self.conf_path
        earlier = self._earlier_confs
        if earlier and earlier.are_current(*inputs):
            return earlier
        return Confs(*inputs, self.cache, undoes=not self.is_previewed)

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
        return make_layout(self.sources, self.settings, self._format_by_suffix)

    @cached_property
    def navigation(self) -> list[Page]:
        """The files of the navigation, which are read as pages are, but become none."""
        return [self.as_page(path) for path in self.layout.nav_files if path in self._found]

    def _suffix(self, path: str) -> str:
        return next(filter(path.endswith, self._format_by_suffix), "")

    @cached_property
    def discovery(self) -> Discovery:
        return Discovery(self.settings, self.sources, tuple(self._format_by_suffix))

    @property
    def ignored(self) -> Ignored:
        return self.discovery.ignored

    @cached_property
    def excluded_sources(self) -> list[str]:
        """The files that would be sources, but for the top-level `exclude`."""
        return discover_excluded(self.settings, self.sources, tuple(self._format_by_suffix))

    def admission(self, variant: Variant) -> Admission:
        """Return what the variant's `exclude` keeps out."""
        markup = (suffix for each in FORMATS.values() for suffix in each.included_suffixes)
        return Admission(self.sources, self.settings, variant, markup)

    @cached_property
    def pattern_warnings(self) -> list[str]:
        """About the patterns that match nothing. A variant's, or one with a slip, is an error."""
        books = [path for path, format in self._found.items() if FORMATS[format].has_books]
        return check_patterns(self.settings, self.sources, self.discovery, self._found, books)

    @cached_property
    def _found(self) -> dict[str, str]:
        """The format of each source, by its path as it was reached."""
        has_more = bool(self.conf_path or self.settings.books)
        paths = [path for path in self.discovery.found if self.layout.is_source(path, has_more)]
        takers = list(map(sphinx_takes, set(map(self.conf, self.settings.variants.values()))))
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
        """Return the name of a file's format, or "" if it has none."""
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
        others = self._books_among([path for path in paths if self.layout.is_page(path) is None])
        return sorted([*filter(self.layout.is_page, paths), *others])

    def _books_among(self, paths: list[str]) -> list[str]:
        settings = self.settings
        if settings.books is None:
            others = self.excluded_sources if paths else ()
            excluded = [path for path in others if FORMATS[self.format_of(path)].has_books]
            return infer_books(paths, settings.source, self.sources, self.outline, excluded)
        for pattern in settings.books:
            path = posixpath.join(settings.source, pattern)
            if not set(pattern) & set("*?[") and not self.sources.is_file(path):
                hint = did_you_mean(pattern, map(self.layout.from_source, paths))
                raise FileError(
                    settings.file or "the settings",
                    f"'books' names '{pattern}', but there is no such file in "
                    f"'{settings.source}'.{hint}",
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

    @cached_property
    def may_name_images(self) -> list[str]:
        """The files anywhere under the root that could show an image, sources or not."""
        everywhere = replace(self.settings, source=".", exclude=())
        return Discovery(everywhere, self.sources, _MAY_NAME_IMAGES).found

    def has_other_page(self, name: str) -> bool:
        """Tell whether Sphinx makes this page by itself, or from a file that is not read."""
        confs = [self.conf(variant) for variant in self.settings.variants.values()]
        if name in GENERATED_PAGES or any(name == conf.root_doc for conf in confs):
            return True
        path = posixpath.join(self.settings.source, name)
        return any(conf.extensions for conf in confs) and any(
            self.sources.is_file(path + suffix)
            for suffix in (".md", ".ipynb")
            if suffix not in self._format_by_suffix
        )

    def candidate_pages(self, variant: Variant) -> list[Page]:
        """Return the pages that the variant does not exclude. Its toctrees may hide some."""
        admission, takes = self.admission(variant), sphinx_takes(self.conf(variant))
        pages = (page for page in self.all_pages if takes(self.layout.from_source(page.path)))
        return [page for page in pages if not admission.excludes(page.path)]

    def navigation_of(self, variant: Variant) -> list[Page]:
        admission = self.admission(variant)
        return [page for page in self.navigation if not admission.excludes(page.path)]

    def outline(self, path: str, format: str | None = None) -> Outline:
        real = self.sources.locate(path).path
        if real not in self.outlines:
            try:
                self.outlines[real] = self._format(path, format).outline(self.sources.read(real))
            except UnreadableError as error:
                self.outlines[real] = Outline(problems=(as_problem(self.sources, error, real),))
        return self.outlines[real]

    def _format(self, path: str, name: str | None = None) -> Format:
        """Return a file's format. Of several that include such files, the last is taken."""
        including = (other for other in reversed(FORMATS) if is_markup(path, other))
        if name := name or self.format_of(path) or next(including, None):
            return FORMATS[name]
        raise FileError(path, f"not {any_title()}")


def sphinx_takes(conf: SphinxConf) -> Callable[[str], bool]:
    """Return a test of whether conf.py lets a path from the source folder be a page."""
    included, excluded = Patterns(conf.include_patterns), Patterns(conf.exclude_patterns)
    return lambda path: included.match(path) and not excluded.cover(path)
