"""Links and images that lose a part of their text to a comma or an equals sign."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline import split_attributes
from docweir.formats.asciidoc.inline.attrlist import Attribute
from docweir.formats.asciidoc.slips.output import Output
from docweir.formats.asciidoc.slips.slip import Slip, quote

_SIZE = r"\{[\w-]+\}|\d+(?:px|pt|em|rem|vw|in|cm|mm)\b|^auto$"
_STRAY = re.compile(r"[]^`]\[|\[\^(?=\w)")
_STRAYS = {
    "]": "This link leads nowhere, because the ']' is a part of its address. Remove it.",
    "^": "This link leads nowhere, because the '^' is a part of its address. Put it before ']'.",
    "`": "This link leads nowhere, because its address is cut by the backtick. Remove the pair.",
    "[": "Readers see this '^'. To open a new window, put it last: 'address[text^]'.",
}
_OF_LINKS = ("id", "role", "title", "window", "opts", "options", "xrefstyle", "target", "rel")


def cut_texts(output: Output) -> Iterator[Slip]:
    """Links and images whose brackets were read as a list of attributes."""
    source = output.source
    for element in output.elements:
        if not isinstance(element, e.Link | e.Xref | e.Image):
            continue
        first, last = element.at
        start = source.find("[", first, last) + 1
        if not start or source[last : last + 1] != "]" or source.startswith("mailto:", first):
            continue
        content = source[start:last]
        if isinstance(element, e.Link) and (stray := _STRAY.search(source, first, start + 2)):
            message = _STRAYS[stray[0][0]]
            yield Slip((stray.start(), stray.end() - 1), message)
            continue
        if isinstance(element, e.Image):
            found = cut_description(content)
        else:
            found = _cut_link_text(content) if "=" in content else None
        if found:
            message, end = found
            fix = () if '"' in content[:end] else ((start, start + end, f'"{content[:end]}"'),)
            yield Slip((start, last - 1), message, fix)


def cut_description(content: str) -> tuple[str, int] | None:
    """The message for an image's brackets, and where the description was meant to end."""
    entries = split_attributes(content) if "," in content else []
    words = [
        entry
        for entry in entries[1:]
        if not entry.name and re.search(r"[^\W\d_]{2}", re.sub(_SIZE, "", entry.value(content)))
    ]
    if not words or entries[0].quote or (entries[0].name not in (None, "alt", "title")):
        return None
    if any(entry.name for entry in entries[1 : entries.index(words[-1])]) or entries[0].name:
        return None
    message = (
        f"The comma ends this image's description at {quote(entries[0].value(content))}, and the "
        "rest is taken for its size. Put the description in double quotes."
    )
    return message, words[-1].end


def _cut_link_text(content: str) -> tuple[str, int] | None:
    entries = split_attributes(content.replace("\n", " "))
    if entries[0].quote or re.search(r"\+.*=.*\+|pass:", content):
        return None
    texts: list[Attribute] = []
    for entry in entries:
        if entry.name in _OF_LINKS or (entry.name and texts):
            break
        texts += [entry] if entry.end > entry.start else []
    if not texts or (len(texts) == 1 and not texts[0].name):
        return None
    kept = "the address" if texts[0].name else f"only {quote(texts[0].value(content))}"
    message = (
        f"Readers see {kept} as this link's text, because with a '=' in the brackets they hold a "
        "list of attributes. Put the text in double quotes."
    )
    return message, texts[-1].end
