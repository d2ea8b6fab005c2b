"""Furo's sidebar, made once for the site instead of once for each page.

Furo renders the whole tree of pages for every page, and then parses that HTML again: a cost that
grows with the square of the site. The pages' sidebars differ only in their relative links and in
which entries are marked as current, so one rendering serves as a template for all. That holds
only while no other code has a hand in the pages; otherwise Furo does as it always does.
"""

import html
import re
import sys
from functools import partial
from typing import Any, cast
from urllib.parse import quote, unquote

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment.adapters import toctree as sphinx_toctree

from docweir.patches import hooks

_PLACEHOLDER = "docweir-page-"
_PART = re.compile(
    rf'(</?ul[^>]*>|<li class="[^"]*"|</li>|<input [^>]*>|<a [^>]*"{_PLACEHOLDER}[^"]*")'
)
_LINK = re.compile(rf'(<a class=")(.*"){_PLACEHOLDER}([^#"]*)(.*)')


class _PlaceholderLinks:
    def get_relative_uri(self, from_: str, to: str) -> str:
        return _PLACEHOLDER + quote(to)


class _Template:
    def __init__(self, builder: StandaloneHTMLBuilder, toctree: str) -> None:
        from furo.navigation import get_navigation_tree  # type: ignore[import-untyped]

        self._builder = builder
        self._parts = _PART.split(get_navigation_tree(toctree))
        self._links: dict[int, tuple[str, str, str]] = {}
        # For each page, its entries: the parts that open them and all that encloses them.
        self._entries: dict[str, list[list[int]]] = {}
        self._by_folder: dict[str, list[str]] = {}
        enclosing: list[list[int]] = []
        for index in range(1, len(self._parts), 2):
            part = self._parts[index]
            if part.startswith(("<ul", "<li")):
                enclosing.append([index])
            elif part.startswith("</"):
                enclosing.pop()
            elif part.startswith("<input"):
                enclosing[-1].append(index)
            elif link := _LINK.fullmatch(part):
                page = unquote(link[3])
                self._links[index] = (link[1] + link[2], page, link[4])
                if link[4] == '"':
                    self._entries.setdefault(page, []).extend([*enclosing, [index]])

    def for_page(self, page: str) -> str:
        folder = self._builder.get_target_uri(page).rpartition("/")[0]
        if folder not in self._by_folder:
            self._by_folder[folder] = self._linked_from(page)
        parts = self._by_folder[folder].copy()
        for index, link in self._links.items():
            if link[1] == page:
                parts[index] = self._link(link, page)
        current = {index for entry in self._entries.get(page, ()) for index in entry}
        for index in current:
            parts[index] = _as_current(parts[index])
        if items := [index for index in current if parts[index].startswith("<li")]:
            parts[max(items)] = parts[max(items)].removesuffix('"') + ' current-page"'
        return "".join(parts)

    def _linked_from(self, page: str) -> list[str]:
        """Return the parts as any other page in this page's folder has them."""
        neighbour = page if self._builder.name == "dirhtml" else page + "~"
        parts = self._parts.copy()
        for index, link in self._links.items():
            parts[index] = self._link(link, neighbour)
        return parts

    def _link(self, link: tuple[str, str, str], page: str) -> str:
        start, target, end = link
        uri = self._builder.get_relative_uri(page, target)
        return start + (html.escape(uri) or ("#" if end == '"' else "")) + end


def _render(builder: StandaloneHTMLBuilder) -> str:
    tree = sphinx_toctree.global_toctree_for_doc(
        builder.env,
        "",
        cast(Builder, _PlaceholderLinks()),
        tags=builder.tags,
        maxdepth=-1,
        titles_only=True,
    )
    return builder.render_partial(tree)["fragment"]


def _as_current(part: str) -> str:
    if part == "<ul>":
        return '<ul class="current">'
    if part.startswith("<a "):
        return part.replace('class="', 'class="current ', 1)
    if part.startswith("<input"):
        return part.replace('" class="', '" checked="" class="', 1)
    if part.startswith("<li"):
        return re.sub(r"toctree-l\d+", r"\g<0> current", part, count=1)
    return part


class Sidebar:
    def __init__(self, app: Sphinx) -> None:
        self._templates: dict[object, _Template] = {}  # Empty if the shortcut is not taken.
        if app.config.html_theme == "furo" and app.builder.name in ("html", "dirhtml"):
            app.connect("write-started", self._render_template, priority=900)
            # Either side of Furo's own handler.
            app.connect("html-page-context", self._withhold_tree, priority=499)
            app.connect("html-page-context", self._supply_tree, priority=501)

    def _render_template(self, app: Sphinx, builder: StandaloneHTMLBuilder) -> None:
        self._templates = {}
        if "furo" not in app.extensions:  # The project has a theme of that name.
            return
        modules = sphinx_toctree, sys.modules["furo"], sys.modules["furo.navigation"]
        if not hooks.affect_writing(app, *modules):
            builder.secnumbers, builder.fignumbers = {}, {}
            self._templates = {None: _Template(builder, _render(builder))}

    def _withhold_tree(
        self, app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any
    ) -> None:
        if self._templates:
            context["docweir_toctree"] = context["toctree"]
            context["toctree"] = lambda **options: ""

    def _supply_tree(
        self, app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any
    ) -> None:
        if not self._templates:
            return
        toctree = context["toctree"] = context.pop("docweir_toctree")
        # An Antora component has a tree of its own.
        key = getattr(toctree, "key", None)
        if key not in self._templates:
            tree = toctree.render(partial(_PlaceholderLinks().get_relative_uri, ""), None)
            self._templates[key] = _Template(cast(StandaloneHTMLBuilder, app.builder), tree)
        context["furo_navigation_tree"] = self._templates[key].for_page(page)
