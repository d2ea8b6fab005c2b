"""Definitions, references, links, the outline, and the hints on conditionals."""

from collections.abc import Iterator, Sequence

from lsprotocol import types as lsp

from docweir.index import Index, attribute_names, file_uses, id_definitions, id_uses
from docweir.index.search import attribute_definitions, files_of
from docweir.lsp.hover import variants_showing
from docweir.lsp.session import Document
from docweir.model.blocks import Block
from docweir.model.names import Name
from docweir.source import Span


def definition(document: Document, params: lsp.DefinitionParams) -> list[lsp.Location]:
    name = document.index.name_at(document.path, document.offset(params.position))
    return list(map(document.session.location, _targets(document.index, name))) if name else []


def _targets(index: Index, name: Name) -> list[Span]:
    if name.kind == "file":
        return [Span(path, 0, 0) for path in files_of(index, name)]
    if name.kind != "id":
        return [found.span for found in attribute_definitions(index, name)]
    meanings = index.meanings(name)
    if not meanings and index.is_unpublished(name.span):
        return [found.span for found in id_definitions(index, name.text)]
    return list(dict.fromkeys(meaning.anchor.span for meaning in meanings if meaning.anchor))


def references(document: Document, params: lsp.ReferenceParams) -> list[lsp.Location]:
    """List the references to the name at the cursor, or outside any name, to the file."""
    index = document.index
    name = index.name_at(document.path, document.offset(params.position))
    if name is None or name.kind == "file":
        found = file_uses(index, files_of(index, name) if name else [document.path])
    elif name.kind == "id":
        definitions = id_definitions(index, index.id_of(name), name)
        found = [*definitions, *id_uses(index, definitions)]
    else:
        found = attribute_names(index, name.text)
    wanted = (n for n in found if n.role == "use" or params.context.include_declaration)
    return [document.session.location(found.span) for found in wanted]


def links(document: Document, _: lsp.DocumentLinkParams) -> list[lsp.DocumentLink]:
    session, index = document.session, document.index
    return [
        lsp.DocumentLink(session.range(name.span), session.uri(path))
        for name in index.names(document.path)
        if name.kind == "file"
        for path in files_of(index, name)[:1]
    ]


def outline(document: Document, _: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    """Return the headings of all the file's branches."""
    survey, path = document.index.survey, document.path
    if path not in survey.markup_files:
        return []
    variant = next(iter(survey.settings.variants.values()))
    forced = frozenset(branch.directive for branch in survey.outlines[path].branches)
    reading = survey.project.read(survey.markup_files[path], variant, alone=True, forced=forced)
    headings = list(_headings(reading.tree, path))
    return _symbols(document, headings, len(document.session.file(path).text))


def _headings(tree: Block, path: str) -> Iterator[tuple[int, str, Span]]:
    for block in tree.find("heading"):
        pieces = block.text.pieces(0, len(block.string)) if block.text and block.string else ()
        # An attribute's value is defined elsewhere, so take the place of its reference.
        spans = [s for p in pieces if (s := next(iter(p.references), p.span)) and s.path == path]
        if spans and block.prose and block.string.strip():
            yield block.prose.level, block.string, Span(path, spans[0].start, spans[-1].end)


def _symbols(
    document: Document, headings: Sequence[tuple[int, str, Span]], end: int
) -> list[lsp.DocumentSymbol]:
    session, symbols = document.session, []
    text = session.file(document.path).text
    while headings:
        (level, title, span), *rest = headings
        count = next((i for i, (other, _, _) in enumerate(rest) if other <= level), len(rest))
        headings = rest[count:]
        start = text.rfind("\n", 0, span.start) + 1
        stop = max(text.rfind("\n", 0, headings[0][2].start), span.end) if headings else end
        whole, own = session.range(Span(span.path, start, stop)), session.range(span)
        children = _symbols(document, rest[:count], stop)
        symbols.append(
            lsp.DocumentSymbol(title, lsp.SymbolKind.String, whole, own, children=children)
        )
    return symbols


def hints(document: Document, params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    index = document.index
    outline = index.survey.outlines.get(document.path)
    found = []
    for branch in outline.branches if outline else ():
        end = document.session.range(branch.directive).end
        if params.range.start.line <= end.line <= params.range.end.line:
            label = ", ".join(variants_showing(index, branch.directive)) or "no variant"
            found.append(lsp.InlayHint(end, label, padding_left=True))
    return found
