"""markdown-it's inline tokens, each with its offsets."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

Definitions = Mapping[str, Mapping[str, str]]  # By label, as markdown-it takes them.


class Placed(NamedTuple):
    """The token that closes a link or a span has the offsets of the whole of it."""

    token: Token
    start: int
    end: int


def tokens(markdown: MarkdownIt, source: str, definitions: Definitions) -> Iterator[Placed]:
    position = 0
    for token in markdown.inline.parse(source, markdown, {"references": definitions}, []):
        if "at" in token.meta:
            start, end = token.meta["at"]
        elif token.type == "text":
            if not token.content:
                continue
            start = source.find(token.content, position)
            end = start + len(token.content)
            if start < 0:  # The text of "<address>" is decoded.
                start, end = position, max(source.find(">", position), position)
        else:
            opener = "<" if token.info == "auto" else token.markup or "["
            start = max(source.find(opener, position), position)
            end = start + len(opener)
        position = token.meta.get("resume", end)
        yield Placed(token, start, end)
