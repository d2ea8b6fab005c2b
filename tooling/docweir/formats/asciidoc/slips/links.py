"""Links and images that are made, but with a wrong target or only a part of their text."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.attrlist import Attribute, split_attributes
from docweir.formats.asciidoc.inline.run import pattern
from docweir.formats.asciidoc.slips.output import Output
from docweir.formats.asciidoc.slips.registry import TextCheck
from docweir.formats.asciidoc.slips.slip import Slip, quote

_SIZE = r"\{[\w-]+\}|\d+(?:px|pt|em|rem|vw|in|cm|mm)\b|^auto$"
_STRAY = re.compile(r"[]^`]\[|\[\^(?=\w)")
_STRAYS = {
    "]": "This link leads nowhere, because the ']' is a part of its address. Remove it.",
    "^": "This link leads nowhere, because the '^' is a part of its address. Put it before ']'.",
    "`": "This link leads nowhere, because its address is cut by the backtick. Remove the pair.",
    "[": "Readers see this '^'. To open a new window, put it last: 'address[text^]'.",
}
# A title may be a target too, but it starts with a plain word.
_NO_TARGET = r"\A:[^:]|\A(?:xref|link):(?!:)|\[|\A\S+ \Z|\A[a-z0-9]+[_-]\S+\s+[a-z]"
_OF_LINKS = ("id", "role", "title", "window", "opts", "options", "xrefstyle", "target", "rel")


@TextCheck("MalformedLink", typed="xref:|<<", made=(e.Xref,))
def _spoilt_xrefs(output: Output) -> Iterator[Slip]:
    """Find cross-references that took too much for their target, or left a bracket behind."""
    for element, start, end in output.stretches:
        if not isinstance(element, e.Xref):
            continue
        if re.match(r"xref:[^\s#]+\.adoc#[\w-]+ \[[^\]]", output.source[element.at[0] :]):
            message = (
                "The space before the '[' is read as a part of this link's ID, which only a "
                "browser forgives. Remove it."
            )
            yield Slip(element.at, message, is_guess=True)
        elif pattern(_NO_TARGET).search(element.target):
            message = (
                f"This link leads nowhere, because its target is read as {quote(element.target)}. "
                "Write 'xref:id[text]' or '<<id,text>>', with no space in or after the ID."
            )
            yield Slip(element.at, message)
        elif output.string[end - 1] == "^" and output.is_typed(end - 1):
            origin = output.origins[end - 1]
            message = "Readers see this '^': only a link can open a new window with it. Remove it."
            yield Slip((origin, origin), message, ((origin, origin + 1, ""),))
        elif (output.string[start - 1 : start] == "<") != (output.string[end + 1 : end + 2] == ">"):
            message = "Readers see a surplus angle bracket beside this link. Remove it."
            yield Slip(output.ends(max(start - 1, 0), end + 1), message)


@TextCheck("MalformedLink", typed="link:", made=(e.Link,))
def _swapped_links(output: Output) -> Iterator[Slip]:
    for element in output.elements:
        if isinstance(element, e.Link) and element.is_swapped and not element.macro:
            message = (
                f"Readers get the address in the brackets, and no link to {quote(element.url)}. "
                "Write 'link:address[text]', with the address first."
            )
            yield Slip(element.at, message, is_guess=True)


@TextCheck("CutText", typed=r"\]", made=(e.Link, e.Xref, e.Image))
def _cut_texts(output: Output) -> Iterator[Slip]:
    """Find links and images whose brackets were read as a list of attributes."""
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
            yield Slip((stray.start(), stray.end() - 1), _STRAYS[stray[0][0]], (), "MalformedLink")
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
    """Return the message for an image's brackets, and where the description was meant to end."""
    entries = split_attributes(content) if "," in content else []
    words = [
        entry
        for entry in entries[1:]
        if not entry.name and re.search(r"[^\W\d_]{2}", re.sub(_SIZE, "", entry.value(content)))
    ]
    if not words or entries[0].quote or any(x.name for x in entries[: entries.index(words[-1])]):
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
