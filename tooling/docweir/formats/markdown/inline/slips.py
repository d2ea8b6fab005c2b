"""Inline markup that is still in the text that readers get, or that took characters from it."""

import re
from collections.abc import Iterator, Sequence

from docweir.formats.markdown.inline.tokens import Placed
from docweir.formats.rst_myst.printed import NO_ROLE, USED, Slip, stars
from docweir.formats.rst_myst.roles import KNOWN_ROLES
from docweir.model.spaceless import SPACELESS, touching_pairs

# These stand for the characters that markup has used, so that what is left is what readers see.
_CODE, _EMPHASIS = "\1", "\2"
_TICKS = re.compile(r"`+")
_ROLE = re.compile(r"\{([\w:-]+)\} ?(?=\x01)|(?<!\w):([\w:-]+):(?=\x01)|\{([\w:-]+)\}(?=[`'\"<])")
_FORMS = [
    (check, re.compile(pattern), message)
    for check, pattern, message in (
        (
            "MalformedLink",
            r"!?\[[^\[\]]+\][ \n]\((?:[\0]|https?://|[\w./-]+\.(?:md|rst|png|svg|jpg)\b|#)[^()\s]*\)",
            "This is not read as a link, so readers see it as typed. Remove the space before '('.",
        ),
        (
            "MalformedLink",
            r"\([^()\n]+\)\[(?:https?://|[\w./-]+\.md\b)[^\[\]\s]*\]",
            "The brackets of this link are swapped, so readers see it as typed. Write "
            "[text](address).",
        ),
        (
            "MalformedLink",
            r"(?:!?\[[^\[\]]*)?\]\((?=[^()]*(?:[/#]|\.\w))",
            "This is not read as a link, so readers see it as typed. Write [text](address), with "
            "both brackets and no space in the address.",
        ),
        (
            "MalformedLink",
            r"(?<![\w\]\x01])\[(?=[^\[\]]*[^\W\d_\x01]{3}|\x01)[^\[\]]+\]"
            r"\[(?:[^\W\d][\w .-]+|\d*)\](?!\[)",
            "Nothing defines this link's label, so readers see its brackets. Add a line "
            "'[label]: address'.",
        ),
        (
            "ForeignMarkup",
            r"(?<=>\x01)\x01*__?(?![\w])",
            "This link is reStructuredText, so readers get it as code. Write [text](address).",
        ),
        (
            "MalformedComment",
            r"<!--",
            "This comment is not closed in its paragraph, so readers see it. Start it on a line "
            "of its own.",
        ),
    )
]
_LOPSIDED = re.compile(r"(?<![^\s(])\*\x02(?=\w)|(?<=[\w.:!?])\x02\*(?![^\s.,:;)])")
_PADDED = re.compile(r"(?<!\S)\*\*(\w[\w ]*[\w:.]) +\*\* ?(?=\w)")
# Before a word in prose. In "f(a, **rest)" and "char **names;" the asterisks are code.
_UNCLOSED = re.compile(r"(?<!\S)\*\*(?!kw|opts|attrs|params|arg)(?=[^\W_][\w'-]*[.,:!?]?(?:\s|$))")
_SPACING = "Emphasis needs no space just inside its marks, and the same marks at both ends."
_PUNCTUATION = "Where the marks touch a word, no punctuation or space may stand just inside them."


def find(source: str, placed: Sequence[Placed]) -> Slip | None:
    """Return the first slip, since one puts the rest of a paragraph out of step."""
    seen = _as_seen(source, placed)
    # A name that has no value parts an address, and has a finding of its own.
    has_names = any(token.type == "substitution_inline" for token, _, _ in placed)
    found = [
        *(() if has_names else _links(seen)),
        *_roles(seen),
        *_ticks(seen),
        *_stars(seen),
        *_lost(source, placed),
    ]
    return min(found, key=lambda slip: slip.start, default=None)


