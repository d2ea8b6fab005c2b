"""Definitions and uses of IDs, attributes, conditions and files, as a file spells them."""

import re
from collections.abc import Iterator, Mapping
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
    # It stands where only an extension of Sphinx reads it, so no parser can confirm it.
    for_extension: bool = False
    # For an ID: it is looked up in its own page only, by its spelling, as rST's name_ is.
    is_local: bool = False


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
    within: tuple[int, int] | None = None,
) -> Iterator[Name]:
    """Yield a name for the last group of each match in `text`, which has the file's offsets."""
    for match in pattern.finditer(text, *(within or (0, len(text)))):
        group = match.lastindex or 0
        yield Name(kind, role, Span(file.path, *match.span(group)), match[group], from_page)


def blanked(text: str, pattern: re.Pattern[str]) -> str:
    """Return `text` with spaces for what the group "blank" matches, such as comments."""
    return pattern.sub(lambda m: re.sub(".", " ", m[0]) if m["blank"] else m[0], text)


def blanks(file: SourceFile, pattern: re.Pattern[str]) -> Iterator[Span]:
    """Yield the spans that `blanked` would blank."""
    return (Span(file.path, *m.span("blank")) for m in pattern.finditer(file.text) if m["blank"])


def page_and_anchor(target: Name, *, is_page: bool) -> Iterator[Name]:
    """Yield the parts of a link's target. Without a "#", it is a page or else an ID."""
    page, has_hash, anchor = target.text.partition("#")
    path, start = target.span.path, target.span.start
    if not has_hash and not is_page:
        yield target
    elif page:
        yield Name("file", "use", Span(path, start, start + len(page)), page, from_page=True)
    if anchor:
        yield Name("id", "use", Span(path, start + len(page) + 1, target.span.end), anchor)


def first_match(
    patterns: Mapping[NameKind, re.Pattern[str]], line: str
) -> tuple[NameKind, str] | None:
    """Return the kind whose pattern is found first, with its one group."""
    matches = ((kind, pattern.search(line)) for kind, pattern in patterns.items())
    return next(((kind, match[1]) for kind, match in matches if match), None)
