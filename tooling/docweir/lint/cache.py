"""The cache file: plain data with a checksum. Any trouble with it only makes a run slower."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
from msgspec import Struct

import docweir
from docweir.checks import Summary
from docweir.checks.rule import NameValues
from docweir.lint.proof.compare import Difference
from docweir.model import Change, Outline, Problem

_FOLDER = ".docweir-cache"
_CHECKSUM_BYTES = 16
_NOT_IN_LINT = {"__pycache__", "adopt", "build", "lsp", "refactor", "report", "serve", "sphinxext"}


class PageEntry(Struct, array_like=True, gc=False):
    facts: dict[str, str]  # It holds for as long as these do.
    summary: Summary
    differences: tuple[Difference, ...] = ()  # In a trial of fixes, from the page without them.


class FileEntry(Struct, array_like=True, gc=False):
    digest: str
    format: str
    outline: Outline
    problems: list[Problem]  # Of the rules that read the whole file as typed.


class Contents(Struct, array_like=True):
    name_values: NameValues | None = None
    pages: dict[str, PageEntry] = {}
    files: dict[str, FileEntry] = {}
    vale_answers: dict[bytes, bytes] = {}  # So that an edit sends Vale only the blocks it changed.
    verdicts: dict[bytes, tuple[tuple[Change, ...], bool]] = {}  # Proven fixes, and if unsafe.


def cache_key(*inputs: object) -> str:
    """A hash of the inputs that every result depends on, and of the code that makes results."""
    return _checksum(msgspec.msgpack.encode([_code_digest(), *inputs])).hex()


def load(root: Path, key: str) -> Contents:
    file = _file(root)
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        data = file.read_bytes() if file.is_file() else b""
        body = data[_CHECKSUM_BYTES:]
        if data[:_CHECKSUM_BYTES] == _checksum(key.encode() + body):
            return msgspec.msgpack.decode(body, type=Contents)
    return Contents()


def save(root: Path, key: str, contents: Contents) -> None:
    from docweir.source.atomic import replace_file

    file = _file(root)
    if not os.environ.get("DOCWEIR_CACHE_DIR") and file.parent.is_symlink():
        return  # A link that came with the sources could lead anywhere.
    body = msgspec.msgpack.encode(contents)
    with suppress(OSError):
        if not file.parent.is_dir():
            file.parent.mkdir(parents=True, exist_ok=True)
            (file.parent / ".gitignore").write_text("*\n")
        replace_file(file, _checksum(key.encode() + body) + body, durable=False)


def _file(root: Path) -> Path:
    if shared := os.environ.get("DOCWEIR_CACHE_DIR"):
        return Path(shared, f"lint-{_checksum(os.fsencode(root)).hex()}")
    return root / _FOLDER / "lint"


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:_CHECKSUM_BYTES]


@cache
def _code_digest() -> bytes:
    digest = hashlib.sha256(sys.version.encode())
    top = str(Path(docweir.__file__).parent)
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(set(folders) - (_NOT_IN_LINT if folder == top else {"__pycache__"}))
        for name in sorted(name for name in names if name.endswith(".py")):
            with open(f"{folder}{os.sep}{name}", "rb", buffering=0) as file:  # noqa: PTH123
                digest.update(file.read())
    # A library's first file changes with its release, and finding it imports nothing.
    for library in ("docutils", "regex"):
        if (spec := find_spec(library)) and spec.origin:
            status = Path(spec.origin).stat()
            digest.update(f"{status.st_size} {status.st_mtime_ns}".encode())
    return digest.digest()
