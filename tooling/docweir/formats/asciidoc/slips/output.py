"""A text as the substitutions left it, in which to look for markup that is still there."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.run import (
    CLOSE,
    LEAF,
    OPEN,
    TOKEN,
    Run,
    kind_of,
    number_of,
    pattern,
)
from docweir.formats.asciidoc.slips.slip import Slip, quote

Place = Literal["paragraph", "item", "cell", "title", "code"]
MASK = "\x1a"  # Stands for a character that cannot be a slip.
OPENS = f"{chr(OPEN)}-{chr(CLOSE - 1)}"
CLOSES = f"{chr(CLOSE)}-{chr(LEAF - 1)}"
_MARKS = "*_`+#^~"
_Element = TypeVar("_Element", bound=e.Element)


class Stretch(NamedTuple):
    """An element, and the indexes of its two tokens."""

    element: e.Element
    start: int
    end: int

    @property
    def style(self) -> str | None:
        return self.element.style if isinstance(self.element, e.Styled) else None

    @property
    def is_code(self) -> bool:
        return self.style == "monospaced"

    def holds(self, index: int) -> bool:
        return self.start < index < self.end


class Output:
    """A text after its substitutions, in which each passthrough is still one token."""

    def __init__(self, source: str, run: Run, elements: Sequence[e.Element], place: Place) -> None:
        self.place = place
        self.source = source
        self.string = run.string
        self.origins = run.origins
        self.ends = run.ends
        self.elements = elements

    @cached_property
    def stretches(self) -> list[Stretch]:
        """Return the elements in the order of their ends. Marks may pair up across each other."""
        opened: dict[int, int] = {}
        found = []
        for token in pattern(f"[{OPENS}{CLOSES}]").finditer(self.string) if self.elements else ():
            number = number_of(token[0])
            if kind_of(token[0]) == OPEN:
                opened[number] = token.start()
            elif number in opened:
                found.append(Stretch(self.elements[number], opened[number], token.start()))
        return found

    @cached_property
    def code(self) -> list[Stretch]:
        return [stretch for stretch in self.stretches if stretch.is_code]

    def code_at(self, index: int) -> Stretch | None:
        """Return the code span that has `index` between its tokens."""
        after = bisect_right(self.code, index, key=lambda code: code.end)
        return (
            self.code[after] if after < len(self.code) and self.code[after].holds(index) else None
        )

    @cached_property
    def _indexes(self) -> dict[int, int]:
        return {origin: index for index, origin in reversed(list(enumerate(self.origins)))}

    def index_of(self, origin: int) -> int | None:
        """Return the index of a typed character, unless it is gone or in a passthrough."""
        return self._indexes.get(origin)

    @cached_property
    def live(self) -> str:
        """Return `string` without what is escaped, and the marks that attributes brought in."""
        if "\\" not in self.source and "{" not in self.source:
            return self.string
        suspects = "." if "\\" in self.source else f"[{re.escape(_MARKS)}]"
        characters = list(self.string)
        for found in pattern(suspects).finditer(self.string):
            index, character = found.start(), found[0]
            if character in _MARKS and not self.is_typed(index):
                characters[index] = MASK
            elif character not in "{}[]" and self.is_escaped(index):
                characters[index] = MASK
                if character in _MARKS:  # One backslash is enough for the whole pair.
                    self._mask_pair(characters, index)
        return "".join(characters)

    def _mask_pair(self, characters: list[str], index: int) -> None:
        mark = self.string[index]
        for _ in range(3 if self.string.startswith(mark, index + 1) else 1):
            index = self.string.find(mark, index + 1)
            if index < 0:
                return
            characters[index] = MASK

    @cached_property
    def prose(self) -> str:
        """Return `live` without code, keys and addresses."""
        characters = list(self.live)
        for _, start, end in filter(_is_literal, self.stretches):
            characters[start + 1 : end] = MASK * (end - start - 1)
        return "".join(characters)

    def tokens(self, kind: type[_Element]) -> Iterator[tuple[int, _Element]]:
        """Yield the index of each token that stands for such an element, and the element."""
        for token in pattern(TOKEN).finditer(self.string):
            if isinstance(element := self.elements[number_of(token[0])], kind):
                yield token.start(), element

    def is_typed(self, index: int) -> bool:
        return self.source.startswith(self.string[index], self.origins[index])

    def is_escaped(self, index: int) -> bool:
        origin = self.origins[index]
        if not self.source.endswith("\\", 0, origin) or origin >= len(self.source):
            return False
        return index == 0 or self.origins[index - 1] != origin - 1

    def element(self, index: int) -> e.Element | None:
        """Return what the token at `index` stands for, if there is one."""
        is_token = index >= 0 and pattern(TOKEN).match(self.string, index)
        return self.elements[number_of(self.string[index])] if is_token else None

    def typed(self, start: int, end: int) -> str:
        """Return what is typed for `string[start:end]`, or what is left if a value holds it."""
        first, last = self.ends(start, end)
        if first <= last < len(self.source):
            return self.source[first : last + 1]
        return pattern(TOKEN).sub("", self.string[start:end])

    def printed(self, found: re.Match[str], explanation: str, name: str = "") -> Slip:
        """Return the slip that readers see what matched as it is typed."""
        message = f"Readers see {quote(self.typed(*found.span()))} as typed{explanation}"
        return Slip(self.ends(*found.span()), message, name=name)

    def word_at(self, index: int) -> str:
        """Return what is typed between the spaces around `index`."""
        origin = self.origins[index]
        if origin >= len(self.source):
            return self.string[index]
        before = re.split(r"\s", self.source[max(origin - 30, 0) : origin])[-1]
        return before + re.split(r"\s", self.source[origin:], maxsplit=1)[0]


def _is_literal(stretch: Stretch) -> bool:
    match stretch.element:
        case e.Link(bare=True) | e.Xref(has_text=False) | e.Keys() | e.Math():
            return True
    return stretch.is_code
