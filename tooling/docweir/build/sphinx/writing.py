"""Sphinx's writing phase for HTML sites, on all cores.

Sphinx's own parallel mode resolves and indexes every page in one process, which on two cores
leaves one for the rest. Here each process takes a page all the way.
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
        results = map_forked(self._write_page, names, progress, jobs)
        self.written.update(zip(names, results, strict=True))
        builder.images = {k: v for name in names for k, v in self.written[name].images.items()}
        if builder.indexer:
            entries = {name: page.search for name, page in self.written.items()}
            loop.set_search_index(builder.indexer, entries)
        self._remove_unused_files()
        return general

    def _write_page(self, name: str) -> WrittenPage:
        builder, indexer = self._builder, self._builder.indexer
        builder.images = {}
        if indexer:
            loop.set_search_index(indexer, {})
        with self._app.working_on(f"the page '{name}'"):
            builder.write_documents({name})
        collect_garbage()
        search = loop.search_entry(indexer, name) if indexer else {}
        return WrittenPage(self._app.log.take(), builder.images, search)

    def _remove_unused_files(self) -> None:
        env, folder = self._app.env, Path(self._app.outdir)
        images = {name for page in self.written.values() for name in page.images.values()}
        used = {folder / "_images" / name for name in images}
        used |= {folder / "_downloads" / name for _, name in env.dlfiles.values()}
        for path in self._copied - used:
            path.unlink(missing_ok=True)
        self._copied = used
