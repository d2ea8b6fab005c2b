"""Completion of attributes, conditions, IDs and paths."""

import posixpath
from collections.abc import Iterator

from lsprotocol import types as lsp

from docweir.checks.survey import each_page
from docweir.formats import FORMATS
from docweir.index import Index
from docweir.lsp.session import Document
from docweir.model.targets import GIVEN_KINDS
from docweir.source import Span

_Offer = tuple[str, str, lsp.CompletionItemKind]  # The text, and what it stands for.
_Kind = lsp.CompletionItemKind
TRIGGERS = ["{", "|", ":", "<", "#", "`", "/", "("]


def complete(document: Document, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    session, offset = document.session, document.offset(params.position)
    format = FORMATS.get(session.recent().format_of(document.path))
    text = session.file(document.path).text
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    being_typed = format and format.name_being_typed(line)
    if not format or not being_typed:
        return []
    (kind, typed), index = being_typed, session.recent()
    if kind == "file":
        folder, typed = posixpath.split(typed)
        offers = _paths(index, document.path, folder)
    elif kind == "id":
        offers = _ids(index, document.path)
    else:
        offers = _attributes(index, with_variants=kind == "condition" and format.has_tags)
    replaced = session.range(Span(document.path, offset - len(typed), offset))
    first = {label: (detail, item_kind) for label, detail, item_kind in reversed(list(offers))}
    return [
        lsp.CompletionItem(
            label, kind=item_kind, detail=detail or None, text_edit=lsp.TextEdit(replaced, label)
        )
        for label, (detail, item_kind) in sorted(first.items())
    ]


def _attributes(index: Index, *, with_variants: bool) -> Iterator[_Offer]:
    settings = index.project.settings
    known = [index.project.attributes(variant) for variant in settings.variants.values()]
    names = {name for values in known for name in values}
    names.update(name for outline in index.survey.outlines.values() for name in outline.defines)
    names.update(name for variant in settings.variants.values() for name in variant.attributes)
    for name in (*names, *settings.other_conditions, *(settings.variants if with_variants else ())):
        values = dict.fromkeys(own[name].string for own in known if name in own)
        yield name, " | ".join(filter(None, values)), _Kind.Variable


def _ids(index: Index, path: str) -> Iterator[_Offer]:
    """Offer the IDs, and for a module in several books also as typed, with their attributes."""
    own = {page for _, page in index.pages_with(path)}
    for _, page, summary in each_page(index.survey.pages):
        for anchor in summary.anchors:
            if anchor.kind in GIVEN_KINDS or (anchor.kind == "generated" and page in own):
                detail = anchor.title or ""
                place = "" if page in own else f" ({page.name})"
                yield anchor.name, detail + place, _Kind.Reference
                if page in own and (typed := index.typed_id(anchor)):
                    yield typed, detail, _Kind.Reference


def _paths(index: Index, path: str, folder: str) -> Iterator[_Offer]:
    sources = index.project.sources
    start = posixpath.dirname(index.project.layout.file(posixpath.join(folder, "x"), path))
    for name in sources.names_in(start or "."):
        if sources.locate(posixpath.join(start, name)).state == "folder":
            yield name + "/", "", _Kind.Folder
        else:
            yield name, "", _Kind.File
