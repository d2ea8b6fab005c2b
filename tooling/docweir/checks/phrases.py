"""Phrases from the settings, however a document wraps them and stores their accents."""

import re
from collections.abc import Iterable
from unicodedata import normalize


def plain(text: str) -> str:
    """The one spelling that stands for all of a phrase's."""
    return normalize("NFC", " ".join(text.split()))


def spellings(word: str) -> set[str]:
    """With each accent as part of its letter, and as a character of its own."""
    return {normalize("NFC", word), normalize("NFD", word)}


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the phrases, which prefers the longest."""
    forms = {form for phrase in phrases for form in spellings(plain(phrase)) if form}
    longest_first = sorted(forms, key=lambda form: (-len(form), form))
    either = "|".join(r"\s+".join(map(re.escape, form.split())) for form in longest_first)
    return f"(?:{either or '(?!)'})"
