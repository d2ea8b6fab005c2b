"""The chapters of split books, as Sphinx documents that have no file of their own.

Only reading a book tells its chapters. So its parser leaves their sections here, they are read as
documents right after it, and they are forgotten along with it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from docweir.errors import DocweirError
from docweir.patches import internals
from docweir.sphinxext.domain import PageDomain

# The formats that are sites. In the others, such as PDF and gettext, a book stays whole.
SITE_BUILDERS = ("html", "dirhtml")
# The start of a link that is written in HTML, and the ID on its own page that it leads to.
HTML_LINK_TO_ID = re.compile(r"""(<a\s(?:[^<>]*\s)?href=["'])#([^"']+)""")


@dataclass
class SplitBook:
    parents: dict[str, str]  # The page above each chapter, in reading order.
    landings: dict[str, str]  # The page that shows each ID.
    unread: dict[str, nodes.section]
    is_new: bool = True  # Its chapters have yet to be named among the pages to write.


class Chapters(PageDomain):
    name = "chapters"
    label = "Chapters"
    initial_data: ClassVar = {"books": {}}

    @property
    def books(self) -> dict[str, SplitBook]:
        books: dict[str, SplitBook] = self.data["books"]
        return books

    def book_of(self, page: str) -> str | None:
        """Return the book that this page is a chapter of."""
        return next((name for name, book in self.books.items() if page in book.parents), None)

    def within(self, pages: Iterable[str]) -> list[str]:
        """Return the chapters of those pages that are split books."""
        return [name for page in pages if page in self.books for name in self.books[page].parents]

    def landing(self, page: str, id: str) -> str:
        """Return the page that shows this ID of a book."""
        return self.books[page].landings.get(id, page) if page in self.books else page

    def take(self, page: str) -> nodes.section | None:
        """Take the section that a chapter is made of, or None for any other page."""
        book = self.book_of(page)
        return self.books[book].unread.pop(page, None) if book else None

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: addnodes.pending_xref,
        contnode: nodes.Element,
    ) -> nodes.reference:
        link = make_refnode(builder, fromdocname, node["page"], target, contnode.children)
        link["classes"] += node["roles"]
        return link


def setup(app: Sphinx) -> None:
    app.add_domain(Chapters)
    app.connect("env-before-read-docs", _read_books_instead, priority=900)
    app.connect("env-purge-doc", _forget_chapters)
    app.connect("doctree-resolved", _resolve_html_links)
    # Either side of the navigation, which needs the chapters, and may read the root again.
    app.connect("env-updated", _publish_chapters, priority=90)
    app.connect("env-updated", _publish_chapters, priority=110)


def is_site(env: BuildEnvironment) -> bool:
    return internals.builder_class(env).name in SITE_BUILDERS


def contents(parent: str, pages: Sequence[str], *, hidden: bool = False) -> nodes.compound:
    """Make a toctree of the titles of these pages, in its wrapper."""
    toctree = addnodes.toctree(
        parent=parent,
        entries=[(None, name) for name in pages],
        includefiles=list(pages),
        maxdepth=1,
        caption=None,
        glob=False,
        hidden=hidden,
        includehidden=False,
        numbered=0,
        titlesonly=True,
    )
    return nodes.compound("", toctree, classes=["toctree-wrapper"])


def read_chapters(app: Sphinx, page: str) -> None:
    """Read the chapters that reading this page has left."""
    books = Chapters.of(app.env).books
    if page not in books:
        return
    others = (book.parents for name, book in books.items() if name != page)
    if taken := app.env.found_docs.union(*others).intersection(books[page].parents):
        raise DocweirError(
            f"a section of the book '{page}' would become the page '{min(taken)}', which there "
            "is already. Give the section another ID."
        )
    for name in list(books[page].unread):
        app.builder.read_doc(name)


def _resolve_html_links(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Lead each link in raw HTML to the page that splitting has moved its target to."""

    def resolved(markup: str, landings: dict[str, str]) -> str:
        def link(found: re.Match[str]) -> str:
            if found[2] not in landings:
                return found[0]
            return f"{found[1]}{app.builder.get_relative_uri(page, landings[found[2]])}#{found[2]}"

        return HTML_LINK_TO_ID.sub(link, markup)

    for raw in doctree.findall(nodes.raw):
        if landings := raw.get("landings"):
            raw[:] = [nodes.Text(resolved(raw.astext(), landings))]


def _read_books_instead(app: Sphinx, env: BuildEnvironment, names: list[str]) -> None:
    domain = Chapters.of(env)
    if domain.books:
        names[:] = dict.fromkeys(domain.book_of(name) or name for name in names)


def _forget_chapters(app: Sphinx, env: BuildEnvironment, page: str) -> None:
    for name in Chapters.of(env).within([page]):
        internals.forget_page(env, name)
        env.found_docs.discard(name)


def _publish_chapters(app: Sphinx, env: BuildEnvironment) -> list[str]:
    domain = Chapters.of(env)
    new = sorted(name for name, book in domain.books.items() if book.is_new)
    for page in new:
        book = domain.books[page]
        read_chapters(app, page)
        env.found_docs.update(book.parents)
        book.is_new = False
        for name in book.parents:
            env.metadata.setdefault(name, {})
    return domain.within(new)
