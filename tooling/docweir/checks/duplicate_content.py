"""Long paragraphs that a page has twice."""

from collections.abc import Iterator

from docweir.model import Problem, Prose, Reading, Rule
from docweir.source import Sources

_PARAGRAPH = (
    "The driver is built on each node the first time that the node joins the cluster, which\n"
    "takes several minutes, and again after every update of the kernel.\n"
)
_FEWEST_WORDS = 20

RULE = Rule(
    "Content.Duplicate",
    "suggestion",
    "A long paragraph repeated within one page of one variant.",
    f"It is usually left over from a merge or from two branches that are both true. A paragraph is "
    f"long from {_FEWEST_WORDS} words. Steps, table cells, a notice in several sections and a "
    "snippet that is included twice are repeated on purpose, and pass.",
    bad=f"= Guide\n\n{_PARAGRAPH}\n{_PARAGRAPH}",
    good=f"= Guide\n\n{_PARAGRAPH}",
)


def check(reading: Reading, sources: Sources) -> Iterator[Problem]:
    seen: dict[tuple[int, str], Prose] = {}
    section = 0
    for prose in reading.prose:
        section += prose.kind == "heading"
        if prose.kind != "paragraph" or "list" in prose.within or "table" in prose.within:
            continue
        words = prose.text.string.split()
        if len(words) < _FEWEST_WORDS:
            continue
        first = seen.setdefault(
            (section if "admonition" in prose.within else -1, " ".join(words)), prose
        )
        if first is prose:
            continue
        span, first_span = prose.text.span(), first.text.span()
        if span and first_span and span != first_span:
            message = (
                f"Readers have already seen this paragraph on the same page, from "
                f"{sources.where(first_span)}. Remove one, link to it, or share it as a snippet."
            )
            yield Problem(RULE.name, span, message)
