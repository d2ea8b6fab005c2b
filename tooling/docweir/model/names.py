"""Definitions and uses of IDs, attributes, conditions and files, as a file spells them."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from docweir.source import SourceFile, Span

# A condition is a use of an attribute or a tag that decides who sees some text.
NameKind = Literal["id", "attribute", "condition", "file"]
Role = Literal["definition", "use"]


class Name(Struct, frozen=True, gc=False):
    """One definition or use. `text` is what stands at `span`, attribute references and all."""

    kind: NameKind
    role: Role
    span: Span
    text: str
    # For a file: its path starts at the page that shows it, and not at the file that holds it.
    from_page: bool = False


class Assignment(Struct, frozen=True, gc=False):
    name: str  # In lower case.
    span: Span  # Of the name.
    value: str | None  # As typed on that line. None unsets.


def find_names(
    file: SourceFile,
    text: str,
    pattern: re.Pattern[str],
    kind: NameKind,
    role: Role = "use",
    *,
    from_page: bool = False,
) -> Iterator[Name]:
    """A name for the last group of each match in `text`, which has the file's offsets."""
    for match in pattern.finditer(text):
        group = match.lastindex or 0
        yield Name(kind, role, Span(file.path, *match.span(group)), match[group], from_page)


def blanked(text: str, pattern: re.Pattern[str]) -> str:
    """`text` with spaces for what the group "blank" matches, such as comments."""
    return pattern.sub(lambda m: re.sub(".", " ", m[0]) if m["blank"] else m[0], text)
