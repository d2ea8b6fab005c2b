"""What a replacement does to the words next to it."""

import re
from typing import NamedTuple

from docweir.prose.punctuation import is_respelling
from docweir.prose.usage import starts_a_sentence

_CONTEXT = 40
_ARTICLE = re.compile(r"""(?<![^\s("“])([Aa]n?)\s+["'“‘(]?\Z""")
_LAST_WORD = re.compile(r"(\w+)\s+\Z")
_NEXT_WORD = re.compile(r"\s+(\w+)")
_WORD = re.compile(r"\w+")
# The spelling of "hour", "unit", "one" and "SQL" does not tell how they start.
_VOWEL = re.compile(r"(?i:[ai]|e(?![uw])|o(?!n[ce])|u(?:[lmpx]|n[^ia]))")
_CONSONANT = re.compile(r"(?i:[bcdgjkpqtvwyz]|us[ae])|[FLMNRSflmnrs][a-z]{0,2}[aeiouy]")


class Article(NamedTuple):
    start: int
    end: int
    word: str  # What it must become, or "" if only the writer can tell.


def article_for(text: str, start: int, end: int, new: str) -> Article | None:
    """Return the "a" or "an" before the words, unless it surely fits `new` too."""
    found = _ARTICLE.search(text, max(start - _CONTEXT, 0), start)
    if found is None or is_respelling(text[start:end], new):
        return None
    typed = found[1]
    word = typed[0] + "n" if _VOWEL.match(new) else typed[0] if _CONSONANT.match(new) else ""
    if word == typed or (not word and text[start:end][:3] == new[:3]):
        return None
    is_a_letter = typed == "A" and not starts_a_sentence(text, found.start(1))  # As in "plan A".
    return Article(*found.span(1), "" if is_a_letter else word)


def repeats_a_neighbor(text: str, start: int, end: int, new: str) -> bool:
    """Return whether `new` would double a word, as "and so on" does after "and"."""
    olds, news = (_WORD.findall(words.lower()) for words in (text[start:end], new))
    if not (olds and news):
        return False
    before = _LAST_WORD.search(text, max(start - _CONTEXT, 0), start)
    after = _NEXT_WORD.match(text, end)
    return any(
        neighbor and neighbor[1].lower() == news[side] != olds[side]
        for neighbor, side in ((before, 0), (after, -1))
    )
