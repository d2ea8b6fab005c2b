"""Serving the preview. The bar is added to each page on its way out, so no file ever holds it."""

import html
import mimetypes
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from socketserver import TCPServer
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import msgspec

from docweir.errors import DocweirError
from docweir.serve import notices
from docweir.serve.preview import Preview

_HOST = "127.0.0.1"
_OWN_FOLDER = ".docweir"  # No variant's name starts with a dot.
_OWN_FILES = ("bar.js", "bar.css", "position.js")
_POLL_SECONDS = 20


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, preview: Preview, port: int) -> None:
        self.preview = preview
        self.shown_pages: set[str] = set()  # By their paths in any variant.
        try:
            super().__init__((_HOST, port), _Handler)
        except OSError as error:
            raise DocweirError(
                f"cannot listen on port {port}: {error.strerror}. "
                "Choose another with --port, or any free one with --port 0."
            ) from None

    @property
    def address(self) -> str:
        return f"http://{_HOST}:{self.server_address[1]}/"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer would also look up a name for the address.

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # Every reload drops a connection.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        variant, _, path = unquote(url.path).lstrip("/").partition("/")
        preview = self.server.preview
        # Another site could point a name of its own at loopback, and then read the drafts.
        host = self.headers.get("Host", _HOST).removesuffix("]").rsplit(":", 1)[0]
        if host not in (_HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"The preview answers only to {_HOST}")
        elif variant == _OWN_FOLDER:
            self._send_own(path, dict(parse_qsl(url.query)))
        elif variant in preview.variants:
            self._send_from_site(variant, path, url.path.endswith("/"))
        elif not variant:
            self._redirect(f"/{preview.variants[0]}/")
        else:
            self._send(HTTPStatus.NOT_FOUND, "text/html", notices.no_such_variant(variant))

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _send_own(self, name: str, query: dict[str, str]) -> None:
        preview = self.server.preview
        if name == "state":
            variant, known = query.get("variant", ""), query.get("known", "")
            if not known:
                preview.view(variant)
            state = preview.state(variant, known, _POLL_SECONDS)
            self._send(HTTPStatus.OK, "application/json", msgspec.json.encode(state))
        elif name in _OWN_FILES:
            self._send(HTTPStatus.OK, _media_type(name), (files(__package__) / name).read_bytes())
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send_from_site(self, variant: str, path: str, as_folder: bool) -> None:
        searches = path.startswith("_search/")
        try:
            with self.server.preview.site(variant, with_search=searches) as (folder, revision):
                file = _find(folder, path) if folder else None
                body = file.read_bytes() if file else b""
        except DocweirError as error:  # From the search index. Sphinx's search answers instead.
            self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))
            return
        if file and file.name == "index.html" and not (as_folder or path.endswith(file.name)):
            self._redirect(f"/{variant}/{path}".removesuffix("/") + "/")
        elif file and (file.suffix != ".html" or path.startswith("_downloads/")):
            self._send(HTTPStatus.OK, _media_type(file.name), body)
        elif file:
            self.server.shown_pages.add(path)
            self._send(HTTPStatus.OK, "text/html", _with_bar(body, variant, revision))
        elif folder is None:
            page = _with_bar(notices.not_built_yet(variant), variant, revision)
            self._send(HTTPStatus.SERVICE_UNAVAILABLE, "text/html", page)
        else:
            self._send(HTTPStatus.NOT_FOUND, "text/html", self._missing(variant, path, revision))

    def _missing(self, variant: str, path: str, revision: str) -> bytes:
        preview = self.server.preview
        idle, revisions = preview.idle_variants()
        found_in = []
        for other in idle:
            with preview.site(other) as (folder, _):
                found_in += [other] if folder and _find(folder, path) else []
        page = notices.missing_page(
            variant,
            path,
            found_in=found_in,
            undecided=bool(set(preview.variants) - {variant, *idle}),
            was_shown=path in self.server.shown_pages,
        )
        return _with_bar(page, variant, revision, revisions)

    def _redirect(self, location: str) -> None:
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", quote(location))
        self.end_headers()

    def _send(self, status: HTTPStatus, media_type: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


def _find(folder: Path, path: str) -> Path | None:
    try:
        file = (folder / path).resolve()
        file = file / "index.html" if file.is_dir() else file
        return file if file.is_relative_to(folder.resolve()) and file.is_file() else None
    except (OSError, ValueError):
        return None


def _media_type(name: str) -> str:
    if name.endswith(".js"):  # Windows' registry may say text/plain, which no module can be.
        return "text/javascript"
    return mimetypes.guess_type(name)[0] or "application/octet-stream"


def _with_bar(page: bytes, variant: str, revision: str, all_revisions: str | None = None) -> bytes:
    """Add the bar to a page, which with `all_revisions` reloads when any variant changes."""
    values = {"variant": variant, "revision": revision, "all-revisions": all_revisions}
    data = " ".join(f'data-{k}="{html.escape(v)}"' for k, v in values.items() if v is not None)
    tag = f'<script type="module" id="docweir-bar" src="/{_OWN_FOLDER}/bar.js" {data}></script>'
    before, end, after = page.rpartition(b"</body>")
    return before + tag.encode() + end + after if end else page + tag.encode()
