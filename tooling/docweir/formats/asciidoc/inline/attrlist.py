"""Attribute lists, such as the `Logo,200,role=left` of an image macro."""

from msgspec import Struct

from docweir.formats.asciidoc.inline.run import Run, pattern

_NAME = r"[ \t]*+(?:(\w[\w-]*+)[ \t]*+=[ \t]*+)?"
_DELIMITER = r"[ \t]*+,?"


class Attribute(Struct, gc=False):
    """One attribute of a list. The range is its value, without any quotation marks."""

    name: str | None
    start: int
    end: int
    quote: str = ""

    def value(self, string: str) -> str:
        value = string[self.start : self.end]
        return value.replace("\\" + self.quote, self.quote) if self.quote else value

    def cut(self, run: Run) -> Run:
        value = run.cut(self.start, self.end)
        return value.unescaped(self.quote) if self.quote else value


def split_attributes(string: str) -> list[Attribute]:
    """Split a list into its attributes. Each counts as a position, even if it has a name."""
    attributes = []
    unclosed: set[str] = set()
    position = 0
    while position < len(string):
        head = pattern(_NAME).match(string, position)
        assert head
        part = _quoted(string, head[1], head.end(), unclosed) or _bare(string, head[1], head.end())
        attributes.append(part)
        delimiter = pattern(_DELIMITER).match(string, part.end + len(part.quote))
        assert delimiter
        position = delimiter.end()
    return attributes


def _quoted(string: str, name: str | None, start: int, unclosed: set[str]) -> Attribute | None:
    quote = string[start : start + 1]
    if quote not in ('"', "'") or quote in unclosed:
        return None
    if closing := pattern(rf"{quote}(?<!\\{quote})").search(string, start + 1):
        return Attribute(name, start + 1, closing.start(), quote)
    unclosed.add(quote)
    return None


def _bare(string: str, name: str | None, start: int) -> Attribute:
    comma = string.find(",", start)
    value = string[start:] if comma < 0 else string[start:comma]
    return Attribute(name, start, start + len(value.rstrip(" \t")))


def by_name(run: Run, positional: tuple[str, ...]) -> dict[str, Run]:
    """Return a macro's attributes, where the first positions have the names `positional`."""
    found = {}
    for index, part in enumerate(split_attributes(run.string.replace("\n", " "))):
        if part.name:
            found[part.name] = part.cut(run)
        elif index < len(positional) and (part.quote or part.end > part.start):
            found[positional[index]] = part.cut(run)
    return found
