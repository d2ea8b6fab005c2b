"""From bytes to text, and what becomes of a file that is not UTF-8."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from docweir.errors import UnreadableError

_IS_FORGIVING = ContextVar("is_forgiving", default=False)


@contextmanager
def forgiving() -> Iterator[None]:
    """Meanwhile, a file that cannot be read stops nothing. This is for lint, which reports it."""
    token = _IS_FORGIVING.set(True)
    try:
        yield
    finally:
        _IS_FORGIVING.reset(token)


def is_forgiving() -> bool:
    return _IS_FORGIVING.get()


def decode(path: str, data: bytes) -> str:
    """The text of a UTF-8 file, as `SourceFile` holds it."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UnreadableError(
            f"{path}:{line}: not UTF-8 (byte 0x{error.object[error.start]:02X}). "
            "Save the file as UTF-8."
        ) from None
    # UTF-16 with no byte order mark can be valid UTF-8. It has a zero byte at each line end.
    if "\0" in text and text.count("\0") >= max(2, text.count("\n")):
        raise UnreadableError(
            f"{path}:1: not UTF-8 (zero bytes, as in UTF-16). Save the file as UTF-8."
        )
    return with_plain_line_ends(text)


def legible_part(data: bytes) -> str:
    """The ASCII of a file in another encoding, which is enough to find its IDs and includes."""
    return with_plain_line_ends(data.translate(None, b"\0\xfe\xff").decode("utf-8-sig", "replace"))


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
