"""The sections of a book that become pages of their own."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from docweir.formats.asciidoc.tree import Block, Document, Section
from docweir.layout.chapters import chapter_stems


class Chapter(NamedTuple):
    section: Section
    trail: tuple[str, ...]  # The file names of the chapters around it, and then its own.


def subsections(block: Block) -> list[Section]:
    return [b for b in block.blocks if isinstance(b, Section) and b.context == "section"]


def chapters(book: Document, level: int) -> list[Chapter]:
    """Return the sections down to `level`, in reading order. Level 0 splits not even parts."""

    def below(block: Block, depth: int) -> Iterator[tuple[Section, int]]:
        for section in subsections(block):
            if section.level <= level:
                yield section, depth
                yield from below(section, depth + 1)

    sections = list(below(book, 0)) if level else []
    found: list[Chapter] = []
    stems = chapter_stems(section.id for section, _ in sections)
    for (section, depth), stem in zip(sections, stems, strict=True):
        found.append(Chapter(section, (*(found[-1].trail[:depth] if found else ()), stem)))
    return found


def place_anchors(book: Document, level: int) -> None:
    """Tell each anchor its chapter. A chapter runs from its heading to that of the next."""
    end = len(book.anchors)
    for section, trail in reversed(chapters(book, level)):
        own = slice(section.first_anchor, end)
        book.anchors[own] = [replace(anchor, chapters=trail) for anchor in book.anchors[own]]
        end = section.first_anchor
