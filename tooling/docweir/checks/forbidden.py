"""Finding a variant's `forbid` phrases in a string. Lint and the build's gate match alike."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from docweir.checks.phrases import plain, spellings

# Scripts that put no space between words, or like Korean, none before a particle.
_UNSPACED = (
    "\u0e00-\u0fff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff"
    "\uff66-\uffdc\U00020000-\U0003ffff"
)
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_IS_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_LETTERS = re.compile("[a-z0-9]+")


class PhraseMatch(NamedTuple):
    phrase: str
    start: int
    end: int
    is_exact: bool  # It has the phrase's own upper and lower case.

    def starts_in(self, stretches: Sequence[tuple[int, int]]) -> bool:
        return any(start <= self.start < end for start, end in stretches)


def find_phrases(string: str, forbidden: tuple[str, ...]) -> Iterator[PhraseMatch]:
    """Yield each phrase that the string has as whole words, in any case."""
    for phrase in map(plain, forbidden) if quick_test(forbidden)(string) else ():
        for found in pattern_of(phrase).finditer(string):
            yield PhraseMatch(phrase, *found.span(), _letters(found[0]) == _letters(phrase))


@lru_cache(maxsize=16)
def quick_test(forbidden: tuple[str, ...]) -> Callable[[str], bool]:
    """Return a test that fails only for strings without the phrases, even inside longer words."""
    phrases = [(p.lower(), _LETTERS.findall(p.lower())) for p in map(plain, forbidden)]

    def is_suspect(string: str) -> bool:
        lowered = string.lower()
        for character in _INVISIBLE if not lowered.isascii() else "":
            lowered = lowered.replace(character, "")
        for phrase, words in phrases:
            for word in words:
                if word not in lowered:
                    break
            else:
                if phrase.split() != words or "".join(words) in "".join(lowered.split()):
                    return True
        return False

    return is_suspect


@lru_cache(maxsize=1024)
def pattern_of(phrase: str) -> re.Pattern[str]:
    forms = sorted(spellings(phrase), key=lambda form: (-len(form), form))
    letter = rf"(?-i:[^\W{_UNSPACED}])"  # To fold the case of so many would take long.
    start = "" if _is_unspaced(phrase[0]) else f"(?<!{letter})"
    end = "" if _is_unspaced(phrase[-1]) else f"(?!{letter})"
    either = "|".join("".join(map(_character, form, form[1:] + "\n")) for form in forms)
    return re.compile(f"{start}(?:{either}){end}", re.IGNORECASE)


def _is_unspaced(characters: str) -> bool:
    return not characters.isascii() and bool(re.search(f"[{_UNSPACED}]", characters))


def _character(this: str, following: str) -> str:
    if this == " ":
        return rf"[\s{_INVISIBLE}]+"
    if following in " \n":
        return re.escape(this)
    # A line may break between any two characters of a script without spaces.
    space = r"\s" if _is_unspaced(this + following) else ""
    own = "['’]" if this in "'’" else re.escape(this)
    return f"{own}[{space}{_INVISIBLE}]*"


def _letters(text: str) -> str:
    return _IS_INVISIBLE.sub("", plain(text)).replace(" ", "").replace("’", "'")
