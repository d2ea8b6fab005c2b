"""Attribute lists, such as the `Logo,200,role=left` of an image macro."""

from msgspec import Struct

from docweir.formats.asciidoc.inline.run import Run, pattern

_ATTRIBUTE = (
    r"(?s)(?=.)[ \t]*+(?:(?P<name>\w[\w-]*+)[ \t]*+=[ \t]*+)?"
    # A value in quotes ends at the first such quote that has no backslash before it.
    r"""(?:(?P<quote>["'])(?P<quoted>(?:[^"']++|(?<=\\).|(?!(?P=quote)).)*+)(?P=quote)"""
    r"|(?P<bare>[^,]*[^, \t]|))[ \t]*+,?"
)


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
    return [
        Attribute(m["name"], *m.span("quoted" if m["quote"] else "bare"), m["quote"] or "")
        for m in pattern(_ATTRIBUTE).finditer(string)
    ]


def by_name(run: Run, positional: tuple[str, ...]) -> dict[str, Run]:
    """Return a macro's attributes, where the first positions have the names `positional`."""
    found = {}
    for index, part in enumerate(split_attributes(run.string.replace("\n", " "))):
        if part.name:
            found[part.name] = part.cut(run)
        elif index < len(positional) and (part.quote or part.end > part.start):
            found[positional[index]] = part.cut(run)
    return found
