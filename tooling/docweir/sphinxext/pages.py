"""The variant's pages as Sphinx's documents, and no others."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import sphinx.project
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.util import logging

from docweir.errors import DocweirError
from docweir.patches.internals import StrPath
from docweir.project import Page
from docweir.project.discovery import discover
from docweir.settings import Patterns
from docweir.sphinxext import generated
from docweir.sphinxext.chapters import Chapters
from docweir.sphinxext.context import current

# Sphinx reads a file for every document. For a generated index it reads this one.
BLANK_INDEX = Path(__file__).with_name("blank.docweir-index")
_NEVER_GENERATED_IN = [
    prefix + name
    for name in (".*", "_build", "node_modules", "site-packages")
    for prefix in ("", "**/")
]


class VariantPages(sphinx.project.Project):
    """A replacement for Sphinx's search of the source folder."""

    def __init__(self, env: BuildEnvironment) -> None:
        super().__init__(env.srcdir, env.config.source_suffix)
        self._env = env
        self.has_generated_root = False
        self.other_files: dict[str, Path] = {}  # Files that are no documents, by a name for each.

    def discover(
        self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)
    ) -> set[str]:
        project, _ = current(self._env)
        source, root = project.settings.source, self._env.config.root_doc
        excluded = Patterns((*exclude_paths, *project.settings.exclude))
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
        if path := self.other_files.get(docname):
            return StrPath(self.srcdir / path if absolute else path)
        if docname not in self._docname_to_path and Chapters.name in self._env.domaindata:
            docname = Chapters.of(self._env).book_of(docname) or docname
        return super().doc2path(docname, absolute)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _on_builder_inited, priority=0)


def _on_builder_inited(app: Sphinx) -> None:
    if not isinstance(app.project, VariantPages):
        app.project = app.env.project = VariantPages(app.env)
        try:
            app.env.find_files(app.config, app.builder)
        except DocweirError as error:
            raise ConfigError(str(error)) from None


def _pages(env: BuildEnvironment) -> list[Page]:
    """Return the variant's pages, with those that lint does not read and that have a reason."""
    project, variant = current(env)
    known, admission = {page.name for page in project.all_pages}, project.admission(variant)
    paths = (path for path in _other_files(env) if not admission.excludes(path))
    others = [page for page in map(project.as_page, paths) if page.name not in known]
    if not others:
        return project.pages(variant)
    navigation = project.navigation_of(variant)
    pages = [*project.candidate_pages(variant), *navigation, *others]

    def summarized(page: Page, *, in_any_branch: bool = False) -> Iterable[str]:
        if "autosummary_generate" not in env.config or page.format not in ("rst", "markdown"):
            return ()
        text = project.sources.read(page.path).text
        if "autosummary" in text and not in_any_branch:
            text = project.show(page.path, variant)
        return generated.summary_pages(env, page, text)

    # autosummary writes a page for an entry in hidden text too.
    stubs = {name for page in pages for name in summarized(page, in_any_branch=True)}
    ignored = [
        name
        for name, path, _ in others
        if project.ignored.by_any_name(path)
        and (name in stubs or not generated.was_written(env, path))
    ]
    published = project.selection(variant, pages).published(ignored, summarized)
    return [page for page in published if page not in navigation]


def _other_files(env: BuildEnvironment) -> Iterator[str]:
    """Yield the files that Sphinx could parse. Notebooks and ignored files are among them."""
    project, _ = current(env)
    settings, kinds = project.settings, env.config.source_suffix
    if not project.conf_path:
        return
    suffixes = [s for s, kind in kinds.items() if kind not in ("asciidoc", "docweir-index")]
    search = sphinx.project.Project(env.srcdir, suffixes)
    excluded = [*env.config.exclude_patterns, *settings.exclude, *_NEVER_GENERATED_IN]
    found = set(project.discovery.found)
    unread = tuple(suffix for suffix in suffixes if kinds[suffix] != "restructuredtext")
    parsed = set(discover(settings, project.sources, unread) if unread else ())
    with logging.suppress_logging():  # It would warn of a draft that has the name of a page.
        names = search.discover(excluded, env.config.include_patterns)
    for name in sorted(names):
        file = search.doc2path(name, absolute=True)
        path = file.relative_to(settings.root).as_posix()
        if path in found or not file.resolve().is_relative_to(settings.root):
            continue
        # Discovery has its reasons to pass by any other, such as a virtual environment.
        if path in parsed or project.ignored.file(path) or generated.was_written(env, path):
            yield path
