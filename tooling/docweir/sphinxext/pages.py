"""Sphinx's documents are the variant's pages, and no others."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import sphinx.project
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from docweir.errors import DocweirError
from docweir.formats import FORMATS
from docweir.patches.internals import StrPath
from docweir.project import Page, without_hidden
from docweir.project.discovery import discover
from docweir.settings import Patterns
from docweir.sphinxext import extensions
from docweir.sphinxext.chapters import Chapters
from docweir.sphinxext.context import current

# Sphinx reads a file for every document. For a generated index it reads this one.
BLANK_INDEX = Path(__file__).with_name("blank.docweir-index")
_OWN_FORMATS = ("asciidoc", "restructuredtext", "docweir-index")
_NEVER_GENERATED_IN = [
    prefix + name
    for name in (".*", "_build", "node_modules", "site-packages")
    for prefix in ("", "**/")
]


class VariantPages(sphinx.project.Project):
    """Takes the place of Sphinx's search of the source folder."""

    def __init__(self, env: BuildEnvironment) -> None:
        super().__init__(env.srcdir, env.config.source_suffix)
        self._env = env
        self.has_generated_root = False
        self.stand_ins: dict[str, Path] = {}  # Files that are no documents, by a name for each.

    def discover(
        self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)
    ) -> set[str]:
        project, variant = current(self._env)
        source, root = project.settings.source, self._env.config.root_doc
        excluded = Patterns((*exclude_paths, *project.settings.exclude, *variant.exclude))
        included = Patterns(include_paths)
        paths = {
            page.name: path
            for page in _pages(self._env)
            if (path := Path(page.path).relative_to(source))
            and included.match(path.as_posix())
            and not excluded.cover(path.as_posix())
        }
        self.has_generated_root = root not in paths
        paths.setdefault(root, Path(root + ".rst"))
        # Sphinx sets up its domains only after the first search.
        is_started = Chapters.name in self._env.domaindata
        self.docnames = {*paths, *(Chapters.of(self._env).within(paths) if is_started else ())}
        self._docname_to_path = paths
        self._path_to_docname = {path: name for name, path in paths.items()}
        return self.docnames

    def path2doc(self, filename: str | os.PathLike[str]) -> str | None:
        name = super().path2doc(filename)
        return name and current(self._env)[0].layout.moved.get(name, name)

    def doc2path(self, docname: str, absolute: bool) -> StrPath:
        if absolute and self.has_generated_root and docname == self._env.config.root_doc:
            return StrPath(BLANK_INDEX)
        if path := self.stand_ins.get(docname):
            return StrPath(self.srcdir / path if absolute else path)
        if docname not in self._docname_to_path and Chapters.name in self._env.domaindata:
            docname = Chapters.of(self._env).book_of(docname) or docname
        return super().doc2path(docname, absolute)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _on_builder_inited, priority=0)


def use_variant_pages(app: Sphinx) -> None:
    app.project = app.env.project = VariantPages(app.env)
    app.env.find_files(app.config, app.builder)


def _on_builder_inited(app: Sphinx) -> None:
    if not isinstance(app.project, VariantPages):
        try:
            use_variant_pages(app)
        except DocweirError as error:
            raise ConfigError(str(error)) from None


def _pages(env: BuildEnvironment) -> list[Page]:
    """The variant's pages, and those of other extensions that its toctrees do not hide."""
    project, variant = current(env)
    own = project.pages(variant)
    known = {page.name for page in project.all_pages}
    others = [page for page in map(project.as_page, _other_files(env)) if page.name not in known]
    if not others:
        return own
    readings = {
        page.name: project.read(page, variant)
        for page in project.candidate_pages(variant)
        if FORMATS[page.format].has_tags and "toctree" in project.sources.read(page.path).text
    }
    candidates = [*project.candidate_pages(variant), *others]
    shown = set(without_hidden(candidates, readings, env.config.root_doc))
    return [*own, *(page for page in others if page in shown)]


def _other_files(env: BuildEnvironment) -> Iterator[str]:
    """The documents that other extensions parse, such as notebooks, or that they generate."""
    project, _ = current(env)
    kinds = env.config.source_suffix
    if not extensions.are_predictable(env.config):
        # Sphinx's own search, because git usually ignores generated pages.
        suffixes = [s for s, kind in kinds.items() if kind not in ("asciidoc", "docweir-index")]
        search = sphinx.project.Project(env.srcdir, suffixes)
        for name in sorted(search.discover(_NEVER_GENERATED_IN)):
            path = search.doc2path(name, absolute=True)
            if path.resolve().is_relative_to(project.settings.root):
                yield path.relative_to(project.settings.root).as_posix()
    elif suffixes := [suffix for suffix, kind in kinds.items() if kind not in _OWN_FORMATS]:
        yield from discover(project.settings, project.sources, tuple(suffixes))
