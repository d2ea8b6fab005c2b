"""Renaming an ID or an attribute, and following the files and folders that the editor moves."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from docweir.index import Index
from docweir.index.search import stem
from docweir.lsp.projects import Projects
from docweir.lsp.session import Document, Session
from docweir.model.names import Name
from docweir.refactor import Patch, Refusal, move_all, rename_attribute, rename_id, summary
from docweir.source import Span

Warn = Callable[[str], None]
_Step = lsp.TextDocumentEdit | lsp.CreateFile | lsp.RenameFile


def prepare(document: Document, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    name = _name(document, params.position)
    return document.session.range(_renamed_part(name)) if name else None


def rename(document: Document, params: lsp.RenameParams, warn: Warn) -> lsp.WorkspaceEdit:
    name, workspace = _name(document, params.position), document.session.workspace
    if name is None:
        raise Refusal("there is no ID or attribute here")
    if name.kind != "id":
        patch = rename_attribute(workspace, name.text, params.new_name)
    else:
        old = stem(name.text) or document.index.id_of(name)
        patch = rename_id(workspace, old, params.new_name, name)
    _warn_of_leftovers(patch, warn)
    return _edit(_steps(document.session, patch, {}))


def before_moves(
    projects: Projects, files: Sequence[lsp.FileRename], warn: Warn
) -> lsp.WorkspaceEdit | None:
    """Return the edits of `docweir move`, for all that the editor is about to move at once."""
    by_project: dict[Session, list[lsp.FileRename]] = defaultdict(list)
    for file in files:
        if session := projects.session_of(file.old_uri):
            by_project[session].append(file)
    steps = []
    for session, own in by_project.items():
        index = session.current()[1]
        if any(_may_be_named(index, _path(session, file.old_uri)) for file in own):
            moves = {_path(session, file.old_uri): _path(session, file.new_uri) for file in own}
            patch = move_all(session.workspace, moves.items())
            for link in patch.links:
                raise Refusal(
                    f"the symbolic link '{link}' must follow, which only 'docweir move' can do"
                )
            _warn_of_leftovers(patch, warn)
            steps += _steps(session, patch, moves)
    return _edit(steps) if steps else None


def _path(session: Session, uri: str) -> str:
    file = Path(to_fs_path(uri) or "")
    state, path = session.workspace.project.sources.locate(str(file))
    if state == "outside" or file.is_symlink():
        cause = "is a symbolic link" if file.is_symlink() else "is outside the project root"
        raise Refusal(f"'{file}' {cause}")
    return path


def _may_be_named(index: Index, path: str) -> bool:
    """Tell whether the documentation may have to follow. The project's code need not wait."""
    name, project = posixpath.basename(path), index.project
    known = (*index.paths, *index.files_named(name))
    is_known = any(f"{own}/".startswith(f"{path}/") for own in known)
    holders = (*index.paths, *filter(None, [project.conf_path]))
    return is_known or any(name in index.text_of(own) for own in holders)


def _warn_of_leftovers(patch: Patch, warn: Warn) -> None:
    if lines := list(summary.unread(patch, is_written=False)):
        warn("\n".join(lines))


def _name(document: Document, position: lsp.Position) -> Name | None:
    name = document.index.name_at(document.path, document.offset(position))
    return name if name and name.kind != "file" else None


def _renamed_part(name: Name) -> Span:
    """Return the part that the writer renames, such as "install" of "install_{context}"."""
    length = len(stem(name.text) or name.text)
    return Span(name.span.path, name.span.start, name.span.start + length)


def _steps(session: Session, patch: Patch, by_editor: Mapping[str, str]) -> list[_Step]:
    """List the patch's steps at the old paths, since the editor makes its own moves last."""
    steps: list[_Step] = [lsp.CreateFile(session.uri(path)) for path in patch.created]
    edits = {path: session.text_edits(path, own) for path, own in patch.edits().items()}
    for path, text in patch.created.items():
        edits[path] = [lsp.TextEdit(session.range(Span(path, 0, 0)), text)]
    for path, own in edits.items():
        document = lsp.OptionalVersionedTextDocumentIdentifier(session.uri(path))
        steps.append(lsp.TextDocumentEdit(document, own))
    for old, new in patch.moves.items():  # Such as a page's translations.
        if not any(f"{old}/".startswith(f"{path}/") for path in by_editor):
            steps.append(lsp.RenameFile(session.uri(old), session.uri(new)))
    return steps


def _edit(steps: Sequence[_Step]) -> lsp.WorkspaceEdit:
    """Join the steps into one edit, in the form that every editor takes if no file moves."""
    edits = [step for step in steps if isinstance(step, lsp.TextDocumentEdit)]
    if len(edits) < len(steps):
        return lsp.WorkspaceEdit(document_changes=steps)
    plain = {
        step.text_document.uri: [edit for edit in step.edits if isinstance(edit, lsp.TextEdit)]
        for step in edits
    }
    return lsp.WorkspaceEdit(plain)
