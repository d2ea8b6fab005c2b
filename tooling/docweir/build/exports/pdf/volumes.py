"""Which pages go into which PDF."""

from collections import defaultdict
from dataclasses import dataclass

from sphinx.environment import BuildEnvironment

from docweir.project.pages import reachable
from docweir.sphinxext.antora.navigation import Menu, menus
from docweir.sphinxext.context import current
from docweir.sphinxext.navigation import is_generated_root

# In characters of source. That makes some 1,500 pages, for which Typst takes about 3 GB.
_LONGEST = 3_000_000


@dataclass(frozen=True)
class Volume:
    name: str  # The file, without its suffix.
    front: str | None  # The page that gives it its title, and whose toctrees give it its order.
    pages: tuple[str, ...]
    menu: Menu | None = None  # An Antora component has this in the place of a front page.


def plan(env: BuildEnvironment) -> list[Volume]:
    """Plan a PDF for each book and each version of a component, and one for the other pages."""
    project, variant = current(env)
    root = env.config.root_doc
    volumes = [volume for menu in menus(env) for volume in _of_component(env, menu)]
    rest = env.found_docs.difference(*(volume.pages for volume in volumes))
    paths = set(project.books)
    books = {page.name for page in project.pages(variant) if page.path in paths} & rest
    volumes += [Volume(book, book, (book,)) for book in sorted(books)]
    rest -= books
    listed = reachable([root], lambda page: env.toctree_includes.get(page, ()))
    rest -= set().union(*env.included.values()) - listed  # Their text is in other pages.
    if rest == {root} and is_generated_root(env):
        return volumes
    if rest:
        name = root
        while any(name == volume.name for volume in volumes):
            name += "-pages"
        volumes.append(Volume(name, root if root in rest else None, _in_order(env, rest)))
    return volumes


def _of_component(env: BuildEnvironment, menu: Menu) -> list[Volume]:
    """Plan the PDF of a component, or one for each module if it is very long."""
    name = menu.address or menu.name
    project = current(env)[0]
    paths = {page.name: page.path for page in project.all_pages}
    if sum(len(project.sources.read(paths[page]).text) for page in menu.pages) <= _LONGEST:
        return [Volume(name, None, menu.pages, menu)]
    modules: dict[str | None, list[str]] = defaultdict(list)
    for page in menu.pages:
        modules[project.layout.module_of(paths[page])].append(page)
    return [
        Volume(name, None, tuple(pages), menu)
        if module is None
        else Volume(
            f"{name}/{module}", None, tuple(pages), menu._replace(title=f"{menu.title}: {module}")
        )
        for module, pages in modules.items()
    ]


def _in_order(env: BuildEnvironment, pages: set[str]) -> tuple[str, ...]:
    """Sort pages, first those that no toctree lists: each brings along those that it lists."""
    listed = {child for page in pages for child in env.toctree_includes.get(page, ())}
    return tuple(sorted(pages, key=lambda page: (page in listed, page.count("/"), page)))
