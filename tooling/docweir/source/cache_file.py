"""A file of the cache: plain data with a key and a checksum. Any trouble with it is only a miss."""

import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

_FOLDER = ".docweir-cache"
_CHECKSUM_BYTES = 4
_Data = TypeVar("_Data")


def key_of(*inputs: object) -> str:
    return _hash(msgspec.msgpack.encode(inputs, order="deterministic"))


def load(root: Path, name: str, key: str, kind: type[_Data]) -> _Data | None:
    file = _file(root, name)
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        data = file.read_bytes() if file.is_file() else b""
        body = memoryview(data)[len(key) + _CHECKSUM_BYTES :]
        if data.startswith(_header(key, body)):
            return msgspec.msgpack.decode(body, type=kind)
    return None


def save(root: Path, name: str, key: str, data: object) -> None:
    from docweir.source.atomic import replace_file

    file = _file(root, name)
    if not os.environ.get("DOCWEIR_CACHE_DIR") and file.parent.is_symlink():
        return  # A link that came with the sources could lead anywhere.
    with suppress(OSError, UnicodeEncodeError):
        body = msgspec.msgpack.encode(data)
        if not file.parent.is_dir():
            file.parent.mkdir(parents=True, exist_ok=True)
            (file.parent / ".gitignore").write_text("*\n")
        replace_file(file, _header(key, body) + body, durable=False)


def _file(root: Path, name: str) -> Path:
    if shared := os.environ.get("DOCWEIR_CACHE_DIR"):
        return Path(shared, f"{name}-{_hash(os.fsencode(root))}")
    return root / _FOLDER / name


def _header(key: str, body: bytes | memoryview) -> bytes:
    return key.encode() + zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
