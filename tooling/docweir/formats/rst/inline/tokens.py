"""Finding inline markup, by docutils' recognition rules and with offsets, which its nodes lack.

docutils tries one large pattern at every character. This looks only at the characters that can
make markup, and a test holds the two to the same result.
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


_NAME = r"[^\W_]++(?:[-._+:][^\W_]++)*"
_TRIGGER = re.compile(r"[*`|]|_(?![^\W_])|://")
_NAME_RUN = re.compile(r"[\w.+:-]*")
_LONGEST_NAME = 200
_WHOLE_NAME = re.compile(_NAME)
_ROLE = re.compile(f":{_NAME}:")
_NOTE = re.compile(rf"\[(?:[0-9]+|#(?:{_NAME})?|\*|{_NAME})\]_")
_SUFFIX = re.compile(rf"(:{_NAME}:)?(_{{0,2}})")
# A URL with a substitution in it, which docutils would cut there.
_BARRED_URL = re.compile(r"://[^\s<>`|*]*+(?:\|[\w-]++\|[^\s<>`|*]*+)+")
_MAY_PRECEDE = re.compile(rf"[\s{chars.openers}{chars.delimiters}]")
_MAY_FOLLOW = re.compile(rf"[\s\0{chars.closing_delimiters}{chars.delimiters}{chars.closers}]|\Z")
_KINDS: dict[str, TokenKind] = {
    "**": "strong",
    "*": "emphasis",
    "``": "literal",
    "_`": "target",
    "|": "substitution",
    "`": "interpreted",
}


def tokens(string: str) -> Iterator[Token]:
    """Yield the markup in `string`, in order. What lies between is plain text."""
    scanner = _Scanner(escape2null(string) if "\\" in string else string)
    position = 0
    while trigger := _TRIGGER.search(string, position):
        token = scanner.token(trigger.start())
        if token:
            scanner.resume = token.end
            yield token
        position = max(scanner.resume, trigger.start() + 1)


def holds_attributes(token: Token) -> bool:
    """Tell whether docweir expands attributes inside this markup, which docutils does not."""
    if token.kind == "interpreted":
        return token.role not in VERBATIM_ROLES
    return token.kind in ("strong", "emphasis", "phrase", "url")


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text  # With NUL for each backslash that escapes.
        self.resume = 0  # Markup may start here, whatever stands before it.
        self._endless: set[str] = set()  # The openers that nothing further on closes.

    def token(self, at: int) -> Token | None:
        text = self.text
        character, double = text[at], text[at : at + 2]
        if character == ":":
            return self._url(at)
        if double == "``" or double == "**":
            return self._delimited(at, double)
        if character == "`":
            return self._interpreted(at)
        if character == "_":
            return self._delimited(at, double) if double == "_`" else self._reference(at)
        if character == "*" and text[at - 1 : at + 3] == "[*]_":
            return self._reference(at + 2)
        return None if double == "||" else self._delimited(at, character)

    def _starts(self, at: int) -> bool:
        return at == self.resume or bool(_MAY_PRECEDE.match(self.text[at - 1]))

    def _ends(self, at: int) -> bool:
        return bool(_MAY_FOLLOW.match(self.text, at))

    def _is_quoted(self, start: int, inner: int) -> bool:
        """Tell whether the opener stands alone between quotes or brackets, as in "*"."""
        if start == self.resume:
            return False
        if inner == len(self.text):
            return True
        before = self.text[start - 1]
        return before != " " and chars.match_chars(before, self.text[inner])

    def _delimited(self, start: int, opener: str) -> Token | None:
        text, inner = self.text, start + len(opener)
        if not self._starts(start) or text[inner : inner + 1].isspace():
            return None
        if self._is_quoted(start, inner):
            self.resume = inner
            return None
        closer = opener.lstrip("_")
        for stop in self._closers(opener, closer, inner):
            if text[stop - 1].isspace() or (text[stop - 1] == "\0" and opener != "``"):
                continue
            end = stop + len(closer)
            if opener == "|":
                end += 2 if text.startswith("__", end) else text.startswith("_", end)
            if self._ends(end):
                if stop == inner:
                    break
                return Token(_KINDS[opener], start, end, inner, stop)
        return Token("unclosed", start, inner, start, inner)

    def _closers(self, opener: str, closer: str, position: int) -> Iterator[int]:
        if opener not in self._endless:
            while (found := self.text.find(closer, position)) >= 0:
                yield found
                position = found + 1
            self._endless.add(opener)

    def _interpreted(self, tick: int) -> Token | None:
        text, inner = self.text, tick + 1
        if text[inner : inner + 1].isspace():
            return None
        start = self._name_before(tick, _ROLE) if text[tick - 1 : tick] == ":" else None
        role = "" if start is None else text[start + 1 : tick - 1]
        if start is None:
            if not self._starts(tick):
                return None
            if self._is_quoted(tick, inner):
                self.resume = inner
                return None
            start = tick
        for stop in self._closers("`", "`", inner):
            before = text[stop - 1]
            if (before.isspace() or before == "\0") and text[stop - 2 : stop - 1] != "\0":
                continue
            suffix = _SUFFIX.match(text, stop + 1)
            assert suffix
            if self._ends(suffix.end()):
                return self._with_suffix(Token("interpreted", start, 0, inner, stop, role), suffix)
            if self._ends(stop + 1):
                return Token("interpreted", start, stop + 1, inner, stop, role.lower())
        return Token("unclosed", tick, inner, tick, inner)

    @staticmethod
    def _with_suffix(token: Token, suffix: re.Match[str]) -> Token:
        kind, start, _, inner, stop, role = token
        after, underscores = suffix.groups()
        if (role and after) or ((role or after) and underscores):
            kind = "mismatch"
        elif underscores:
            kind = "phrase"
        return Token(kind, start, suffix.end(), inner, stop, (role or (after or "")[1:-1]).lower())

    def _reference(self, at: int) -> Token | None:
        text = self.text
        if text[at - 1 : at] == "]":
            start = text.rfind("[", max(self.resume, at - _LONGEST_NAME), at)
            if start < 0 or not _NOTE.fullmatch(text, start, at + 1):
                return None
            valid = self._starts(start) and self._ends(at + 1)
            return Token("note", start, at + 1, start + 1, at - 1) if valid else None
        end = at + (2 if text.startswith("__", at) else 1)
        name = self._name_before(at, _WHOLE_NAME) if self._ends(end) else None
        return None if name is None else Token("name", name, end, name, at)

    def _name_before(self, end: int, pattern: re.Pattern[str]) -> int | None:
        """Return the first offset at which markup may start, and `pattern` reaches `end`."""
        run = _NAME_RUN.match(self.text[max(self.resume, end - _LONGEST_NAME) : end][::-1])
        for start in range(end - (run.end() if run else 0), end):
            if self._starts(start) and pattern.fullmatch(self.text, start, end):
                return start
        return None

    def _url(self, colon: int) -> Token | None:
        rest = _BARRED_URL.match(self.text, colon, colon + 2000)
        start = self._name_before(colon, _WHOLE_NAME) if rest else None
        if rest is None or start is None:
            return None
        end = colon + len(rest[0].rstrip(".,;:!?)]'\""))
        return Token("url", start, end, start, end)
