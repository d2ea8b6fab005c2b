"""Fitting a replacement into its sentence, so that it neither takes nor leaves punctuation."""

import re
from typing import NamedTuple

# Abbreviations whose full stop may end the sentence too, and those that always lead on.
_CLOSING = re.compile(r"(?i)\b(?:etc|et al|inc|ltd|corp|co)\Z")
_LEADING = re.compile(r"(?i)\b(?:vs|cf|viz|approx|ca|incl|excl|resp|e\.? ?g|i\.? ?e|a\.k\.a)\Z")
_AT_THE_END = re.compile(r"""["'”’]*\s*\Z""")
_BEFORE_A_CAPITAL = re.compile(r"""["'”’]*\s+["'“‘(]*(\w)""")
_EDGES = re.compile(r"""([\s,;:("“]*)(.*?)([\s,;:?!)"”]*)""", re.DOTALL)
_QUOTED = re.compile(r"""(?:^|[\s(\[])["'“‘«„]`?\Z""")
_QUOTE_ENDS = re.compile(r"""[.,;:?!]?`?["'”’»“](?!\w)""")
_CONTEXT = 4


class Fitted(NamedTuple):
    start: int
    end: int
    new: str


def is_quoted(text: str, start: int, end: int) -> bool:
    """Whether the text speaks of these words, or cites them, rather than uses them."""
    opens = _QUOTED.search(text, max(start - _CONTEXT, 0), start)
    return bool(opens and _QUOTE_ENDS.match(text, end))


def fitted(text: str, start: int, end: int, new: str) -> Fitted | None:
    """What to replace with what, or None if only the writer knows where the sentence ends."""
    old = text[start:end]
    if _letters(old) != _letters(new) and _letters(new):  # Or else punctuation is the point.
        before, _, after = _edges(old)
        start += len(before) if new[0].isalnum() else 0
        end -= len(after) if new[-1].isalnum() else 0
    if new[-1:] in ".,;:" and text[end - 1 : end] != new[-1:] and text[end : end + 1] == new[-1:]:
        end += 1  # The text has it already.
    elif new[-1:].isalnum() and _letters(old) != _letters(new):
        return _with_full_stop(text, start, end, new)
    return Fitted(start, end, new)


def _with_full_stop(text: str, start: int, end: int, new: str) -> Fitted | None:
    """An abbreviation's full stop goes with it, unless it ends the sentence too."""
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
    space = " " if text[word_end + 1].isalnum() else ""
    return Fitted(start, word_end + 1, new + space)


def _edges(old: str) -> tuple[str, ...]:
    match = _EDGES.fullmatch(old)
    assert match
    before, words, after = match.groups()
    if words.count("(") != words.count(")"):  # As in "file(s)".
        return "", old, ""
    return (before, words, after) if words else ("", old, "")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()
