"""The text of a published file, whatever it is stored as."""

import base64
import binascii
import codecs
import html
import io
import json
import posixpath
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from urllib.parse import unquote

from docweir import limits
from docweir.gate.markup import TextTest, html_passages, xml_passages
from docweir.gate.passage import Kind, Passage

_HTML = (".html", ".htm")
_XML = (".svg", ".xml", ".xhtml", ".opf", ".ncx", ".drawio", ".rss", ".atom")
_SCRIPTS = (".js", ".mjs", ".css", ".map", ".py", ".sh", ".toml", ".yaml", ".yml")
_ESCAPE = re.compile(r"\\(?:u\{(\w{1,6})\}|u(\w{4})|x(\w\w)|([nrt])|(['\"/ &_-]))")
_PERCENT = re.compile(r"%[0-9A-Fa-f]{2}(?:%[0-9A-Fa-f]{2})*")
_TEX_COMMAND = re.compile(r"\\f[BIPR]|\\PYG\{[^}]*\}|\\([A-Za-z@]+)(?:\{\})?|[{}~]")
_TEX_SIGNS = {"PYGZus": "_", "PYGZhy": "-", "sphinxhyphen": "-", "PYGZsq": "'", "PYGZam": "&"}
_TAG = re.compile(r"</?(?:a|b|br|code|em|i|span|strong|u) ?/?>")
_DATA_URI = re.compile(r"data:(?:text/|image/svg|application/)[\w.+;=-]*;base64,([\w+/=]+)")
# In binary data, a shorter run of letters would be chance.
_STRINGS = re.compile(r"[^\x00-\x08\x0b-\x1f\x7f\ufffd]{16,}")
_PDF_MARGIN = 65  # Points. Headers and footers lie within it.


class Undecodable(Exception):
    """A file whose text cannot be had, and why."""


def passages(name: str, data: bytes, is_wanted: TextTest = bool) -> Iterator[Passage]:
    """Yield the text of a file and of the files packed into it. Unwanted text may be left out."""
    return _Decoder(is_wanted).file(name, data, 0)


