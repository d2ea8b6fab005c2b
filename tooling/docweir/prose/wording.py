"""The text of messages and of replacements."""

import re
from collections.abc import Sequence
from itertools import count

_VERB = re.compile(r"%(?:%|(?:\[(\d)\])?([svqd]))")
_OPTION_BAR = re.compile(r"(?<!\\)\|")
_SENTENCE_START = re.compile(r"""(?:\A|[.?!]\s+)["'“‘(]*\Z""")
_OPEN_BEFORE = re.compile(r"""(?:\A|[,;:.?!(\[{“‘—–-]|(?<![^\s(])["'])\s*\Z""")
_CLOSED_AFTER = re.compile(r"""\s*(?:[,;:.?!]+(?![\w/:.])|[)\]}—–])|[,;:]""")
_BLANK = re.compile(r"\s*")
_CONTEXT = 20


def format_message(template: str, *values: str) -> str:
    """Fill in Go's `%s` and `%[2]s`. As in Vale, surplus values and verbs come to nothing."""
    following = count()

    def fill(verb: re.Match[str]) -> str:
        nonlocal following
        if not verb[2]:
            return "%"
        if verb[1]:
            following = count(int(verb[1]) - 1)
        index = next(following)
        value = values[index] if 0 <= index < len(values) else ""
        return f'"{value}"' if verb[2] == "q" else value

    return _VERB.sub(fill, template).replace("\n", " ").strip()


def options_of(replacement: str) -> list[str]:
    return [option.replace(r"\|", "|") for option in _OPTION_BAR.split(replacement) if option]


def offer(options: Sequence[str]) -> str:
    """Return the options as a phrase, such as "'a', 'b', or 'c'"."""
    quoted = [f"'{option}'" for option in options]
    if len(quoted) < 3:
        return " or ".join(quoted)
    return f"{', '.join(quoted[:-1])}, or {quoted[-1]}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_case_of(text: str, start: int, end: int, replacement: str, key: str) -> str:
    """Return the replacement with the old text's capitals, unless case is the rule's point."""
    old = text[start:end]
    first_word = replacement.partition(" ")[0]
    if not (old[:1].isupper() and first_word.islower()) or old.lower() == replacement.lower():
        return replacement
    if old in key:  # These capitals belong to the wrong term, and say nothing of its place.
        opens = _SENTENCE_START.search(text, max(start - _CONTEXT, 0), start)
        return capitalized(replacement) if opens else replacement
    if old.isupper() and replacement.islower() and re.search(r"\w{4}", old):
        return replacement.upper()
    return capitalized(replacement)


def is_last(text: str, end: int) -> bool:
    """Return whether the text has nothing but spaces from `end` on."""
    return bool(_BLANK.fullmatch(text, end))


def punctuation_after(text: str, end: int, *, leads_on: bool) -> str:
    """Return what an aside that stops at `end` lacks. A text that `leads_on` introduces a block."""
    if is_last(text, end):
        return ":" if leads_on else "." if text[end - 1] == "." else ""
    if _CLOSED_AFTER.match(text, end):
        return ""
    return "," if text[end].isspace() else ", "


def comma_before(text: str, start: int) -> int | None:
    """Return where an aside that begins at `start` needs a comma, or None."""
    before = text[max(start - _CONTEXT, 0) : start]
    return None if _OPEN_BEFORE.search(before) else start - len(before) + len(before.rstrip())
