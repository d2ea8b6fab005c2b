"""A shorter sidebar for many chapters, which lists only those of the book in view.

Furo puts the whole tree in every page, so a site's size would grow with the square of its pages.
"""

import re
from html import escape
from typing import Any

from sphinx.application import Sphinx

from docweir.sphinxext.chapters import Chapters

_MOST_CHAPTERS = 150
_LIST_TAG = re.compile(r"<(/?)ul\b[^>]*>")
_PARENT = re.compile(r' has-children("><a [^>]*(href="[^"]*"))')


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _fold_other_books, priority=600)  # After Furo.


def _fold_other_books(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    domain, tree = Chapters.of(app.env), context.get("furo_navigation_tree")
    if not tree or sum(len(book.parents) for book in domain.books.values()) <= _MOST_CHAPTERS:
        return
    others = domain.books.keys() - {page, domain.book_of(page), app.config.root_doc}
    folded = {f'href="{escape(app.builder.get_relative_uri(page, book))}"' for book in others}
    context["furo_navigation_tree"] = _without_children(tree, folded)


def _without_children(tree: str, links: set[str]) -> str:
    """Drop all after `</a>` in these links' `<li class="has-children"><a/><input><label><ul/>`."""
    parts: list[str] = []
    position = searched = 0
    while found := _PARENT.search(tree, searched):
        searched = found.end()
        if found[2] in links:
            link_end = tree.index("</a>", searched) + len("</a>")
            parts += tree[position : found.start()], tree[found.start(1) : link_end]
            position = searched = _end_of_list(tree, link_end)
    return "".join([*parts, tree[position:]])


def _end_of_list(tree: str, start: int) -> int:
    depth = 0
    for tag in _LIST_TAG.finditer(tree, start):
        depth += -1 if tag[1] else 1
        if depth == 0:
            return tag.end()
    return start
