"""Long paragraphs that a page has twice."""

from collections.abc import Iterator
from zlib import crc32

from docweir.checks.rule import PageInVariant, PageRule
from docweir.model import Problem, Prose, Reading

_PARAGRAPH = (
    "The driver is built on each node the first time that the node joins the cluster, which\n"
    "takes several minutes, and again after every update of the kernel.\n"
)
_FEWEST_WORDS = 20


def paragraph_digests(reading: Reading) -> frozenset[int]:
    """Return a checksum of each long paragraph, by which a twin is known without its page."""
    return frozenset(crc32(text.encode()) for text in map(_long_text, reading.prose) if text)


def _long_text(prose: Prose) -> str:
    """Return the words of a long paragraph that is in no list or table, or else ""."""
    if prose.kind != "paragraph" or "list" in prose.within or "table" in prose.within:
        return ""
    return " ".join(words) if len(words := prose.text.string.split()) >= _FEWEST_WORDS else ""


class Duplicate(PageRule, frozen=True):
    name = "Content.Duplicate"
    severity = "suggestion"
    summary = "A long paragraph repeated within one page of one variant."
    explanation = (
        "It is usually left over from a merge or from two branches that are both true. A "
        f"paragraph is long from {_FEWEST_WORDS} words. Steps, table cells, a notice in several "
        "sections and a snippet that is included twice are repeated on purpose, and pass."
    )
    bad = f"= Guide\n\n{_PARAGRAPH}\n{_PARAGRAPH}"
    good = f"= Guide\n\n{_PARAGRAPH}"
    about_wording = True

    def check(self, page: PageInVariant) -> Iterator[Problem]:
        if not page.is_published:
            return
        sources = page.project.sources
        seen: dict[tuple[int, str], Prose] = {}
        section = 0
        for prose in page.reading.prose:
            section += prose.kind == "heading"
            if not (text := _long_text(prose)):
                continue
            key = section if "admonition" in prose.within else -1, text
            first = seen.setdefault(key, prose)
            if first is prose:
                continue
            span, first_span = prose.text.span(), first.text.span()
            if span and first_span and span != first_span:
                message = (
                    "Readers have already seen this paragraph on the same page, from "
                    f"{sources.where(first_span)}. Remove one, link to it, or share it as a "
                    "snippet."
                )
                yield self.problem(span, message)
