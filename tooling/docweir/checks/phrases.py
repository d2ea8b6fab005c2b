"""Phrases from the settings, however a document wraps them and stores their accents."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

_SIGNS = {"(C)": "©", "(R)": "®", "(TM)": "™", "...": "…"}  # As AsciiDoc replaces them.
_TYPED_SIGN = re.compile("|".join(map(re.escape, _SIGNS)), re.IGNORECASE)
_AS_TYPED = str.maketrans({sign: typed for typed, sign in _SIGNS.items()})


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Return the phrase in its normal form, with plain spaces, composed accents and signs."""
    words = normalize("NFC", " ".join(text.split()))
    return _TYPED_SIGN.sub(lambda typed: _SIGNS[typed[0].upper()], words)


def spellings(word: str) -> set[str]:
    """Return the word with composed and decomposed accents, and with (R) and ® alike."""
    typed = word.translate(_AS_TYPED)
    forms = (word, typed, _TYPED_SIGN.sub(lambda sign: sign[0].lower(), typed))
    return {normalize(kind, form) for form in forms for kind in ("NFC", "NFD")}


def any_of(phrases: Iterable[str]) -> str:
    """Return a pattern for the phrases, which prefers the longest."""
    forms = {form for phrase in phrases for form in spellings(plain(phrase)) if form}
    longest_first = sorted(forms, key=lambda form: (-len(form), form))
    either = "|".join(r"\s+".join(map(re.escape, form.split())) for form in longest_first)
    return f"(?:{either or '(?!)'})"
