"""Each component's navigation, from the lists in its `nav` files."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from docweir.formats import asciidoc
from docweir.formats.asciidoc import tree
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.nesting import plain_text
from docweir.layout import Unresolved
from docweir.layout.antora import AntoraLayout, Component
from docweir.settings import Address
from docweir.sphinxext.adoc.conversion import published_address
from docweir.sphinxext.adoc.links import AsciiDocDomain
from docweir.sphinxext.context import current


class MenuItem(NamedTuple):
    """An item of the navigation. It leads to a `page`, to a `url`, or with neither, nowhere."""

    text: str
    page: str | None = None
    fragment: str = ""
    url: str | None = None  # If it is relative, from the top of the site.
    children: tuple["MenuItem", ...] = ()

    def pages(self) -> Iterator[str]:
        yield from filter(None, [self.page])
        for child in self.children:
            yield from child.pages()


class Menu(NamedTuple):
    """One version of a component, in this variant."""

    name: str
    version: str
    title: str
    address: str
    start: str
    entries: tuple[MenuItem, ...]
    pages: tuple[str, ...]  # In the order of the entries, and then those that no entry names.
    files: dict[str, str]  # By address: the attachments that entries lead to.


def menus(env: BuildEnvironment) -> list[Menu]:
    """Return a menu for each component version that has pages, once all pages are read."""
    return list(AsciiDocDomain.of(env).data.get("menus", ()))


def start_pages(env: BuildEnvironment) -> nodes.bullet_list:
    """List each component, and each page outside them, for a site that has no index."""
    links = {menu.start: menu.title for menu in menus(env)}
    others = env.found_docs.difference([env.config.root_doc], *(m.pages for m in menus(env)))
    links |= {page: env.titles[page].astext() for page in sorted(others)}
    listed = nodes.bullet_list()
    for page, title in links.items():
        link = addnodes.pending_xref("", nodes.inline("", title), refdoc=env.config.root_doc)
        link.attributes.update(refdomain="std", reftype="doc", reftarget=f"/{page}")
        link["refexplicit"] = True
        listed += nodes.list_item("", nodes.paragraph("", "", link))
    return listed


def setup(app: Sphinx) -> None:
    app.connect("env-updated", _read_menus, priority=90)


def _read_menus(app: Sphinx, env: BuildEnvironment) -> list[str]:
    project, variant = current(env)
    layout = project.layout
    assert isinstance(layout, AntoraLayout)
    pages: dict[Component, list[str]] = {component: [] for component in layout.in_order()}
    for page in project.pages(variant):
        if page.name in env.found_docs and (resource := layout.resource(page.path)):
            pages[layout.component_of(resource)].append(page.name)
    with project.sources.recording() as facts:
        found = [_MenuBuilder(env, layout, c).menu(names) for c, names in pages.items() if names]
    project.sources.require_readable(facts.texts)
    for path in facts.texts:
        env.note_dependency(project.sources.root / path, docname=env.config.root_doc)
    if found == menus(env):
        return []
    AsciiDocDomain.of(env).data["menus"] = found
    return sorted(env.found_docs)


class _MenuBuilder:
    def __init__(self, env: BuildEnvironment, layout: AntoraLayout, component: Component) -> None:
        self._env = env
        self._layout = layout
        self._component = component
        self._domain = AsciiDocDomain.of(env)
        self._files: dict[str, str] = {}

    def menu(self, names: list[str]) -> Menu:
        layout, component = self._layout, self._component
        entries = tuple(self._entries()) or tuple(MenuItem(self._title(n), n) for n in names)
        listed = [name for entry in entries for name in entry.pages()]
        pages = tuple(dict.fromkeys([*filter(set(names).__contains__, listed), *names]))
        wanted = layout.start_page(component)
        start = self._domain.targets().page(wanted) if isinstance(wanted, str) else None
        title = component.title
        if component.display_version != "default":
            title += f" {component.display_version}"
        start = start if start in pages else pages[0]
        name, version, address = component.name, component.version, component.address
        return Menu(name, version, title, address, start, entries, pages, self._files)

    def _entries(self) -> Iterator[MenuItem]:
        project, variant = current(self._env)
        for nav in project.navigation_of(variant):
            if self._layout.nav_files[nav.path] is self._component:
                document = asciidoc.parse(nav.path, project.asciidoc_options(variant))
                for block in _bullet_lists(document.blocks):
                    yield from self._entry(document, block.title, block.items)

    def _entry(
        self, document: tree.Document, text: Inline | None, items: Iterable[tree.ListItem]
    ) -> list[MenuItem]:
        """Make an item's entry, or return its children if the variant lacks its page."""
        children = [
            entry
            for item in items
            for entry in self._entry(document, item.text, _items_below(item))
        ]
        if text is None:
            return children
        link = _first_link(text.nodes())
        if link is None:
            was_emptied = not children and any(True for _ in items)
            return [] if was_emptied else [MenuItem(text.plain, children=tuple(children))]
        entry = self._linked(document, link)
        return [entry._replace(children=tuple(children))] if entry else children

    def _linked(self, document: tree.Document, link: e.Node) -> MenuItem | None:
        element, text = link.element, plain_text(link.children)
        if isinstance(element, e.Link):
            if not element.is_xref:
                return MenuItem(text, url=element.url)
            file = self._layout.xref_file(element.url.partition("#")[0], document.path)
            if isinstance(file, Unresolved):
                return MenuItem(text, url=file.url)
            address = published_address(document, self._layout.sources, file)
            if address is None:
                return None
            self._files[address] = file
            return MenuItem(text, url=address)
        assert isinstance(element, e.Xref)
        name = document.page_of(element)
        if isinstance(name, Unresolved):
            return MenuItem(text, url=name.url and str(Address(name.url, element.target)))
        page = name and self._domain.targets().page(name)
        if page not in self._env.found_docs or not page:
            return None
        if not element.has_text:
            anchor = self._domain.targets().xref(element.target, page, page)
            text = (anchor and anchor[1].title) or self._title(page)
        return MenuItem(text, page, element.target)

    def _title(self, page: str) -> str:
        return self._domain.header(page).navtitle or self._env.titles[page].astext()


def _bullet_lists(blocks: Iterable[tree.Block]) -> list[tree.ListBlock]:
    return [b for b in blocks if isinstance(b, tree.ListBlock) and b.context == "ulist"]


def _items_below(item: tree.ListItem) -> list[tree.ListItem]:
    """Return the items nested in one, also in an open block, as an include brings them."""
    blocks = (b.blocks[0] if b.context == "open" and b.blocks else b for b in item.blocks)
    return [below for block in _bullet_lists(blocks) for below in block.items]


def _first_link(parts: Iterable[e.Node | str]) -> e.Node | None:
    for node in parts:
        if isinstance(node, str):
            continue
        if isinstance(node.element, e.Link | e.Xref):
            return node
        if found := _first_link(node.children):
            return found
    return None
