"""Whether a repository's books are long enough to split, and how deep."""

from collections import Counter
from typing import NamedTuple

from docweir.model import Reading
from docweir.project import Project

_LONG = 10_000  # Words: about 40 minutes of reading.
_MOST_READ = 60  # Books.


class Splitting(NamedTuple):
    level: int
    words: int  # Of the longest book.


def propose_splitting(project: Project) -> Splitting | None:
    """Propose to split long books into chapters, or into sections if a chapter is still long."""
    variant, books = next(iter(project.settings.variants.values())), set(project.books)
    pages = [
        page
        for page in project.candidate_pages(variant)
        if page.path in books and project.layout.is_page(page.path) is None
    ]
    pages.sort(key=lambda page: -len(project.outline(page.path).includes))
    sizes = [_words_by_chapter(project.read(page, variant)) for page in pages[:_MOST_READ]]
    long = [chapters for chapters in sizes if chapters.total() > _LONG and len(chapters) > 1]
    if not long:
        return None
    level = 2 if any(max(chapters.values()) > _LONG for chapters in long) else 1
    return Splitting(level, max(chapters.total() for chapters in long))


def _words_by_chapter(reading: Reading) -> Counter[int]:
    words = Counter[int]()
    chapter = 0
    for prose in reading.prose:
        chapter += prose.kind == "heading" and prose.level == 2  # The book's title is 1.
        words[chapter] += len(prose.text.string.split())
    return words
