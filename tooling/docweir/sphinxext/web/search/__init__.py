"""Search by section, with Pagefind. Sphinx's own index stays, for a site opened from disk."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import ENUM
from sphinx.util.nodes import clean_astext

from docweir.sphinxext.chapters import Chapters
from docweir.sphinxext.web.search import indexing
from docweir.sphinxext.web.search.records import records

# The packages whose search page is Sphinx's own search in their frame.
_PLAIN_SEARCH_PAGES = ("sphinx", "furo", "sphinx_rtd_theme")
_SEARCH_EXTENSIONS = ("sphinx_docsearch", "sphinx_search.extension", "sphinx_pagefind")
# Pagefind's ordinary build cannot tell words apart in these.
_WITHOUT_SPACES = ("ja", "th", "zh")


def add_settings(app: Sphinx) -> None:
    app.add_config_value("docweir_search", "pagefind", "env", ENUM("pagefind", "sphinx"))
    app.add_config_value("docweir_index_later", False, "", bool)  # The preview does, when asked.


def setup(app: Sphinx) -> None:
    if _uses_pagefind(app):
        app.connect("html-page-context", _note_page)
        app.connect("build-finished", _index)
    else:
        indexing.remove_index(Path(app.outdir))


def _uses_pagefind(app: Sphinx) -> bool:
    builder = app.builder
    assert isinstance(builder, StandaloneHTMLBuilder)
    if app.config.docweir_search != "pagefind" or not indexing.program():
        return False
    if _language(app) in _WITHOUT_SPACES or any(e in app.extensions for e in _SEARCH_EXTENSIONS):
        return False
    own = [Path(app.confdir, folder) for folder in app.config.templates_path]
    if any((folder / "search.html").is_file() for folder in own):
        return False
    themes = map(Path, builder.theme.get_theme_dirs())
    theme = next((folder for folder in themes if (folder / "search.html").is_file()), None)
    return theme is not None and any(name in theme.parts[-3:] for name in _PLAIN_SEARCH_PAGES)


def _language(app: Sphinx) -> str:
    language: str = app.config.html_search_language or app.config.language
    return language.replace("_", "-").partition("-")[0].lower()


def _note_page(
    app: Sphinx, page: str, _: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if page == "search":
        # `add_js_file` would add it to every page that a preview writes later.
        script = context["pathto"]("_static/docweir-search.js", resource=True)
        context["metatags"] = f'{context.get("metatags", "")}<script defer src="{script}"></script>'
    elif doctree is not None:
        is_hidden = {"no-search", "nosearch"} & app.env.metadata[page].keys()
        uri = app.builder.get_target_uri(page)
        found = [] if is_hidden else records(doctree, uri, _titles_above(app, page), page)
        indexing.keep_records(Path(app.doctreedir), page, _language(app), found)


def _titles_above(app: Sphinx, page: str) -> list[str]:
    """Return the titles of a chapter's book, and of the chapters around it."""
    domain = Chapters.of(app.env)
    book = domain.book_of(page)
    titles: list[str] = []
    while book and page != book:
        page = domain.books[book].parents[page]
        titles.insert(0, clean_astext(app.env.titles[page]))
    return titles


def _index(app: Sphinx, error: Exception | None) -> None:
    if error is None and not app.config.docweir_index_later:
        indexing.write_index(Path(app.doctreedir), Path(app.outdir), app.env.found_docs)
