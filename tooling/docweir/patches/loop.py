"""What it takes to write pages in several processes, and again in one that stays alive."""

import functools
from collections.abc import Mapping
from typing import Any

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.search import IndexBuilder

_TERM_TABLES = ("_mapping", "_title_mapping")
_PAGE_TABLES = ("_titles", "_filenames", "_all_titles", "_index_entries")

SearchEntry = dict[str, Any]  # A page's part of each table of the search index.


def prepare_writing(builder: StandaloneHTMLBuilder) -> None:
    """Prepare a builder for writing, even if it has written before."""
    # Sphinx would parse the index that it last wrote, and every entry is still at hand.
    vars(builder)["load_indexer"] = lambda docnames: None
    if hasattr(builder, "_orig_css_files"):  # Drop the assets of the page that it wrote last.
        builder._css_files[:] = builder._orig_css_files
        builder._js_files[:] = builder._orig_js_files
    earlier: IndexBuilder | None = getattr(builder, "indexer", None)
    builder.prepare_writing(builder.env.found_docs)
    if builder.indexer:  # Sphinx keeps its stems for only one page.
        language = builder.indexer.lang
        vars(language)["stem"] = earlier.lang.stem if earlier else functools.cache(language.stem)


def search_entry(indexer: IndexBuilder, page: str) -> SearchEntry:
    """Return the entry in an index of only this page. Sphinx cannot merge those of processes."""
    if page not in indexer._titles:
        return {}
    terms = {table: list(getattr(indexer, table)) for table in _TERM_TABLES}
    return terms | {table: getattr(indexer, table)[page] for table in _PAGE_TABLES}


def set_search_index(indexer: IndexBuilder, entries: Mapping[str, SearchEntry]) -> None:
    """Make the index hold these pages' entries, and no others."""
    for table in (*_TERM_TABLES, *_PAGE_TABLES, "_objtypes", "_objnames"):
        setattr(indexer, table, {})
    for page, entry in sorted(entries.items()):
        for table, part in entry.items():
            whole = getattr(indexer, table)
            if table in _PAGE_TABLES:
                whole[page] = part
                continue
            for term in part:
                whole.setdefault(term, set()).add(page)
