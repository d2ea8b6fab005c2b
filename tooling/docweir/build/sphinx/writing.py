"""Sphinx's writing phase for HTML sites, on all cores.

Sphinx's own parallel mode resolves and indexes every page in one process, which on two cores
leaves one for the rest. Here each process takes a page all the way. With an extension or a
theme that docweir does not know, the builder keeps its state from page to page, as under Sphinx.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sphinx.builders.html import StandaloneHTMLBuilder

from docweir.build.outcome import BuildWarning
from docweir.build.sphinx.application import Application
from docweir.parallel import Progress, map_forked
from docweir.patches import loop
from docweir.patches.hot_paths import collect_garbage


class WrittenPage(NamedTuple):
    warnings: list[BuildWarning]
    images: dict[str, str]  # Their names in the site, by their paths.
    search: loop.SearchEntry


class PageWriter:
    def __init__(self, app: Application) -> None:
        assert isinstance(app.builder, StandaloneHTMLBuilder)
        self._app = app
        self._builder = app.builder
        self.written: dict[str, WrittenPage] = {}
        self._copied: set[Path] = set()

    def write(self, pages: Iterable[str], jobs: int, progress: Progress) -> list[BuildWarning]:
        """Write these pages, as `Builder.write` does. Return the warnings that are no page's."""
        app, builder, names = self._app, self._builder, sorted(pages)
        app.events.emit("write-started", builder)
        app.env.toctree_includes = dict(sorted(app.env.toctree_includes.items()))
        loop.prepare_writing(builder)
        if self.written:
            builder.copy_download_files()
        else:
            builder.copy_assets()
        general = app.log.take()
        if app.is_predictable:
            self._write_apart(names, jobs, progress)
        else:
            self._write_all(names, progress)
        self._remove_unused_files()
        return general

    def _write_all(self, names: list[str], progress: Progress) -> None:
        """Write every page of the site, in order."""
        if self.written:
            self._builder.images = {}
            if self._builder.indexer:
                loop.set_search_index(self._builder.indexer, {})
        for done, name in enumerate(names, 1):
            self.written[name] = WrittenPage(self._write_page(name), {}, {})
            progress(done, len(names))

    def _write_apart(self, names: list[str], jobs: int, progress: Progress) -> None:
        """Write some pages in forks, and join what they add to the site with the rest."""
        builder, indexer = self._builder, self._builder.indexer

        def write(name: str) -> WrittenPage:
            builder.images = {}
            if indexer:
                loop.set_search_index(indexer, {})
            warnings = self._write_page(name)
            search = loop.search_entry(indexer, name) if indexer else {}
            return WrittenPage(warnings, builder.images, search)

        self.written.update(zip(names, map_forked(write, names, progress, jobs), strict=True))
        builder.images = {k: v for name in names for k, v in self.written[name].images.items()}
        if indexer:
            entries = {name: page.search for name, page in self.written.items()}
            loop.set_search_index(indexer, entries)

    def _write_page(self, name: str) -> list[BuildWarning]:
        with self._app.working_on(f"the page '{name}'"):
            self._builder.write_documents({name})
        collect_garbage()
        return self._app.log.take()

    def _remove_unused_files(self) -> None:
        env, folder = self._app.env, Path(self._app.outdir)
        images = {name for page in self.written.values() for name in page.images.values()}
        images.update(self._builder.images.values())
        used = {folder / "_images" / name for name in images}
        used |= {folder / "_downloads" / name for _, name in env.dlfiles.values()}
        for path in self._copied - used:
            path.unlink(missing_ok=True)
        self._copied = used
