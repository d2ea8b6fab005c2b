"""Sphinx's writing phase for HTML sites, on all cores.

Sphinx's own parallel mode resolves and indexes every page in one process, which on two cores
leaves one for the rest. Here each process takes a page all the way.
"""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.search import IndexBuilder
from sphinx.util.build_phase import BuildPhase

from docweir.build.outcome import BuildWarning
from docweir.build.sphinx.application import Application
from docweir.build.sphinx.pool import map_pages

_TERM_TABLES = ("_mapping", "_title_mapping")
_PAGE_TABLES = ("_titles", "_filenames", "_all_titles", "_index_entries")


class WrittenPage(NamedTuple):
    warnings: list[BuildWarning]
    images: dict[str, str]  # Their names in the site, by their paths.
    search: dict[str, Any]  # The page's part of each table of the search index.


class PageWriter:
    def __init__(self, app: Application) -> None:
        assert isinstance(app.builder, StandaloneHTMLBuilder)
        self._app = app
        self._builder = app.builder
        self.written: dict[str, WrittenPage] = {}
        self._copied: set[Path] = set()
        self._stem: Callable[[str], str] | None = None

    def write(
        self, pages: Iterable[str], jobs: int, on_step: Callable[[int], None]
    ) -> list[BuildWarning]:
        """Write these pages and the site's indexes. Returns the warnings that are no page's."""
        app, builder, names = self._app, self._builder, sorted(pages)
        self._prepare()
        general = app.log.take()
        for results, _ in map_pages(names, self._write_page, jobs, on_step):
            self.written.update(results)
        builder.images = {k: v for name in names for k, v in self.written[name].images.items()}
        if builder.indexer:
            self._assemble_search_index(builder.indexer)
        builder.finish()
        builder.finish_tasks.join()
        self._remove_unused_files()
        app.events.emit("build-finished", None)
        return general + app.log.take()

    def _prepare(self) -> None:
        env, builder = self._app.env, self._builder
        self._app.events.emit("write-started", builder)
        env.toctree_includes = dict(sorted(env.toctree_includes.items()))
        vars(builder)["load_indexer"] = lambda docnames: None  # `written` has it all.
        if self.written:  # Sphinx adds each page's own assets to these lists, and leaves them.
            builder._css_files[:] = builder._orig_css_files
            builder._js_files[:] = builder._orig_js_files
        builder.prepare_writing(env.found_docs)
        if builder.indexer:
            # Sphinx remembers stems for one page; these last for every page and rebuild.
            self._stem = self._stem or functools.cache(builder.indexer.lang.stem)
            vars(builder.indexer.lang)["stem"] = self._stem
        if self.written:
            builder.copy_download_files()
        else:
            builder.copy_assets()

    def _write_page(self, name: str) -> WrittenPage:
        builder, indexer = self._builder, self._builder.indexer
        builder.images = {}
        if indexer:
            _empty(indexer)
        with self._app.working_on(f"the page '{name}'"):
            builder.phase = BuildPhase.RESOLVING
            doctree = builder.env.get_and_resolve_doctree(name, builder, tags=builder.tags)
            builder.phase = BuildPhase.WRITING
            builder.write_doc_serialized(name, doctree)
            builder.write_doc(name, doctree)
        search = _entry(indexer, name) if indexer else {}
        return WrittenPage(self._app.log.take(), builder.images, search)

    def _assemble_search_index(self, indexer: IndexBuilder) -> None:
        _empty(indexer)
        for name, page in sorted(self.written.items()):
            for table, part in page.search.items():
                whole = getattr(indexer, table)
                if table in _PAGE_TABLES:
                    whole[name] = part
                    continue
                for term in part:
                    whole.setdefault(term, set()).add(name)

    def _remove_unused_files(self) -> None:
        env, folder = self._app.env, Path(self._app.outdir)
        images = {name for page in self.written.values() for name in page.images.values()}
        used = {folder / "_images" / name for name in images}
        used |= {folder / "_downloads" / name for _, name in env.dlfiles.values()}
        for path in self._copied - used:
            path.unlink(missing_ok=True)
        self._copied = used


def _empty(indexer: IndexBuilder) -> None:
    for table in (*_TERM_TABLES, *_PAGE_TABLES, "_objtypes", "_objnames"):
        setattr(indexer, table, {})


def _entry(indexer: IndexBuilder, name: str) -> dict[str, Any]:
    if name not in indexer._titles:
        return {}
    terms = {table: list(getattr(indexer, table)) for table in _TERM_TABLES}
    return terms | {table: getattr(indexer, table)[name] for table in _PAGE_TABLES}
