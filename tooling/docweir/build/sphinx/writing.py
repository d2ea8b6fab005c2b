"""Sphinx's writing phase for HTML sites, on all cores.

Sphinx's own parallel mode resolves and indexes every page in one process, which on two cores
leaves one for the rest. Here each process takes a page all the way.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.build_phase import BuildPhase

from docweir.build.outcome import BuildWarning
from docweir.build.sphinx.application import Application
from docweir.build.sphinx.pool import Step, map_pages
from docweir.patches import loop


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
        self._stem: Callable[[str], str] | None = None

    def write(self, pages: Iterable[str], jobs: int, on_step: Step) -> list[BuildWarning]:
        """Write these pages and the site's indexes. Return the warnings that are no page's."""
        app, builder, names = self._app, self._builder, sorted(pages)
        self._prepare()
        general = app.log.take()
        for results, _ in map_pages(names, self._write_page, jobs, on_step):
            self.written.update(results)
        builder.images = {k: v for name in names for k, v in self.written[name].images.items()}
        if builder.indexer:
            entries = {name: page.search for name, page in self.written.items()}
            loop.assemble_search_index(builder.indexer, entries)
        builder.finish()
        builder.finish_tasks.join()
        self._remove_unused_files()
        app.events.emit("build-finished", None)
        return general + app.log.take()

    def _prepare(self) -> None:
        env, builder = self._app.env, self._builder
        self._app.events.emit("write-started", builder)
        env.toctree_includes = dict(sorted(env.toctree_includes.items()))
        loop.never_load_search_index(builder)
        if self.written:
            loop.reset_assets(builder)
        builder.prepare_writing(env.found_docs)
        if builder.indexer:
            self._stem = loop.keep_stems(builder.indexer, self._stem)
        if self.written:
            builder.copy_download_files()
        else:
            builder.copy_assets()

    def _write_page(self, name: str) -> WrittenPage:
        builder, indexer = self._builder, self._builder.indexer
        builder.images = {}
        if indexer:
            loop.empty_search_index(indexer)
        with self._app.working_on(f"the page '{name}'"):
            builder.phase = BuildPhase.RESOLVING
            doctree = builder.env.get_and_resolve_doctree(name, builder, tags=builder.tags)
            builder.phase = BuildPhase.WRITING
            builder.write_doc_serialized(name, doctree)
            builder.write_doc(name, doctree)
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
