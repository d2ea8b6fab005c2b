"""Numbers as Asciidoctor reads and counts them."""

import re

_INTEGER = re.compile(r"\s*([-+]?[0-9]{1,18})")
_ROMAN = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC")),
    *((50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)
_WRAPS_TO = {"z": "aa", "Z": "AA", "9": "10"}


def integer(string: str | None) -> int:
    """Return the integer that `string` starts with, or 0."""
    found = _INTEGER.match(string) if string else None
    return int(found[1]) if found else 0


def successor(value: str) -> str:
    """Return a counter's next value: "9" gives "10", "a" gives "b", and "Z" gives "AA"."""
    if str(number := integer(value)) == value:
        return str(number + 1)
    stem = value.rstrip("".join(_WRAPS_TO))
    wrapped = "".join(_WRAPS_TO[character][1] for character in value[len(stem) :])
    if wrapped and not stem[-1:].isalnum():
        return stem + _WRAPS_TO[value[len(stem)]][0] + wrapped
    following = chr(ord(stem[-1]) + 1) if stem[-1] < "\ud7ff" else stem[-1]
    return stem[:-1] + following + wrapped


def roman(number: int) -> str:
    letters = ""
    for size, letter in _ROMAN:
        count, number = divmod(number, size)
        letters += letter * count
    return letters
