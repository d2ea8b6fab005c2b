"""What it takes to write pages in several processes, and again in one that stays alive."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.search import IndexBuilder

_TERM_TABLES = ("_mapping", "_title_mapping")
_PAGE_TABLES = ("_titles", "_filenames", "_all_titles", "_index_entries")

SearchEntry = dict[str, Any]  # A page's part of each table of the search index.


def never_load_search_index(builder: StandaloneHTMLBuilder) -> None:
    """Keep Sphinx from parsing the index that it last wrote: every entry is still at hand."""
    vars(builder)["load_indexer"] = lambda docnames: None


def reset_assets(builder: StandaloneHTMLBuilder) -> None:
    """Remove the assets that Sphinx has added to these lists for single pages."""
    builder._css_files[:] = builder._orig_css_files
    builder._js_files[:] = builder._orig_js_files


def keep_stems(indexer: IndexBuilder, earlier: Callable[[str], str] | None) -> Callable[[str], str]:
    """Cache stems, which Sphinx keeps for one page. Pass the result back in, and they last."""
    stem = earlier or functools.cache(indexer.lang.stem)
    vars(indexer.lang)["stem"] = stem
    return stem


def empty_search_index(indexer: IndexBuilder) -> None:
    for table in (*_TERM_TABLES, *_PAGE_TABLES, "_objtypes", "_objnames"):
        setattr(indexer, table, {})


def search_entry(indexer: IndexBuilder, page: str) -> SearchEntry:
    """Return the entry in an index of only this page. Sphinx cannot merge those of processes."""
    if page not in indexer._titles:
        return {}
    terms = {table: list(getattr(indexer, table)) for table in _TERM_TABLES}
    return terms | {table: getattr(indexer, table)[page] for table in _PAGE_TABLES}


def assemble_search_index(indexer: IndexBuilder, entries: Mapping[str, SearchEntry]) -> None:
    empty_search_index(indexer)
    for page, entry in sorted(entries.items()):
        for table, part in entry.items():
            whole = getattr(indexer, table)
            if table in _PAGE_TABLES:
                whole[page] = part
                continue
            for term in part:
                whole.setdefault(term, set()).add(page)
