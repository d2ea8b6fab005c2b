"""Telling an ordinary word in running prose from a name, a value or a citation.

Each test lists what prose looks like, so whatever nobody thought of fails it.
"""

import regex

from docweir.model import Prose

TITLES = ("heading", "caption", "header")
_CONTEXT = 200  # Characters on each side of a match.
# Names are punctuated in ASCII, and scripts without spaces need none around a Latin word.
_BREAK = r"(?:[\s\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]|[—–…、。\uff01-\uff1f]|\u200b)"
_OPENERS = r"""["'¿¡\p{Ps}\p{Pi}--{]"""
_CLOSERS = r"""[.,;:?!"'®™\p{Pe}\p{Pf}\p{Pi}--}]"""
# Any other word after a hyphen may make a name, as in "nvidia-smi".
_PREFIXES = "anti|cross|inter|intra|multi|non|post|pre"
_SUFFIXES = (
    "accelerated|aware|backed|based|capable|compatible|compliant|dependent|driven|enabled|free|"
    "friendly|independent|like|made|managed|native|only|powered|provided|ready|related|specific|"
    "style|supplied|supported"
)


def _before(pattern: str) -> regex.Pattern[str]:
    return regex.compile(rf"(?:{pattern})\Z", regex.V1 | regex.REVERSE)


def _after(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.V1)


_STARTS = rf"(?:\A|{_BREAK}){_OPENERS}*"
_ENDS = rf"{_CLOSERS}*(?:\Z|{_BREAK})"
_WORD_STARTS = _before(rf"{_STARTS}(?P<prefix>(?i:{_PREFIXES})-)?")
_WORD_ENDS = _after(rf"(?P<suffix>-(?i:{_SUFFIXES}))?(?:['’]s|\(s\))?{_ENDS}")
_SIGN_STARTS = _before(rf"{_STARTS}(?P<word>[\w'’-]*\w{_CLOSERS}*)?")
_SIGN_ENDS = _after(rf"(?P<word>\w[\w'’-]*)?{_ENDS}")
_OPENER = _after(rf"{_OPENERS}|{_BREAK}")
_AS_ARGUMENT = _before(r"(?:(?<!\S)--?\p{L}[\w-]*|=)\s+")
_AS_COMMAND = _after(r"\s+(?:--?\p{L}|:?=)")
_CITED_FROM = _before(r"""(?:\A|[\s(\[])["'“‘«„\[]`?""")
_CITED_TO = _after(r"""[.,;:?!]?`?["'”’»“\]](?!\w)""")
_QUOTATION_FROM = _before(r"""(?:\A|[\s(\[])["“«„][^"“”«»„]*""")
_SENTENCE_START = _before(rf"(?:\A|[.?!:]{_CLOSERS}*\s+){_OPENERS}*")
_CAPITALIZED_AFTER = _after(r"\s+(?!I\b)\p{Lu}\p{Ll}*\b")
_CAPITALIZED_BEFORE = _before(r"[\w,]\s+\p{Lu}\w*\s+")
_LONG_SMALL_WORD = _after(r"(?<!\S)\p{Ll}{5}")


def is_a_word(text: str, start: int, end: int, new: str) -> bool:
    """Return whether only a sentence's spaces and punctuation touch `text[start:end]`.

    That rules out a part of an option, a variable, a path or an address.
    """
    old = text[start:end]
    is_sign = not any(map(str.isalnum, old))
    before, after = (_SIGN_STARTS, _SIGN_ENDS) if is_sign else (_WORD_STARTS, _WORD_ENDS)
    left = before.match(_text_before(text, start + old[0].isspace()))
    right = after.match(text, end - old[-1].isspace())
    if not (left and right):
        return False
    if is_sign:  # A word that starts with a sign is an option or a path.
        return bool(left["word"] or not right["word"] or _OPENER.match(old))
    splits_a_compound = (left["prefix"] or right["suffix"]) and " " in new and " " not in old
    return not splits_a_compound


def is_in_a_command(text: str, start: int, end: int) -> bool:
    """Return whether the words stand next to an option or an equals sign."""
    is_argument = _AS_ARGUMENT.match(_text_before(text, start))
    return bool(is_argument or (_AS_COMMAND.match(text, end) and not text[start].isupper()))


def is_cited(text: str, start: int, end: int) -> bool:
    """Return whether the words stand alone in quotation marks or square brackets."""
    return bool(_CITED_FROM.match(_text_before(text, start)) and _CITED_TO.match(text, end))


def is_in_a_quotation(text: str, start: int) -> bool:
    """Return whether a double quotation mark is open at `start`."""
    return bool(_QUOTATION_FROM.match(_text_before(text, start)))


def starts_a_sentence(text: str, start: int) -> bool:
    """Return whether a capital is to be expected at `start`."""
    return bool(_SENTENCE_START.match(_text_before(text, start)))


def has_ordinary_capitals(text: str, start: int, end: int, *, is_title: bool) -> bool:
    """Return whether the sentence or the title explains the words' capitals.

    Otherwise they may be a name, initials or a variable.
    """
    old = text[start:end].strip()
    if old.islower() or (text.isupper() and len(old.split()) < len(text.split(maxsplit=9))):
        return True
    if is_title and not any(word[1:] != word[1:].lower() for word in regex.split("[ -]", old)):
        return starts_a_sentence(text, start) or not _LONG_SMALL_WORD.search(text)
    return old[1:] == old[1:].lower() and starts_a_sentence(text, start)


def is_in_a_proper_name(text: str, start: int, end: int, *, is_title: bool) -> bool:
    """Return whether the words have a capital, as one next to them has, such as in "OS X"."""
    if not text[start].isupper() or text.isupper():
        return False
    if is_title and not _LONG_SMALL_WORD.search(text):
        return False
    return bool(
        (text[end - 1].isalnum() and _CAPITALIZED_AFTER.match(text, end))
        or _CAPITALIZED_BEFORE.match(_text_before(text, start))
    )


def is_a_label(prose: Prose, start: int, end: int) -> bool:
    """Return whether the words are, or are in, something that is named elsewhere in this way.

    That is a lone value in a cell or a list, or a button or a title that a sentence marks up.
    """
    text = prose.text.string
    is_one_word = (start, end) == (0, len(text)) and " " not in text
    if is_one_word and (text.islower() or prose.kind not in TITLES):
        return True
    return any(
        low <= start < high and text[low].isupper() and not starts_a_sentence(text, low)
        for _, low, high in prose.marks
    )


def _text_before(text: str, start: int) -> str:
    # The letter keeps a cut from passing for the start of the text.
    return text[:start] if start <= _CONTEXT else "x" + text[start - _CONTEXT : start]
