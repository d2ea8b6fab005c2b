"""An index page for a project that has none, and a place in the navigation for every book."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.environment.adapters.toctree import note_toctree
from sphinx.parsers import Parser

from docweir.patches import internals
from docweir.sphinxext.antora.navigation import menus, start_pages
from docweir.sphinxext.chapters import contents
from docweir.sphinxext.context import current
from docweir.sphinxext.pages import BLANK_INDEX

# The pages added to the root. In its metadata, so that Sphinx forgets them along with the root.
_ADDED = "docweir-added-pages"


class IndexParser(Parser):
    supported = ("docweir-index",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        title = document.settings.env.config.project
        document += nodes.section("", nodes.title(title, title), ids=["index"])


def setup(app: Sphinx) -> None:
    app.add_source_suffix(BLANK_INDEX.suffix, "docweir-index")
    app.add_source_parser(IndexParser)
    app.connect("env-updated", _list_unlisted_pages, priority=100)


def _list_unlisted_pages(app: Sphinx, env: BuildEnvironment) -> list[str]:
    root = env.config.root_doc
    added = env.metadata[root].get(_ADDED, [])
    unlisted = _unlisted(env, added)
    if unlisted == added:
        return []
    if added:
        internals.forget_page(env, root)
        app.builder.read_doc(root)
    if unlisted:
        _add_toctree(app, unlisted)
    # Every page shows the navigation.
    return sorted(env.found_docs)


def _unlisted(env: BuildEnvironment, added: list[str]) -> list[str]:
    """Return the pages that readers could not otherwise reach."""
    root = env.config.root_doc
    project, variant = current(env)
    books = {page.name for page in project.pages(variant) if page.format == "asciidoc"}
    # The writer of an rST index has chosen its pages, and Sphinx warns of those left out.
    candidates = env.found_docs if root in books or is_generated_root(env) else books
    reached = {root}.union(*env.included.values())
    for parent, children in env.toctree_includes.items():
        reached.update(children[: len(children) - len(added)] if parent == root else children)
    pages = [name for name in candidates - reached if "orphan" not in env.metadata[name]]
    in_menus = {name: n for n, name in enumerate(p for menu in menus(env) for p in menu.pages)}
    return sorted(pages, key=lambda name: (in_menus.get(name, -1), name.count("/"), name))


def is_generated_root(env: BuildEnvironment) -> bool:
    return env.doc2path(env.config.root_doc) == BLANK_INDEX


def _add_toctree(app: Sphinx, pages: list[str]) -> None:
    env, root = app.env, app.config.root_doc
    for name in pages:
        if is_generated_root(env) and not env.tocs[name].children:  # Sphinx lists no untitled page.
            link = nodes.reference("", name, internal=True, refuri=name, anchorname="")
            entry = nodes.list_item("", addnodes.compact_paragraph("", "", link))
            env.tocs[name] = nodes.bullet_list("", entry)
    wrapper = contents(root, pages, hidden=bool(menus(env)) or not is_generated_root(env))
    (toctree,) = wrapper.findall(addnodes.toctree)
    toctree["entries"] = [(None if env.tocs[name].children else name, name) for name in pages]
    doctree = internals.latest_doctree(env, root)
    internals.forget_doctree(env, root)
    sections = [child for child in doctree if isinstance(child, nodes.section)]
    parent = sections[-1] if sections else doctree
    if menus(env) and is_generated_root(env):
        parent.append(start_pages(env))
    parent.append(wrapper)
    app.builder.write_doctree(root, doctree)
    note_toctree(env, root, toctree)
    env.tocs[root] += toctree.copy()
    env.metadata[root][_ADDED] = pages
