"""The requests and notifications that the server answers."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from docweir import __version__
from docweir.errors import DocweirError
from docweir.lsp import actions, completion, hover, navigation, renaming
from docweir.lsp.projects import Projects
from docweir.lsp.session import Document
from docweir.settings.overrides import Overrides

_Handler = Callable[[Document, Any], object]
_ANY_FILE = lsp.FileOperationFilter(lsp.FileOperationPattern("**/*"), "file")
_REQUESTS: tuple[tuple[str, _Handler, object], ...] = (
    (
        lsp.TEXT_DOCUMENT_CODE_ACTION,
        actions.code_actions,
        lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]),
    ),
    (lsp.TEXT_DOCUMENT_COMPLETION, completion.complete, lsp.CompletionOptions(completion.TRIGGERS)),
    (lsp.TEXT_DOCUMENT_DEFINITION, navigation.definition, None),
    (lsp.TEXT_DOCUMENT_DOCUMENT_LINK, navigation.links, None),
    (lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, navigation.outline, None),
    (lsp.TEXT_DOCUMENT_HOVER, hover.hover, None),
    (lsp.TEXT_DOCUMENT_INLAY_HINT, navigation.hints, None),
    (lsp.TEXT_DOCUMENT_PREPARE_RENAME, renaming.prepare, None),
    (lsp.TEXT_DOCUMENT_REFERENCES, navigation.references, None),
)


def serve(config: Path | None, attributes: Overrides) -> None:
    """Answer on standard input and output, until the client leaves."""
    # The protocol gets copies of both, so that no plugin, program or fork can use or close them.
    stdin, stdout = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    server = LanguageServer("docweir", __version__, lsp.TextDocumentSyncKind.Full)
    projects = Projects(server, config, attributes)
    _follow_files(server, projects)
    _follow_renaming(server, projects)
    for method, handler, options in _REQUESTS:
        server.feature(method, options)(_answering(projects, handler))
    server.start_io(stdin, stdout)


def _answering(projects: Projects, handler: _Handler) -> Callable[[Any], object]:
    def answer(params: Any) -> object:
        try:
            document = projects.document(params.text_document.uri)
            return handler(document, params) if document else None
        except (DocweirError, OSError):
            return None  # The diagnostics say what is wrong.

    return answer


def _follow_files(server: LanguageServer, projects: Projects) -> None:
    @server.feature(lsp.INITIALIZED)
    def initialized(_: lsp.InitializedParams) -> None:
        projects.start()

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: lsp.DidOpenTextDocumentParams) -> None:
        projects.set_text(params.text_document.uri, params.text_document.text)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: lsp.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        projects.set_text(uri, server.workspace.get_text_document(uri).source)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        projects.set_text(params.text_document.uri, None)

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(_: object) -> None:
        projects.check_soon()


def _follow_renaming(server: LanguageServer, projects: Projects) -> None:
    def warn(text: str) -> None:
        server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, text))

    @server.feature(lsp.TEXT_DOCUMENT_RENAME)
    def rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
        try:
            document = projects.document(params.text_document.uri)
            return renaming.rename(document, params, warn) if document else None
        except (DocweirError, OSError) as error:
            raise JsonRpcException(str(error), lsp.LSPErrorCodes.RequestFailed) from None

    @server.feature(
        lsp.WORKSPACE_WILL_RENAME_FILES, lsp.FileOperationRegistrationOptions([_ANY_FILE])
    )
    def moving(params: lsp.RenameFilesParams) -> lsp.WorkspaceEdit | None:
        try:
            return renaming.before_moves(projects, params.files, warn)
        except (DocweirError, OSError) as error:
            warn(f"docweir did not update the references: {error}")
            return None
