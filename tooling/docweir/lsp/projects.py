"""The projects that open files belong to, and keeping their diagnostics up to date."""

import asyncio
import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from docweir.errors import describe
from docweir.lsp import diagnostics
from docweir.lsp.session import Document, Session
from docweir.model import Finding
from docweir.settings import find_root
from docweir.settings.overrides import Overrides
from docweir.workspace import Workspace

# Long enough for the keystrokes that came during a lint to arrive, and so to share the next.
_PAUSE_SECONDS = 0.004
_POLL_SECONDS = 1.0


@dataclass
class _Root:
    folder: Path
    texts: dict[str, str] = field(default_factory=dict)  # Of its open files, by URI.
    edited: list[str] = field(default_factory=list)  # The URIs that wait for diagnostics.
    session: Session | None = None  # None until its settings have been read once.
    sent: dict[str, object] = field(default_factory=dict)  # What each file's diagnostics rest on.
    linted: object = None  # The version of the project that was last linted.
    failure: str = ""
    failure_uri: str = ""


class Projects:
    """The open projects. All work is in the server's one thread, so none is ever half updated."""

    def __init__(self, server: LanguageServer, config: Path | None, attributes: Overrides) -> None:
        self._server = server
        self._config = config and config.resolve()
        self._attributes = attributes
        self._roots: dict[Path, _Root] = {}
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        for folder in self._folders():
            if root := self._find_root(folder):
                self._roots.setdefault(root, _Root(root))
        self.check_soon()

    def set_text(self, uri: str, text: str | None) -> None:
        """Take a file's text from the editor, or close the file if it is None."""
        root = self._root(uri)
        if root is None:
            return
        if text is None:
            root.texts.pop(uri, None)
        else:
            root.texts[uri] = text
        root.edited.append(uri)
        if root.session:
            _set_unsaved(root.session, uri, text)
        self.check_soon()

    def document(self, uri: str) -> Document | None:
        session = self.session_of(uri)
        return Document(session, _path(session, uri)) if session else None

    def session_of(self, uri: str) -> Session | None:
        """Return the project of a file or a folder, as it is now."""
        root = self._root(uri)
        if root is None:
            return None
        session = self._session(root)
        session.workspace.refresh()
        return session

    def check_soon(self, delay: float = _PAUSE_SECONDS) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(delay, self._check_all)

    def _check_all(self) -> None:
        # Not every editor reports changes on disk, and asking the disk takes a few milliseconds.
        self.check_soon(_POLL_SECONDS)
        for root in list(self._roots.values()):
            try:
                self._check(root)
            except Exception as error:  # One odd text must not end the checking of all others.
                self._set_failure(root, error)

    def _check(self, root: _Root) -> None:
        """Send the diagnostics of each edited file, and then of the others that changed."""
        session = self._session(root)
        project = session.workspace.refresh()
        if project is root.linted and not root.edited:
            return
        root.linted = project
        edited, root.edited = [_path(session, uri) for uri in root.edited], []
        result, _ = session.current()
        self._set_failure(root, None)
        by_path: dict[str, list[Finding]] = defaultdict(list)
        for finding in session.reported(result):
            by_path[finding.path].append(finding)
        # The client's columns depend on the text, and the messages on the number of variants.
        variants, before = len(session.workspace.settings.variants), root.sent
        root.sent = {path: (own, session.file(path), variants) for path, own in by_path.items()}
        for path in dict.fromkeys((*edited, *root.sent, *before)):
            if path in edited or root.sent.get(path) != before.get(path):
                found = [diagnostics.diagnostic(session, finding) for finding in by_path[path]]
                self._publish(session.uri(path), found)
        session.workspace.use_idle_time()

    def _session(self, root: _Root) -> Session:
        if root.session is None:
            workspace = Workspace.open(
                root.folder, config=self._config, attributes=self._attributes
            )
            root.session = Session(workspace, self._server.workspace.position_codec)
            for uri, text in root.texts.items():
                _set_unsaved(root.session, uri, text)
        return root.session

    def _root(self, uri: str) -> _Root | None:
        """Find a file's project by the nearest settings, or else by the editor's folder."""
        for root in self._roots.values():
            if uri in root.texts:
                return root
        if not uri.startswith("file:"):
            return None
        file = _real_path(uri)
        around = (folder for folder in self._folders() if file.is_relative_to(folder))
        folder = self._find_root(file.parent) or max(around, default=file.parent)
        if not file.is_relative_to(folder) or not folder.is_dir():
            return None
        return self._roots.setdefault(folder, _Root(folder))

    def _find_root(self, start: Path) -> Path | None:
        return self._config.parent if self._config else find_root(start)

    def _folders(self) -> list[Path]:
        known = self._server.workspace
        uris = [folder.uri for folder in known.folders.values()]  # The keys are already unquoted.
        return [_real_path(uri) for uri in uris or filter(None, [known.root_uri])]

    def _set_failure(self, root: _Root, error: Exception | None) -> None:
        """Say once why a project cannot be checked, or take that back."""
        message = describe(error) if error else ""
        if message == root.failure:
            return
        if root.failure_uri:
            self._publish(root.failure_uri, [])
            root.edited.append(root.failure_uri)  # It may have findings of its own.
        placed = diagnostics.failure(root.folder, error)
        root.failure, root.failure_uri = message, placed[0] if placed else ""
        if placed:
            self._publish(placed[0], [placed[1]])
        if message and root.failure_uri not in root.texts:  # Or the writer is typing in it.
            text = f"docweir cannot check {root.folder.name}: {message}"
            self._server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, text))

    def _publish(self, uri: str, found: list[lsp.Diagnostic]) -> None:
        opened = self._server.workspace.text_documents.get(unquote(uri))
        params = lsp.PublishDiagnosticsParams(uri, found, opened.version if opened else None)
        self._server.text_document_publish_diagnostics(params)


def _real_path(uri: str) -> Path:
    return Path(os.path.realpath(to_fs_path(uri) or ""))


def _path(session: Session, uri: str) -> str:
    return session.workspace.path_of(_real_path(uri))


def _set_unsaved(session: Session, uri: str, text: str | None) -> None:
    path = _path(session, uri)
    if text is None:
        session.open_uris.pop(path, None)
        session.workspace.discard(path)
    else:
        session.open_uris[path] = uri
        session.workspace.update(path, text)
