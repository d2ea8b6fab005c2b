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
from docweir.serve.preview import Preview

_HOST = "127.0.0.1"
_OWN_FOLDER = ".docweir"  # No variant's name starts with a dot.
_OWN_FILES = ("bar.js", "bar.css")
_POLL_SECONDS = 20
_NOTICE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title></head>
<body style="font: 1rem/1.5 system-ui; max-width: 40rem; margin: 4rem auto; padding: 0 1rem">
<h1>{title}</h1><p>{text}</p></body></html>
"""


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, preview: Preview, port: int) -> None:
        self.preview = preview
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
            text = f"{html.escape(variant)} is not a variant. <a href='/'>Open the preview</a>."
            page = _NOTICE.format(title="No such variant", text=text)
            self._send(HTTPStatus.NOT_FOUND, "text/html", page.encode())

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
        with self.server.preview.site(variant) as (folder, revision):
            file = _find(folder, path) if folder else None
            body = file.read_bytes() if file else b""
        if file and file.name == "index.html" and not (as_folder or path.endswith(file.name)):
            self._redirect(f"/{variant}/{path}".removesuffix("/") + "/")
        elif file and (file.suffix != ".html" or path.startswith("_downloads/")):
            self._send(HTTPStatus.OK, _media_type(file.name), body)
        elif file:
            self._send(HTTPStatus.OK, "text/html", _with_bar(body, variant, revision))
        else:
            status, page = _missing_page(variant, path, is_built=folder is not None)
            self._send(status, "text/html", _with_bar(page, variant, revision))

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
    return mimetypes.guess_type(name)[0] or "application/octet-stream"


def _missing_page(variant: str, path: str, *, is_built: bool) -> tuple[HTTPStatus, bytes]:
    name = html.escape(variant)
    if not is_built:
        text = "This page appears by itself as soon as the variant has built."
        page = _NOTICE.format(title=f"Building {name}", text=text)
        return HTTPStatus.SERVICE_UNAVAILABLE, page.encode()
    text = f"{html.escape(path)} is not in this variant. <a href='/{name}/'>Go to its index</a>."
    return HTTPStatus.NOT_FOUND, _NOTICE.format(title=f"Not in {name}", text=text).encode()


def _with_bar(page: bytes, variant: str, revision: str) -> bytes:
    tag = (
        f'<script src="/{_OWN_FOLDER}/bar.js" data-variant="{html.escape(variant)}" '
        f'data-revision="{revision}" defer></script>'
    )
    before, end, after = page.rpartition(b"</body>")
    return before + tag.encode() + end + after if end else page + tag.encode()
