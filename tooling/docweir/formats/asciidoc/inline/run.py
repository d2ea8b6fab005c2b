"""Characters with their origins, and the tokens that stand in them for recognised markup.

A token is one character from the planes that Unicode leaves unassigned. Its range says how later
patterns must treat it, and its place in the range is the number of its element.
"""

import re
from array import array
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

TOKENS_PER_KIND = 0x20000
OPEN = 0x40000
CLOSE = 0x60000
LEAF = 0x80000  # Markup with no text around which to open and close, such as an image.
SYMBOL = 0xA0000  # A replacement or a character reference.
SHIELD = 0xC0000  # A passthrough, until all the substitutions have run.

# "<", ">" and "&" that nothing has escaped, and which a browser therefore takes for HTML.
RAW_LT, RAW_GT, RAW_AMP = "\U0003fffa", "\U0003fffb", "\U0003fffc"

# Parts of character classes.
WORD = r"\w\u0300-\u036f"
SPACE = r" \t\n\r\f\v"
TAGS = f"{chr(OPEN)}-{chr(SYMBOL - 1)}"
SYMBOLS = f"{chr(SYMBOL)}-{chr(SHIELD - 1)}"
SHIELDS = f"{chr(SHIELD)}-{chr(SHIELD + TOKENS_PER_KIND - 1)}"
# HTML spells each of these with a semicolon at the end, which several rules look at.
ENTITIES = f";<>&{SYMBOLS}"

TOKEN = f"[{chr(OPEN)}-{chr(SHIELD + TOKENS_PER_KIND - 1)}]"
RESERVED = f"[{RAW_LT}-{chr(SHIELD + TOKENS_PER_KIND - 1)}]"

_COUNTING = array("I", range(4096))


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Return a pattern, compiled at its first use: most runs need few of them."""
    return re.compile(source, re.MULTILINE)


def any_of(signs: Iterable[str]) -> str:
    """Return a pattern that finds any of these strings."""
    return "|".join(map(re.escape, sorted(set(signs))))


def kind_of(token: str) -> int:
    return ord(token) & -TOKENS_PER_KIND


def number_of(token: str) -> int:
    return ord(token) % TOKENS_PER_KIND


class Run(Struct, eq=False, gc=False):
    """A string, and for each character its number in the `Origins` of the text being parsed."""

    string: str
    origins: "array[int]"

    @classmethod
    def numbered(cls, string: str, first: int) -> "Run":
        """Make a run of text from outside, in which nothing may pass for a token."""
        if not string.isascii():
            string = pattern(RESERVED).sub("\ufffd", string)
        end = first + len(string)
        if end <= len(_COUNTING):
            return cls(string, _COUNTING[first:end])
        return cls(string, array("I", range(first, end)))

    def cut(self, start: int, end: int | None = None) -> "Run":
        return Run(self.string[start:end], self.origins[start:end])

    def stripped(self) -> "Run":
        start = len(self.string) - len(self.string.lstrip(" \t\n"))
        return self.cut(start, len(self.string.rstrip(" \t\n")))

    def ends(self, start: int, end: int) -> "Ends":
        return self.origins[start], self.origins[end - 1]

    def edited(self, edits: Iterable["Edit"]) -> "Run":
        """Return a copy with these edits, which come in order and do not overlap."""
        string, origins = self.string, self.origins
        parts: list[str] = []
        moved = origins[:0]
        done = 0
        for start, end, new in edits:
            parts.append(string[done:start])
            moved += origins[done:start]
            if isinstance(new, Run):
                parts.append(new.string)
                moved += new.origins
            elif new:
                parts.append(new)
                moved += origins[start : start + 1] * len(new)
            done = end
        if not parts:
            return self
        parts.append(string[done:])
        moved += origins[done:]
        return Run("".join(parts), moved)

    def unescaped(self, character: str) -> "Run":
        """Return a copy without the backslashes that stand before `character`."""
        if "\\" not in self.string:
            return self
        escapes = pattern(re.escape("\\" + character)).finditer(self.string)
        return self.edited(dropping(escape.start()) for escape in escapes)


# The origins of the first and the last character of some markup.
Ends = tuple[int, int]
# A range and what replaces it. A plain string takes the origin of the range's first character.
Edit = tuple[int, int, str | Run]


def dropping(index: int) -> Edit:
    return index, index + 1, ""
