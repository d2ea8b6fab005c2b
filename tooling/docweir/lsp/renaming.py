"""Renaming an ID or an attribute, and following a file that the editor moves."""

from lsprotocol import types as lsp

from docweir.index.search import stem
from docweir.lsp.session import Document, Session
from docweir.model.names import Name
from docweir.refactor import Patch, Refusal, move, rename_attribute, rename_id
from docweir.source import Span


def prepare(document: Document, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    name = _name(document, params.position)
    return document.session.range(_renamed_part(name)) if name else None


def rename(document: Document, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    name, workspace = _name(document, params.position), document.session.workspace
    if name is None:
        raise Refusal("there is no ID or attribute here")
    if name.kind != "id":
        return _edit(document.session, rename_attribute(workspace, name.text, params.new_name))
    old = stem(name.text) or document.index.id_of(name)
    return _edit(document.session, rename_id(workspace, old, params.new_name, name))


def before_move(document: Document, new: str) -> lsp.WorkspaceEdit:
    patch = move(document.session.workspace, document.path, new)
    for link in patch.links:
        raise Refusal(f"the symbolic link '{link}' must follow, which only 'docweir move' can do")
    return _edit(document.session, patch)


def _name(document: Document, position: lsp.Position) -> Name | None:
    name = document.index.name_at(document.path, document.offset(position))
    return name if name and name.kind != "file" else None


def _renamed_part(name: Name) -> Span:
    """Of "install_{context}", the writer renames "install"."""
    length = len(stem(name.text) or name.text)
    return Span(name.span.path, name.span.start, name.span.start + length)


def _edit(session: Session, patch: Patch) -> lsp.WorkspaceEdit:
    edits = {session.uri(p): session.text_edits(p, own) for p, own in patch.edits().items()}
    if not patch.created:
        return lsp.WorkspaceEdit(edits)
    steps: list[lsp.TextDocumentEdit | lsp.CreateFile] = []
    for path, text in patch.created.items():
        steps.append(lsp.CreateFile(session.uri(path)))
        edits[session.uri(path)] = [lsp.TextEdit(session.range(Span(path, 0, 0)), text)]
    for uri, own in edits.items():
        steps.append(lsp.TextDocumentEdit(lsp.OptionalVersionedTextDocumentIdentifier(uri), own))
    return lsp.WorkspaceEdit(document_changes=steps)
