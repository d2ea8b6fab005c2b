"""Finding inline markup, by docutils' recognition rules and with offsets, which its nodes lack.

docutils' own patterns take quadratic time on a long word, or on many openers that nothing closes.
These do not, and a test holds the two to the same result.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from docutils.utils import escape2null
from docutils.utils import punctuation_chars as chars

from docweir.formats.rst_myst.roles import VERBATIM_ROLES

TokenKind = Literal[
    "strong",
    "emphasis",
    "literal",
    "target",
    "substitution",
    "interpreted",
    "phrase",
    "name",
    "note",
    "url",
    "unclosed",
    "mismatch",
]


class Token(NamedTuple):
    kind: TokenKind
    start: int
    end: int
    inner_start: int
    inner_end: int
    role: str = ""


# The first part passes over a plain word quickly.
_NAME = r"(?=[^\W_]++[-._+:\]])(?:[^\W_]|[-._+:](?=[^\W_])){1,200}+"
_IN_URL = r"[^\s<>`|*]{0,2000}+"
_BEFORE = rf"(?<=[\s{chars.openers}{chars.delimiters}])"
_AFTER = rf"(?=[\s\0{chars.closing_delimiters}{chars.delimiters}{chars.closers}]|\Z)"
_MARKUP = (
    r"(?P<opener>\*\*|\*(?!\*|(?<=\[\*)\]_)|``|_`|\|(?!\|))(?!\s)"
    rf"|(?::(?P<role>{_NAME}):)?(?P<tick>`)(?![`\s])"
    rf"|\[(?P<note>#?{_NAME}|[#*])\]_{_AFTER}"
    # The URL is one with a substitution in it, which docutils would cut there.
    rf"|(?P<name>{_NAME})(?:__?{_AFTER}|(?P<url>://{_IN_URL}(?:\|[\w-]++\|{_IN_URL})+))"
)
# Markup may start right after other markup, whatever the character before it.
_AT_ONCE, _LATER = re.compile(_MARKUP), re.compile(f"{_BEFORE}(?:{_MARKUP})")
_CLOSERS = {
    "**": re.compile(rf"(?<![\s\0])\*\*{_AFTER}"),
    "*": re.compile(rf"(?<![\s\0])\*{_AFTER}"),
    "``": re.compile(rf"(?<!\s)``{_AFTER}"),
    "_`": re.compile(rf"(?<![\s\0])`{_AFTER}"),
    "|": re.compile(rf"(?<![\s\0])\|_{{0,2}}{_AFTER}"),
    "`": re.compile(rf"(?<!(?<!\0)[\s\0])`(?::(?P<role>{_NAME}):)?(?P<link>__?)?{_AFTER}"),
}
_KINDS: dict[str, TokenKind] = {
    "**": "strong",
    "*": "emphasis",
    "``": "literal",
    "_`": "target",
    "|": "substitution",
}


def tokens(string: str) -> Iterator[Token]:
    """Yield the markup in `string`, in order. What lies between is plain text."""
    text, position = escape2null(string), 0  # With NUL for each backslash that escapes.
    endless: set[str] = set()  # The openers that nothing further on closes.
    while found := _AT_ONCE.match(text, position) or _LATER.search(text, position):
        start, inner = found.span()
        opener = found["opener"] or found["tick"]
        if not opener:
            token = _reference(found)
        elif start > position and not found["role"] and _is_quoted(text, start, inner):
            position = inner
            continue
        else:
            closer = None if opener in endless else _CLOSERS[opener].search(text, inner)
            if closer is None:
                endless.add(opener)
            token = _delimited(opener, found, closer)
        yield token
        position = token.end


def holds_attributes(token: Token) -> bool:
    """Tell whether docweir expands attributes inside this markup, which docutils does not."""
    if token.kind == "interpreted":
        return token.role not in VERBATIM_ROLES
    return token.kind in ("strong", "emphasis", "phrase", "url")


def _is_quoted(text: str, start: int, inner: int) -> bool:
    """Tell whether an opener stands alone between quotes or brackets, as in "*"."""
    before = text[start - 1]
    return inner == len(text) or (before != " " and chars.match_chars(before, text[inner]))


def _delimited(opener: str, found: re.Match[str], closer: re.Match[str] | None) -> Token:
    start, inner = found.span()
    if closer is None or closer.start() == inner:
        return Token("unclosed", inner - len(opener), inner, inner - len(opener), inner)
    stop, end = closer.span()
    if opener != "`":
        return Token(_KINDS[opener], start, end, inner, stop)
    role = found["role"] or closer["role"] or ""
    kind: TokenKind = "phrase" if closer["link"] else "interpreted"
    if (found["role"] and closer["role"]) or (role and closer["link"]):
        kind = "mismatch"
    return Token(kind, start, end, inner, stop, role.lower())


def _reference(found: re.Match[str]) -> Token:
    start, end = found.span()
    if found["url"]:
        end = start + len(found[0].rstrip(".,;:!?)]'\""))
        return Token("url", start, end, start, end)
    kind: TokenKind = "note" if found["note"] else "name"
    return Token(kind, start, end, *found.span(kind))
