"""Giving each link in asciidoc3's XML a target, since it checks none."""

import html
import posixpath
import re
from collections import defaultdict, deque
from functools import cached_property
from urllib.parse import quote

from docweir.formats.asciidoc.tree import Document, Section
from docweir.model import Anchor, Targets
from docweir.project import Page, Project
from docweir.settings import Variant

_ID = re.compile(r' xml:id="([^"]*)"')
_HEADING = re.compile(
    r"(<(?:section|chapter|appendix|preface|part|glossary|bibliography)\b[^>]*>\s*<title>"
    r"|<bridgehead\b[^>]*>)(.*?)(?=</title>|</bridgehead>)",
    re.DOTALL,
)
_INSIDE = re.compile(r'<xref linkend="([^"]*)"/>|<link linkend="([^"]*)">(.*?)</link>', re.DOTALL)
_WITHOUT_TEXT = re.compile(r'<link xlink:href="(([^":#]*)\.xml(?:#([^"]*))?)"(?:/>|>\1?</link>)')


class Links:
    """The targets of the links in one variant's books."""

    def __init__(self, project: Project, variant: Variant) -> None:
        self._project = project
        self._variant = variant
        self._pages = {page.name: page for page in project.pages(variant)}

    @cached_property
    def _targets(self) -> Targets:
        read = self._project.read
        return Targets({name: read(p, self._variant).anchors for name, p in self._pages.items()})

    def resolve(self, xml: str, book: Page, document: Document) -> str:
        xml = _with_generated_ids(xml, document)
        present = set(map(html.unescape, _ID.findall(xml)))

        def inside(link: re.Match[str]) -> str:
            name, text = html.unescape(link[1] or link[2] or ""), link[3]
            if name in present:
                return link[0]
            page, anchor = self._find(name, book)
            text = text or html.escape((anchor and anchor.title) or f"[{name}]")
            if page == book.name and anchor and anchor.name in present:
                return f'<link linkend="{html.escape(anchor.name)}">{text}</link>'
            address = self._address(page, anchor, book)
            return f'<link xlink:href="{html.escape(address)}">{text}</link>' if address else text

        def titled(link: re.Match[str]) -> str:
            page = _sibling(book, html.unescape(link[2]))
            found = self._targets.xref(html.unescape(link[3] or ""), book.name, page)
            title = found[1].title if found else self._title(page)
            return f'<link xlink:href="{link[1]}">{html.escape(title or link[1])}</link>'

        return _WITHOUT_TEXT.sub(titled, _INSIDE.sub(inside, xml))

    def _find(self, name: str, book: Page) -> tuple[str | None, Anchor | None]:
        path, _, fragment = name.partition("#")
        page = _sibling(book, posixpath.splitext(path)[0])
        if "." in path and page in self._pages:
            return self._targets.xref(fragment, book.name, page) or (page, None)
        return self._targets.xref(name, book.name) or (None, None)

    def _address(self, page: str | None, anchor: Anchor | None, book: Page) -> str | None:
        """Return the address of another exported book, or of a page in the variant's site."""
        if page is None or page == book.name:
            return None
        fragment = f"#{anchor.name}" if anchor else ""
        if self._pages[page].format == book.format:
            path = posixpath.relpath(f"/{page}", posixpath.dirname(f"/{book.name}"))
            return f"{quote(path)}.xml{fragment}"
        site = self._variant.site
        return site and f"{site.rstrip('/')}/{quote(page)}.html{fragment}"

    def _title(self, page: str) -> str | None:
        prose = (
            self._project.read(self._pages[page], self._variant).prose
            if page in self._pages
            else ()
        )
        return next((text.text.string for text in prose if text.kind == "heading"), None)


def _sibling(book: Page, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(book.name), name))


def _with_generated_ids(xml: str, document: Document) -> str:
    """Add Asciidoctor's IDs to the headings: links use those, and asciidoc3 makes others."""
    present = set(map(html.unescape, _ID.findall(xml)))
    ids: dict[str, deque[str | None]] = defaultdict(deque)
    for block in document.walk():
        if isinstance(block, Section) and block.title:
            ids[_letters(block.title.plain)].append(block.id)

    def anchored(heading: re.Match[str]) -> str:
        title = html.unescape(re.sub("<[^>]*>", "", heading[2]))
        waiting = ids[_letters(title)]
        name = waiting.popleft() if waiting else None
        if not name or name in present or not re.fullmatch(r"[^\W\d][\w.-]*", name):
            return heading[0]
        return f'{heading[0]}<anchor xml:id="{name}" xreflabel="{html.escape(title)}"/>'

    return _HEADING.sub(anchored, xml)


def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, title))
