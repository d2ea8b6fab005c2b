"""Whether a text names a file, where no parser can tell: in a comment or a style sheet."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from html import unescape
from urllib.parse import unquote

from docweir.formats.asciidoc.inline.references import NAME
from docweir.settings import Patterns
from docweir.source import Text

_REFERENCE = re.compile(rf"\{{({NAME})\}}")
_ENTRY = re.compile(r"(?:^|\[):(\w[\w-]*): +(.*?)\]?[ \t]*$", re.MULTILINE)
_MACRO_TARGET = re.compile(r"(?:xref|link):([^\[\n]+)")
_WORD = re.compile(r"""[^\s\[\]"'<>,=]+""")
_MOST_SPELLINGS = 500


class Mentions:
    """The names of files in some texts, however they are escaped."""

    def __init__(self, texts: Iterable[str], patterns: Sequence[str] = ()) -> None:
        self._text = "\n".join(unquote(unescape(text)) for text in texts)
        self._patterns = Patterns(patterns)

    @classmethod
    def of_attachments(cls, text: str, values: Mapping[str, Collection[str]]) -> "Mentions":
        """Search a text, and its links to attachments with every value of their attributes."""
        leading = re.compile("|".join(map(re.escape, _leading_to_attachments(values))), re.I)
        lines = "\n".join(line for line in text.splitlines() if "{" in line)
        targets = filter(leading.search, {*_MACRO_TARGET.findall(lines), *_WORD.findall(lines)})
        spelled = (spelling for target in targets for spelling in _spellings(target, values))
        names = {re.split(r"[/$]", unquote(re.split("[?#]", each)[0]))[-1] for each in spelled}
        return cls([text, *names], sorted(n for n in names if "*" in n and n != "*"))

    def __contains__(self, name: str) -> bool:
        """Tell whether the name stands by itself: "user-guide.txt" does not name "guide.txt"."""
        if name in self._text:
            literal = re.escape(name)
            if re.search(rf"{literal}(?<![\w.-]{literal})(?![\w-]|\.\w)", self._text):
                return True
        return self._patterns.match(name)


def attribute_values(text: str, given: Iterable[Mapping[str, object]]) -> dict[str, set[str]]:
    """Return every value that each attribute gets, from an entry in the text or from `given`."""
    values = defaultdict(set)
    for name, typed in _ENTRY.findall(text):
        values[name.lower()].add(typed)
    for attributes in given:
        for name, value in attributes.items():
            if isinstance(value, Text):
                values[name].add(value.string.removesuffix("@"))
    return values


def spelled_words(text: str, values: Mapping[str, Collection[str]]) -> set[str]:
    """Return what the words that refer to attributes may come to."""
    lines = "\n".join(line for line in text.splitlines() if "{" in line)
    words = {word for word in _WORD.findall(lines) if "{" in word}
    return {spelling for word in words for spelling in _spellings(word, values)}


def _leading_to_attachments(values: Mapping[str, Collection[str]]) -> list[str]:
    """Return "attachment", and the references to attributes whose values may hold that word."""
    found = ["attachment"]
    for text in found:
        found += [
            f"{{{name}}}"
            for name, own in values.items()
            if f"{{{name}}}" not in found and any(text in value.lower() for value in own)
        ]
    return found


def _spellings(target: str, values: Mapping[str, Collection[str]]) -> Iterator[str]:
    """Yield what a target may come to. A value that is not known, or one too many, is "*"."""
    pending, count = [target], 0
    while pending:
        text = pending.pop()
        found = _REFERENCE.search(text)
        if found is None or count > _MOST_SPELLINGS:
            yield _REFERENCE.sub("*", text)
            continue
        own = values.get(found[1].lower()) or ["*"]
        pending += (text[: found.start()] + value + text[found.end() :] for value in own)
        count += len(own)
