"""Fitting a replacement into its sentence, so that it neither takes nor leaves punctuation."""

import re
from typing import NamedTuple

# Abbreviations whose full stop may end the sentence too, and those that always lead on.
_CLOSING = re.compile(r"(?i)\b(?:etc|et al|inc|ltd|corp|co)\Z")
_LEADING = re.compile(r"(?i)\b(?:vs|cf|viz|approx|ca|incl|excl|resp|e\.? ?g|i\.? ?e|a\.k\.a)\Z")
_AT_THE_END = re.compile(r"""["'”’]*\s*\Z""")
_BEFORE_A_CAPITAL = re.compile(r"""["'”’]*\s+["'“‘(]*(\w)""")
_EDGES = re.compile(r"""([\s,;:("“]*)(.*?)([\s,;:?!)"”]*)""", re.DOTALL)
_ALL_EDGES = re.compile(r"([\W_]*)(.*?)([\W_]*)", re.DOTALL)


class Fitted(NamedTuple):
    start: int
    end: int
    new: str


def fitted(text: str, start: int, end: int, new: str) -> Fitted | None:
    """Return the range to replace and its new text, or None if only the writer can tell."""
    old = text[start:end]
    letters, new_letters = _letters(old), _letters(new)
    if letters == new_letters or not (letters and new_letters):  # Punctuation is the point.
        return _without_doubling(text, start, end, new)
    respells = is_respelling(old, new)
    before, after = _edges(old, _ALL_EDGES if respells else _EDGES)
    start += before if new[0].isalnum() else 0
    end -= after if new[-1].isalnum() else 0
    fit_to = _with_full_stop if new[-1].isalnum() and not respells else _without_doubling
    fit = fit_to(text, start, end, new)
    return None if fit is None or _joins_words(text, fit) else fit


def _without_doubling(text: str, start: int, end: int, new: str) -> Fitted:
    has_it = new[-1:] in ".,;:" and text[end - 1] != new[-1:] and text[end : end + 1] == new[-1:]
    return Fitted(start, end + has_it, new)


def _joins_words(text: str, fit: Fitted) -> bool:
    start, end, new = fit
    sides = (
        (text[start - 1 : start], text[start], new[0]),
        (text[end : end + 1], text[end - 1], new[-1]),
    )
    return any(near.isalnum() and now.isalnum() and not was.isalnum() for near, was, now in sides)


def _with_full_stop(text: str, start: int, end: int, new: str) -> Fitted | None:
    """Replace an abbreviation's full stop with it, unless that ends the sentence too."""
    word_end = end - 1 if text[end - 1] == "." else end
    word = text[start:word_end]
    closes, leads = _CLOSING.search(word), _LEADING.search(word)
    if text[word_end : word_end + 1] != "." or text.startswith("..", word_end):
        return Fitted(start, end, new)
    if word_end == end and not (closes or leads):
        return Fitted(start, end, new)  # A word that ends a sentence.
    following = _BEFORE_A_CAPITAL.match(text, word_end + 1)
    is_capital = following is not None and following[1].isupper()
    if _AT_THE_END.match(text, word_end + 1) or (is_capital and closes):
        return Fitted(start, word_end, new)
    if is_capital and not leads:
        return None
    space = " " if leads and text[word_end + 1].isalnum() else ""
    return Fitted(start, word_end + 1, new + space)


def _edges(old: str, pattern: re.Pattern[str]) -> tuple[int, int]:
    """Count the punctuation that a match has before its words, and after them."""
    match = pattern.fullmatch(old)
    assert match
    before, words, after = match.groups()
    is_whole = words.count("(") == words.count(")")  # Unlike "file(s".
    return (len(before), len(after)) if is_whole else (0, 0)


def is_respelling(old: str, new: str) -> bool:
    """Return whether only capitals, spaces and punctuation differ."""
    return _letters(old).lower() == _letters(new).lower()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
