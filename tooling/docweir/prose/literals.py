"""The strings that a text must hold before a pattern can match in it."""

import re
from typing import NamedTuple

from docweir import limits
from docweir.prose.dialect import tokens_of

AnyOf = frozenset[str]
EDGE = "\0"  # In a string, where a word must start or end.

_EMPTY: AnyOf = frozenset({""})
_MOST_SPELLINGS = 16
_NEED_NOTHING = ("(?!", "(?<=", "(?<!")
_TAKES_NO_ROOM = re.compile(r"\\B|\(\?[ims]+\)")
_EDGES = ("^", "$", r"\b", r"\A", r"\z", r"\Z")
_OPENS_A_GROUP = re.compile(r"\(|\(\?(?:[ims]*:|>|<?[=!])")
_ANY_OF_MANY = re.compile(
    r"\.|\\[wWSdD]|\[\^?(?!\^)(?:a-z|A-Z|0-9|\\[\WwWsSdDnt]|[^\\\[\]-])+(?:(?<!\[)-)?\]"
)
_FEW_CHARACTERS = re.compile(r"\[(?!\^)((?:\\n|[^\\\[\]-]){1,4})\]")
_IN_A_WORD = re.compile(
    r"[^ .^$]|\\[wdb.?!-]|\[(?:a-z|A-Z|0-9|[\w.,;:?!])+\]|\(\?[im]*[:)]|\{[\d,]+\}"
)
_REPEAT = re.compile(r"[?*+]|\{(\d{1,2})(?:,(\d{0,3}))?\}")
_WHITESPACE = re.compile(r"\s")
_ONLY_WORDS = bytes(code if bytes([code]).isalnum() else 32 for code in range(256))
_WORD = re.compile(r"(?:(?<=[^a-z0-9])())?([a-z0-9]+)(?:(?=[^a-z0-9])())?")


class _UnknownSyntaxError(Exception):
    pass


class _Part(NamedTuple):
    spellings: AnyOf | None  # All that it can match, where that is little.
    needs: list[AnyOf]


def folded(text: str) -> str:
    """Return the text in the form in which the strings of `required` are looked for."""
    # `regex` takes the two Turkish letters for an i, and `casefold` does not.
    plain = text.replace("İ", "i").replace("ı", "i").casefold().replace("\n", " ")
    return plain if plain.isprintable() else _WHITESPACE.sub(" ", plain)


def words_of(text: str) -> list[bytes]:
    """Return the runs of ASCII letters and digits."""
    return text.encode("ascii", "replace").translate(_ONLY_WORDS).split()


def longest_word(string: str) -> str:
    """Return the longest word, with an `EDGE` on each side where it cannot go on."""
    words = (
        f"{'' if word[1] is None else EDGE}{word[2]}{'' if word[3] is None else EDGE}"
        for word in _WORD.finditer(string)
    )
    return max(words, key=len, default="")


def required(pattern: str) -> list[AnyOf] | None:
    """Return sets of strings, the most telling first. Each match needs one string of each.

    None for a pattern with rare syntax, which may as well be a mistake.
    """
    tokens = tokens_of(pattern)[::-1]
    try:
        whole = _alternatives(tokens, 0)
    except _UnknownSyntaxError:
        return None
    return None if tokens else sorted(_needs(whole), key=_worth, reverse=True)


def fits_in_a_word(pattern: str) -> bool:
    """Return whether it can neither match a space nor look past one."""
    return all(map(_IN_A_WORD.fullmatch, tokens_of(pattern)))


def _worth(strings: AnyOf) -> int:
    return min(len(longest_word(string)) for string in strings)


def _needs(part: _Part) -> list[AnyOf]:
    sets = part.needs if part.spellings is None else [part.spellings]
    return [strings for strings in sets if all(string.strip(EDGE) for string in strings)]


