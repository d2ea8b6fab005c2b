"""A component's navigation as a page's sidebar, in the HTML that themes get of a toctree."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders import Builder

from docweir.sphinxext.antora.navigation import Menu, MenuItem, menus


class Toctree:
    """A replacement for the function `toctree` in a page's template."""

    def __init__(self, builder: Builder, page: str, own: Menu, others: Sequence[Menu]) -> None:
        self._builder = builder
        self._page = page
        self._own = own
        self._others = others
        # Pages with one key differ only in their links to pages.
        self.key = own.name, own.version, self._to_top() if own.files else ""

    def __call__(self, **options: Any) -> str:
        return self.render(lambda to: self._builder.get_relative_uri(self._page, to), self._page)

    def render(self, uri: Callable[[str], str], current: str | None) -> str:
        """Write the sidebar's HTML. `uri` gives the address of a page, by its name."""
        sections = [(self._own.title, self._own.entries)]
        if self._others:
            sections.append(("See also", tuple(MenuItem(m.title, m.start) for m in self._others)))
        return "".join(
            f'<p class="caption" role="heading"><span class="caption-text">{escape(title)}</span>'
            f"</p>\n{self._list(entries, 1, uri, current)}"
            for title, entries in sections
        )

    def _list(
        self,
        entries: Sequence[MenuItem],
        level: int,
        uri: Callable[[str], str],
        current: str | None,
    ) -> str:
        items = []
        for entry in entries:
            below = self._list(entry.children, level + 1, uri, current) if entry.children else ""
            is_current = entry.page is not None and entry.page == current and not entry.fragment
            mark = " current" if is_current or below.startswith('<ul class="current"') else ""
            link = self._link(entry, uri, is_current)
            items.append(f'<li class="toctree-l{level}{mark}">{link}{below}</li>\n')
        has_current = any(item.partition(">")[0].endswith(' current"') for item in items)
        return ('<ul class="current">' if has_current else "<ul>") + f"\n{''.join(items)}</ul>\n"

    def _link(self, entry: MenuItem, uri: Callable[[str], str], is_current: bool) -> str:
        text = escape(entry.text)
        if entry.page:
            address = escape(uri(entry.page) + (entry.fragment and f"#{entry.fragment}")) or "#"
            classes = f"{'current ' * is_current}reference internal"
            return f'<a class="{classes}" href="{address}">{text}</a>'
        if entry.url is None:
            return f'<a class="reference no-page">{text}</a>'
        address = entry.url
        if address in self._own.files:
            address = self._to_top() + address
        return f'<a class="reference external" href="{escape(address)}">{text}</a>'

    def _to_top(self) -> str:
        return "../" * self._builder.get_target_uri(self._page).count("/")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _replace_toctree, priority=400)


def _replace_toctree(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    if app.builder.name not in ("html", "dirhtml"):
        return
    known = menus(app.env)
    own = next((menu for menu in known if page in menu.pages), None)
    if own is None and known and len(app.env.found_docs) <= 1 + sum(len(m.pages) for m in known):
        # The index and the search page of a site that has nothing but components.
        own = known[0] if page not in app.env.found_docs or page == app.config.root_doc else None
        if own and page == app.config.root_doc and len({menu.name for menu in known}) == 1:
            start = escape(app.builder.get_relative_uri(page, own.start))
            refresh = f'<meta http-equiv="refresh" content="0; url={start}">\n'
            context["metatags"] = context.get("metatags", "") + refresh
    if own:
        others = [menu for menu in known if menu is not own]
        context["toctree"] = Toctree(app.builder, page, own, others)