class _Decoder:
    def __init__(self, is_wanted: TextTest) -> None:
        self._is_wanted = is_wanted
        self._room = limits.UNPACKED_BYTES

    def file(self, name: str, data: bytes, depth: int) -> Iterator[Passage]:
        if depth > limits.ARCHIVE_DEPTH:
            raise Undecodable(f"it has over {limits.ARCHIVE_DEPTH} levels of archives")
        try:
            members = self._members(name, data)
            for inner, content in members or ():
                if inner != name:
                    yield Passage(inner, "code")
                yield from self.file(inner, content, depth + 1)
        except (zipfile.BadZipFile, tarfile.TarError, zlib.error, RuntimeError, OSError) as error:
            raise Undecodable(f"it cannot be unpacked: {error}") from None
        for passage in _unpacked(name.lower(), data, self._is_wanted) if members is None else ():
            yield _unescaped(passage)
            for uri in _DATA_URI.finditer(passage.text) if ";base64," in passage.text else ():
                yield from self.file(".xml", _from_base64(uri[1]), depth + 1)

    def _members(self, name: str, data: bytes) -> Iterator[tuple[str, bytes]] | None:
        """Unpack an archive or a compressed file. Return None for any other file."""
        if data.startswith(b"\x1f\x8b\x08"):
            inner = re.sub(r"(?:\.gz|(?<=\.svg)z)$", "", name)
            return iter([(inner, self._inflated(data, 16 + zlib.MAX_WBITS))])
        if data.startswith(b"# Sphinx inventory version 2"):
            *head, body = data.split(b"\n", 4)
            return iter([(name, b"\n".join([*head[1:3], self._inflated(body, zlib.MAX_WBITS)]))])
        if data.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            self._spend(sum(member.file_size for member in archive.infolist()))
            return ((member.filename, archive.read(member)) for member in archive.infolist())
        if data[257:262] == b"ustar" or name.endswith((".tar.bz2", ".tar.xz")):
            return self._tar_members(data)
        return None

    def _tar_members(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in archive:
                self._spend(member.size)
                content = archive.extractfile(member) if member.isfile() else None
                yield member.name, content.read() if content else b""

    def _inflated(self, data: bytes, format: int) -> bytes:
        content = zlib.decompressobj(format).decompress(data, self._room + 1)
        self._spend(len(content))
        return content

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise Undecodable(f"it unpacks to over {limits.UNPACKED_BYTES:,} bytes")


def _unpacked(name: str, data: bytes, is_wanted: TextTest) -> Iterator[Passage]:
    if data.startswith(b"%PDF-"):
        yield from _pdf_passages(data)
    elif name.endswith(_XML):
        yield from xml_passages(data)
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield from _unpacked(name, data.decode("utf-16", "replace").encode(), is_wanted)
    elif name.endswith(_HTML):
        yield from html_passages(data, is_wanted)
    elif name.endswith((".pf_index", ".pf_filter", ".pf_meta")):
        yield Passage(data.decode(errors="replace"), "stems")
    elif b"\0" in data:
        if is_wanted(data.decode("latin-1")):  # That is quick, and keeps what is ASCII.
            yield Passage("\0".join(_STRINGS.findall(data.decode(errors="replace"))), "code")
    else:
        yield from _text_passages(name, data.decode("utf-8-sig", "replace"))


def _text_passages(name: str, text: str) -> Iterator[Passage]:
    kind: Kind = "code" if name.endswith(_SCRIPTS) else "flat"
    wrapped = text.removeprefix("pagefind_dcd").removeprefix("Search.setIndex(").removesuffix(")")
    try:
        value = json.loads(wrapped) if wrapped.lstrip()[:1] in ("{", "[") else None
    except (ValueError, RecursionError):
        value = None
    if value is None:
        is_typeset = name.endswith((".tex", ".texi")) or posixpath.splitext(name)[1][1:].isdigit()
        yield Passage(_TEX_COMMAND.sub(_typeset, text) if is_typeset else text, kind)
        return
    if isinstance(value, dict) and text.startswith("Search.setIndex("):
        yield Passage("\0".join([*value.pop("terms", ()), *value.pop("titleterms", ())]), "stems")
    yield Passage("\0".join(_strings_in(value)), "flat")


def _typeset(command: re.Match[str]) -> str:
    return _TEX_SIGNS.get(command[1], "\u200b")


def _strings_in(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        match pending.pop():
            case str() as string:
                yield string
            case dict() as table:
                pending += (*table, *table.values())
            case list() as items:
                pending += items


def _unescaped(passage: Passage) -> Passage:
    """Undo the escapes of scripts, addresses and markup, which such text may hold."""
    if passage.kind == "prose":
        return passage
    text = _PERCENT.sub(lambda run: unquote(run[0]), _ESCAPE.sub(_character, passage.text))
    # Twice, since a drawing may hold markup in an attribute of other markup.
    return passage._replace(text=_TAG.sub("\u200b", html.unescape(html.unescape(text))))


def _character(escape: re.Match[str]) -> str:
    try:
        digits = escape[1] or escape[2] or escape[3]
        return chr(int(digits, 16)) if digits else escape[5] or " "
    except ValueError:
        return escape[0]


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text + "==")
    except binascii.Error:
        return b""


def _pdf_passages(data: bytes) -> Iterator[Passage]:
    """Yield the pages' text as one run, and then the margins, bookmarks and properties."""
    import pypdfium2

    body, others = [], []
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            for page in pdf:
                text, (_, low, _, high) = page.get_textpage(), page.get_bbox()
                body.append(text.get_text_bounded(bottom=low + _PDF_MARGIN, top=high - _PDF_MARGIN))
                others.append(text.get_text_bounded(top=low + _PDF_MARGIN))
                others.append(text.get_text_bounded(bottom=high - _PDF_MARGIN))
                page.close()
            others += (bookmark.get_title() for bookmark in pdf.get_toc())
            others += pdf.get_metadata_dict().values()
    except pypdfium2.PdfiumError as error:
        raise Undecodable(f"it cannot be opened: {error}") from None
    # PDFium marks a hyphen at a line's end, which may or may not belong to the word.
    text = "\n".join(body)
    for hyphen in ("", "-") if re.search("[\x02\ufffe]", text) else ("",):
        yield Passage(re.sub("[\x02\ufffe](?:\r\n)?", hyphen, text), "flat")
    yield Passage("\0".join(others), "flat")
    yield Passage(
        b"\0".join(re.findall(rb"/URI ?\(([^)]*)", data)).decode(errors="replace"), "code"
    )
