"""What the header of a page in an Antora component says to the rest of the site."""

import re

from docweir.formats.asciidoc.blocks.parser import Parser
from docweir.formats.asciidoc.inline.subs import REFTEXT
from docweir.formats.asciidoc.tree import Document
from docweir.layout import Unresolved
from docweir.model import Anchor, RuleName, new_problem

_ALIAS = re.compile(r"[^,\s](?:[^,]*[^,\s])?")


def read_page_header(parser: Parser, document: Document) -> None:
    for name in ("reftext", "navtitle"):
        if text := parser.store.written.value_of(name):
            setattr(document, name, parser.prose(text, REFTEXT, "caption"))
    parser.lead = None
    listed = parser.store.written.value_of("page-aliases")
    for match in _ALIAS.finditer(listed.string) if listed and not parser.mode.alone else ():
        assert listed
        span = listed.span(*match.span()) or document.span
        alias = parser.layout.alias(match[0], parser.path)
        if isinstance(alias, Unresolved):
            parser.report(RuleName.BROKEN_XREF, span, f"This alias leads nowhere: {alias.cause}")
        elif "{" not in alias:  # Or else the cause is an undefined attribute.
            parser.reading.anchors.append(Anchor(alias, "alias", span))


def report_late_aliases(parser: Parser, document: Document) -> None:
    """Report aliases that the page gives below its header, where Antora no longer looks."""
    listed = parser.store.written.value_of("page-aliases")
    if not listed or listed.string == document.attributes.get("page-aliases") or parser.mode.alone:
        return
    # Those of an included page are that page's own.
    if (span := listed.span()) and span.path == parser.sources.locate(parser.path).path:
        message = (
            "Antora reads 'page-aliases' only in the header, so the old address is dead. "
            "Move this line up to the title, with no blank line between them."
        )
        parser.reading.problems.append(new_problem("AliasBelowHeader", span, message))
