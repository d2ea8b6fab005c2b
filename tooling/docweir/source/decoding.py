"""From bytes to text."""

from docweir.errors import Place, UnreadableError

_ADVICE = "Save the file as UTF-8."


def decode(path: str, data: bytes, encoding: str = "") -> str:
    """Return a file's text as `SourceFile` holds it. It is UTF-8 unless its include says not."""
    try:
        text = data.decode(encoding or "utf-8").removeprefix("\ufeff")
        if encoding:
            text.encode()  # A few encodings can give half a character.
    except UnicodeError as error:
        if encoding or not isinstance(error, UnicodeDecodeError):
            cause = f"not {encoding}, as its include says. Name its right encoding there."
            raise UnreadableError(path, cause) from None
        place = Place(path, data.count(b"\n", 0, error.start) + 1)
        cause = f"not UTF-8 (byte 0x{data[error.start]:02X}). {_ADVICE}"
        raise UnreadableError(place, cause) from None
    # UTF-16 with no byte order mark can be valid UTF-8. It has a zero byte at each line end.
    if not encoding and "\0" in text and text.count("\0") >= max(2, text.count("\n")):
        raise UnreadableError(Place(path, 1), f"not UTF-8 (zero bytes, as in UTF-16). {_ADVICE}")
    return with_plain_line_ends(text)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
