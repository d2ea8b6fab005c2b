"""One documentation project, as it stands at one moment."""

import posixpath
from collections.abc import Callable, Mapping
from functools import cached_property

from docweir import asciidoc, rst
from docweir.asciidoc import outline as asciidoc_outline
from docweir.errors import DocweirError
from docweir.model import Outline, Reading, SphinxConf, did_you_mean
from docweir.project.books import infer_books
from docweir.project.discovery import discover
from docweir.project.pages import (
    ASCIIDOC_SUFFIXES,
    RARE_ASCIIDOC_SUFFIXES,
    Format,
    Page,
    format_of,
    is_markup,
    without_hidden,
)
from docweir.project.sphinx_conf import read_conf
from docweir.settings import Patterns, Settings, Variant
from docweir.source import Sources, Span

_GENERATED_PAGES = ("genindex", "modindex", "py-modindex", "search")


class Project:
    """It keeps what it reads, so make a new one after files change."""

    def __init__(self, settings: Settings, unsaved: Mapping[str, bytes] | None = None) -> None:
        self.settings = settings
        self.sources = Sources(settings.root, unsaved)
        self.outlines: dict[str, Outline] = {}
        self._confs: dict[str, SphinxConf] = {}
        self._rst_options: dict[str, tuple[rst.Options, dict[str, str]]] = {}
        self._pages: dict[str, list[Page]] = {}

    @cached_property
    def conf_path(self) -> str | None:
        paths = (posixpath.normpath(f"{folder}/conf.py") for folder in (self.settings.source, "."))
        return next((path for path in paths if self.sources.locate(path).state == "file"), None)

    def conf(self, variant: Variant) -> SphinxConf:
        if variant.name not in self._confs:
            path = self.conf_path
            conf = read_conf(self.sources, path, variant.tags) if path else SphinxConf()
            self._confs[variant.name] = conf
        return self._confs[variant.name]

    @cached_property
    def _found(self) -> list[str]:
        confs = [self.conf(variant) for variant in self.settings.variants.values()]
        suffixes = {suffix for conf in confs for suffix in conf.rst_suffixes}
        books = self.settings.books or ()
        suffixes |= {s for s in RARE_ASCIIDOC_SUFFIXES if any(b.endswith(s) for b in books)}
        paths = discover(self.settings, self.sources, (*ASCIIDOC_SUFFIXES, *suffixes))
        takers = [_sphinx_takes(conf) for conf in set(confs)]
        # AsciiDoc parts are often listed in exclude_patterns only to keep them from being pages.
        return [
            path
            for path in paths
            if format_of(path) == "asciidoc"
            or any(takes(self._from_source(path)) for takes in takers)
        ]

    @cached_property
    def files(self) -> list[str]:
        """Every discovered source, with symbolic links resolved."""
        return sorted({self.sources.locate(path).path for path in self._found})

    @cached_property
    def books(self) -> list[str]:
        settings = self.settings
        paths = [
            path
            for path in self._found
            if format_of(path) == "asciidoc"
            and self.sources.locate(path).path not in settings.attribute_files
        ]
        if settings.books is None:
            return infer_books(paths, settings.source, self.sources, self.outline)
        for pattern in settings.books:
            path = posixpath.join(settings.source, pattern)
            if not set(pattern) & set("*?[") and self.sources.locate(path).state != "file":
                raise DocweirError(
                    f"{settings.file}: 'books' names '{pattern}', but there is no such file in "
                    f"'{settings.source}'.{did_you_mean(pattern, map(self._from_source, paths))}"
                )
        patterns = Patterns(settings.books)
        return [path for path in paths if patterns.match(self._from_source(path))]

    @cached_property
    def all_pages(self) -> list[Page]:
        """The pages of any variant, by name."""
        pages: dict[str, Page] = {}
        for path in (*self.books, *(path for path in self._found if format_of(path) == "rst")):
            page = self.as_page(path)
            if page.name in pages:
                raise DocweirError(
                    f"{path} and {pages[page.name].path} would both become the page "
                    f"'{page.name}'. Rename or exclude one of them."
                )
            pages[page.name] = page
        return sorted(pages.values())

    @cached_property
    def _long_suffixes(self) -> list[str]:
        """Those of `source_suffix` that are like ".rst.txt"."""
        confs = map(self.conf, self.settings.variants.values())
        return [suffix for conf in confs for suffix in conf.rst_suffixes if "." in suffix[1:]]

    def as_page(self, path: str, format: Format | None = None) -> Page:
        own = self._from_source(path)
        suffix = next((s for s in self._long_suffixes if own.endswith(s)), None)
        name = own.removesuffix(suffix) if suffix else own.rpartition(".")[0]
        return Page(name, path, format or format_of(path))

    def has_other_page(self, name: str) -> bool:
        """Whether Sphinx makes a page of this name by itself, or from Markdown or a notebook."""
        confs = [self.conf(variant) for variant in self.settings.variants.values()]
        if name in _GENERATED_PAGES or any(name == conf.root_doc for conf in confs):
            return True
        path = posixpath.join(self.settings.source, name)
        return any(conf.extensions for conf in confs) and any(
            self.sources.locate(path + suffix).state == "file" for suffix in (".md", ".ipynb")
        )

    def candidate_pages(self, variant: Variant) -> list[Page]:
        """The pages that the variant does not exclude, although its toctrees may hide some."""
        excluded, takes = Patterns(variant.exclude), _sphinx_takes(self.conf(variant))
        paths = ((page, self._from_source(page.path)) for page in self.all_pages)
        return [page for page, path in paths if takes(path) and not excluded.cover(path)]

    def pages(self, variant: Variant) -> list[Page]:
        """The pages that the variant publishes."""
        if variant.name not in self._pages:
            pages = self.candidate_pages(variant)
            readings = {page.name: self.read(page, variant) for page in self._linking_pages(pages)}
            self._pages[variant.name] = without_hidden(pages, readings, self.conf(variant).root_doc)
        return self._pages[variant.name]

    def _linking_pages(self, pages: list[Page]) -> list[Page]:
        """The pages to read to learn which are hidden: none, unless an `only` could hide one."""
        texts = {p: self.sources.read(p.path).text for p in pages if p.format == "rst"}
        linking = [page for page, text in texts.items() if _links_to_pages(text)]
        pending = [page.path for page in linking]
        seen = set(pending)
        while pending:
            file = self.sources.read(pending.pop())
            outline = self.outline(file.path, "rst")
            if any(_links_to_pages(file.text[b.body.start : b.body.end]) for b in outline.branches):
                return linking
            for target in outline.includes:
                folder = self.settings.source if target[:1] == "/" else posixpath.dirname(file.path)
                state, path = self.sources.locate(posixpath.join(folder, target.lstrip("/")))
                if state == "file" and path not in seen and is_markup(path, "rst"):
                    seen.add(path)
                    pending.append(path)
        return []

    def outline(self, path: str, format: Format | None = None) -> Outline:
        real = self.sources.locate(path).path
        if real not in self.outlines:
            scan = rst.outline if (format or format_of(real)) == "rst" else asciidoc_outline.outline
            self.outlines[real] = scan(self.sources.read(real))
        return self.outlines[real]

    def asciidoc_options(self, variant: Variant) -> asciidoc.Options:
        settings = self.settings
        return asciidoc.Options(
            self.sources, variant.attributes, settings.attribute_files, settings.source
        )

    def rst_options(self, variant: Variant) -> rst.Options:
        if variant.name not in self._rst_options:
            conf = self.conf(variant)
            with self.sources.recording() as facts:
                attributes = asciidoc.read_attributes(self.asciidoc_options(variant))
            tags = frozenset(map(rst.tag_name, (variant.name, *attributes, *conf.tags)))
            options = rst.Options(self.sources, self.settings.source, attributes, tags, conf)
            self._rst_options[variant.name] = options, facts
        options, facts = self._rst_options[variant.name]
        self.sources.recall(facts)
        return options

    def read(
        self,
        page: Page,
        variant: Variant,
        *,
        alone: bool = False,
        forced: frozenset[Span] = frozenset(),
    ) -> Reading:
        if page.format == "rst":
            return rst.read_page(page.path, self.rst_options(variant), forced=forced)
        options = self.asciidoc_options(variant)
        return asciidoc.read_page(page.path, options, alone=alone, forced=forced)

    def show(self, path: str, variant: Variant) -> str:
        """The source as the variant has it: conditionals, includes and attributes resolved."""
        if format_of(path) == "rst":
            return rst.resolve(path, self.rst_options(variant))
        return asciidoc.resolve(path, self.asciidoc_options(variant))

    def _from_source(self, path: str) -> str:
        return path.removeprefix(self.settings.source + "/")


def _sphinx_takes(conf: SphinxConf) -> Callable[[str], bool]:
    included, excluded = Patterns(conf.include_patterns), Patterns(conf.exclude_patterns)
    return lambda path: included.match(path) and not excluded.cover(path)


def _links_to_pages(text: str) -> bool:
    return "toctree" in text or "include::" in text