def _alternatives(tokens: list[str], depth: int) -> _Part:
    if depth > limits.NESTING:
        raise _UnknownSyntaxError
    branches = [_sequence(tokens, depth)]
    while tokens[-1:] == ["|"]:
        tokens.pop()
        branches.append(_sequence(tokens, depth))
    if len(branches) == 1:
        return branches[0]
    if all(branch.spellings for branch in branches):
        return _Part(frozenset().union(*(branch.spellings or () for branch in branches)), [])
    best = [max(_needs(branch), key=_worth, default=_EMPTY) for branch in branches]
    return _Part(None, [frozenset().union(*best)])


def _sequence(tokens: list[str], depth: int) -> _Part:
    run, needs, is_whole = _EMPTY, [], True
    while tokens and tokens[-1] not in ("|", ")"):
        looks_ahead = tokens[-1] == "(?="
        part = _repeated(_atom(tokens, depth), tokens)
        more = part.spellings
        if more and (min(len(run), len(more)) == 1 or len(run) * len(more) <= _MOST_SPELLINGS):
            run = frozenset([head + tail for head in run for tail in more])
        else:
            needs += [run, *part.needs]
            run, is_whole = more or _EMPTY, False
        if looks_ahead:  # The text must go on like that, but the rest of the pattern starts before.
            needs, run, is_whole = [*needs, run], _EMPTY, False
    return _Part(run, []) if is_whole else _Part(None, [*needs, run])


def _atom(tokens: list[str], depth: int) -> _Part:
    token = tokens.pop()
    if token.isalnum():
        # A word at a time is quicker. A repeat takes only its last letter.
        while len(tokens) > 1 and tokens[-1].isalnum() and tokens[-2][0] not in "?*+{":
            token += tokens.pop()
        return _spelled([token])
    if _OPENS_A_GROUP.fullmatch(token):
        inner = _alternatives(tokens, depth + 1)
        if not tokens:
            raise _UnknownSyntaxError
        tokens.pop()
        return _Part(_EMPTY, []) if token in _NEED_NOTHING else inner
    if token in _EDGES and not _is_repeated(tokens):
        return _Part(frozenset({EDGE}), [])
    if _TAKES_NO_ROOM.fullmatch(token) and not _is_repeated(tokens):
        return _Part(_EMPTY, [])
    if few := _FEW_CHARACTERS.fullmatch(token):
        return _spelled(list(few[1].replace(r"\n", "\n")))
    if token in (r"\s", r"\n", r"\t"):
        return _spelled([" "])
    if _ANY_OF_MANY.fullmatch(token):
        return _Part(None, [])
    if re.fullmatch(r"\\[\W_]|[^\\\[?*+^$]", token):
        return _spelled([token[-1]])
    raise _UnknownSyntaxError


def _spelled(strings: list[str]) -> _Part:
    # Beyond ASCII, libraries disagree on which letters are one letter in two cases.
    is_plain = all(string.isascii() or string.upper() == string.lower() for string in strings)
    is_plain = is_plain and not any(EDGE in string for string in strings)
    return _Part(frozenset(map(folded, strings)) if is_plain else None, [])


def _is_repeated(tokens: list[str]) -> bool:
    return bool(tokens) and tokens[-1][0] in "?*+{" and tokens[-1] != "{"


def _repeated(part: _Part, tokens: list[str]) -> _Part:
    if not _is_repeated(tokens):
        return part
    repeat = _REPEAT.fullmatch(tokens.pop())
    if repeat is None or (repeat[2] and int(repeat[2]) < int(repeat[1])):
        raise _UnknownSyntaxError
    if tokens[-1:] in (["?"], ["+"]):
        tokens.pop()
    if repeat[0] == "?" and part.spellings:
        return _Part(part.spellings | _EMPTY, [])
    if int(repeat[1] or 0) > 1 and part.spellings and len(part.spellings) == 1:
        part = _Part(frozenset(string * 2 for string in part.spellings), [])
    return _Part(None, _needs(part) if repeat[0] == "+" or int(repeat[1] or 0) else [])
