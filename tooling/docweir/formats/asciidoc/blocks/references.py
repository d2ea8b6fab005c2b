"""Collects anchors and references: IDs, links, images and footnotes."""

import re
from collections.abc import Iterable, Mapping
from html import unescape
from urllib.parse import unquote

from docweir.formats.asciidoc import icons
from docweir.formats.asciidoc.blocks.comments import Comments
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.state import ParserState
from docweir.formats.asciidoc.tree import Document
from docweir.layout import Unresolved
from docweir.model import Anchor, Inclusion, Reference, RuleName
from docweir.source import Span

_HTML_ID = r"""\s(?:id|name)=["']([^"']+)"""
# The extension that reads a citation makes its key an ID, in the bibliography.
_CITATION = r"\b(?:cite|citenp):[^\s\[]*+\[([^\[\]]++)\]"
_ASCIIMATH = (
    "docweir does not typeset AsciiMath, so readers see this formula as typed. "
    "Write it in LaTeX, with latexmath:[...]."
)
_ICON_FILE = (
    "docweir draws only font icons, so readers see this icon's name in brackets. "
    "Set ':icons: font', or use an inline image."
)


def addresses_in(html: str) -> list[str]:
    """Return the addresses that some HTML links to or loads."""
    return list(map(unescape, re.findall(r"""\b(?:href|src|data|poster)=["']([^"']+)""", html)))


class ReferenceCollector:
    def __init__(self, page: ParserState, comments: Comments) -> None:
        self._page = page
        self._comments = comments
        self._xrefs: list[tuple[e.Xref, Span]] = []
        self._footnotes: set[str] = set()
        self._cited: set[str] = set()

    def collect(self, inline: Inline) -> None:
        page = self._page
        for element, span in inline.uses:
            match element:
                case e.Link(is_xref=True) if page.conventions.resource_ids:
                    self._note_file(element.url, span)
                case e.Link() if element.macro:  # Only its extension knows where it leads.
                    self._note_addresses([element.url], span)
                case e.Link(is_swapped=True):  # A browser follows only the link in its text.
                    self._note_addresses([element.url], span)
                case e.Link():
                    link = Reference("link", span, element.url, None, not element.bare)
                    page.reading.references.append(link)
                    self._note_addresses([element.url], span)
                case e.Xref():
                    self._xrefs.append((element, span))
                case e.Target():
                    page.anchor(element.id, span, element.reftext)
                case e.Image():
                    page.find_media(element.uri, span, target=element.target)
                    self.note_image_link(element.attributes, span)
                    if "id" in element.attributes:
                        page.anchor(element.attributes["id"], span)
                case e.Footnote(id=str(name)):
                    self._note_footnote(name, span, is_defined=element.text is not None)
                case e.HtmlComment():
                    self._comments.note(element.text, span)
                case e.Math(notation="asciimath"):
                    page.unsupported(span, _ASCIIMATH)
                case e.Icon():
                    self._note_icon(element, span)
                case e.Html() if named := re.search(_HTML_ID, element.markup):
                    page.reading.anchors.append(Anchor(named[1], "fragment", span))
            if isinstance(element, e.Html):
                self._note_addresses(addresses_in(element.markup), span)
            if isinstance(element, e.Styled | e.Link) and element.id:
                page.anchor(element.id, span)

    def note_citations(self, inline: Inline) -> None:
        for keys in re.findall(_CITATION, inline.prose.string):
            self._cited.update(re.findall(r"[^\s,()]+", keys))

    def _note_icon(self, icon: e.Icon, span: Span) -> None:
        page = self._page
        self.note_image_link(icon.attributes, span)
        if "id" in icon.attributes:
            page.anchor(icon.attributes["id"], span)
        if icon.mode is None or "{" in icon.name:  # Or the cause is an undefined attribute.
            return
        if icon.mode != "font":
            if not icon.alt_is_typed:
                page.unsupported(span, _ICON_FILE)
        elif not icons.shape_of(icon.name, icon.attributes.get("set", "")):
            advice = page.hint(icon.name, icons.names()) or " Choose another, or use an image."
            cause = f"Font Awesome's free icons have no '{icon.name}'"
            page.unsupported(span, f"{cause}, so readers see its name in brackets.{advice}")

    def note_image_link(self, attributes: Mapping[str, str], span: Span) -> None:
        if "link" in attributes:
            self._note_addresses([attributes["link"]], span)
        elif self._page.conventions.resource_ids and (typed := attributes.get("xref")):
            if xref := Document.image_xref(typed):
                self._xrefs.append((xref, span))
            else:
                self._note_file(typed, span)

    def _note_addresses(self, urls: Iterable[str], span: Span) -> None:
        """Note the attachments and images that plain addresses lead to."""
        page = self._page
        for url in urls if page.conventions.resource_ids and not page.mode.alone else ():
            if ":" not in url:
                path = page.layout.linked_file(unquote(re.split("[?#]", url)[0]), page.path)
                if path and not page.layout.admission.refusal(path, page.path):
                    self._note_use(path, span)

    def _note_use(self, path: str, span: Span) -> None:
        real = self._page.sources.locate(path).path
        self._page.reading.media.append(Inclusion(span, real, is_markup=False))

    def _note_file(self, typed: str, span: Span) -> None:
        """Note a cross-reference to an attachment or an image."""
        page = self._page
        if page.mode.alone or "{" in typed:
            return
        found = page.layout.xref_file(typed.partition("#")[0], page.path)
        if isinstance(found, Unresolved):
            if not found.url:
                page.report_unresolved(RuleName.BROKEN_XREF, span, "get a dead link", found)
        elif page.sources.locate(found).state != "file":
            page.report_no_file(span, "get a dead link", found)
        elif refusal := page.layout.admission.refusal(found, page.path):
            page.report_missing(span, "get a dead link", refusal)
        else:
            self._note_use(found, span)

    def _note_footnote(self, name: str, span: Span, *, is_defined: bool) -> None:
        page = self._page
        if is_defined:
            self._footnotes.add(name)
        elif name not in self._footnotes and not (page.mode.alone or page.missing_includes):
            advice = page.hint(name, self._footnotes) or " Give its first use the text."
            cause = f"No earlier footnote has the ID '{name}', so readers see '[{name}]'."
            page.report(RuleName.BROKEN_XREF, span, cause + advice)

    def xrefs(self, document: Document) -> list[Reference]:
        """Resolve the cross-references, at the end, when the book has included all that it does."""
        page, references = self._page, []
        for xref, span in self._xrefs:
            if xref.target in self._cited and not xref.document and xref.target not in page.ids:
                continue
            found = document.page_of(xref) if page.conventions.resource_ids else None
            if not isinstance(found, Unresolved):
                references.append(document.reference(xref, span))
            elif not (found.url or page.mode.alone or "{" in f"{xref.document}"):
                page.report_unresolved(RuleName.BROKEN_XREF, span, "get a dead link", found)
        return references