def _as_seen(source: str, placed: Sequence[Placed]) -> str:
    seen = [USED] * len(source)
    for token, start, end in placed:
        if token.type in ("text", "softbreak"):
            seen[start:end] = source[start:end]
        elif token.type == "code_inline":
            seen[start:end] = _CODE * (end - start)
            if token.content.endswith(">") and "://" in token.content:
                seen[end - 2] = ">"
        elif token.type in ("em_open", "em_close", "strong_open", "strong_close"):
            seen[start:end] = _EMPHASIS * (end - start)
    return "".join(seen)


def _links(seen: str) -> Iterator[Slip]:
    for check, pattern, message in _FORMS:
        if found := pattern.search(seen):
            is_spaced = pattern is _FORMS[0][1] and USED not in found[0] and _CODE not in found[0]
            corrected = re.sub(r"\]\s\(", "](", found[0]) if is_spaced else ""
            may_be_index = found[0].endswith("]") and found[0][0] == "["  # As in "[row][column]".
            yield Slip(*found.span(), message, check, corrected, not may_be_index)


def _roles(seen: str) -> Iterator[Slip]:
    for found in _ROLE.finditer(seen):
        if (name := found[found.lastindex or 0]) in KNOWN_ROLES:
            advice = f"Write {{{name}}}`text`, with no space between."
            yield Slip(*found.span(), f"{NO_ROLE} {advice}", "MalformedRole")


def _ticks(seen: str) -> Iterator[Slip]:
    for ticks in _TICKS.finditer(seen):
        start, end = ticks.span()
        around = (seen[start - 1 : start] or " ") + (seen[end : end + 1] or " ")
        is_subject = around in ("''", '""', "()", "“”", "‘’") or (
            around.isspace() and end - start == 1 and _CODE not in seen and end < len(seen)
        )
        if not is_subject:
            message = f"Readers see {'these backticks' if end - start > 1 else 'this backtick'}."
            advice = "Use as many at each end of the code, or write \\`."
            yield Slip(start, end, f"{message} {advice}", "StrayBacktick")


def _stars(seen: str) -> Iterator[Slip]:
    if lopsided := _LOPSIDED.search(seen):
        message = f"Readers see one of these asterisks. {_SPACING}"
        yield Slip(*lopsided.span(), message, "StrayAsterisk")
    if padded := _PADDED.search(seen):
        message = f"Readers see these asterisks. {_SPACING}"
        yield Slip(*padded.span(), message, "StrayAsterisk", f"**{padded[1]}** ")
    for pair in touching_pairs(seen):
        if "_" in pair["mark"]:
            message = "Readers see these underscores, because they touch a word. Use asterisks."
            yield Slip(*pair.span("pair"), message, "StrayUnderscore")
    is_spaceless = not seen.isascii() and re.search(SPACELESS, seen)
    yield from stars(seen, _PUNCTUATION if is_spaceless else _SPACING, _CODE)
    if unclosed := _UNCLOSED.search(seen):  # Last, since a slip at the same place says more.
        message = "Nothing closes this **, so readers see it. Add the other half, or write \\*\\*."
        yield Slip(*unclosed.span(), message, "StrayAsterisk", is_certain=False)


def _lost(source: str, placed: Sequence[Placed]) -> Iterator[Slip]:
    """Find characters that were meant for readers, and became emphasis."""
    opened: list[Placed] = []
    for item in placed:
        token = item.token
        if token.type in ("em_open", "strong_open"):
            opened.append(item)
        elif token.type in ("em_close", "strong_close"):
            opener = opened.pop()
            inner, before = source[opener.end : item.start], source[: opener.start][-1:]
            after = source[item.end : item.end + 3]
            is_name = token.markup == "__" and inner.isalpha() and inner.islower()
            is_name = is_name and (after.startswith((".py", "(")) or inner in ("init", "main"))
            is_inside = token.markup == "*" and re.fullmatch(r"[A-Za-z0-9/_-]", before)
            if is_name or (is_inside and (" " in inner or re.match(r"[\d/.]", after))):
                message = (
                    f"These two '{token.markup}' become emphasis, so readers do not see them. "
                    "Put the text in backticks, or escape them with a backslash."
                )
                yield Slip(opener.start, item.end, message, "AccidentalMarkup")
