"""Phrases that a variant's readers must never see."""

from collections.abc import Iterator
from typing import NamedTuple

from docweir.checks.forbidden import PhraseMatch, find_phrases, pattern_of
from docweir.checks.leak_texts import Published, published_texts
from docweir.checks.rule import PageInVariant, PageRule
from docweir.model import Problem
from docweir.source import Span, StandIn


class Leak(PageRule, frozen=True):
    name = "Variants.Leak"
    severity = "error"
    summary = "A `forbid` phrase in any string that the variant's readers get."
    explanation = (
        "That is prose and code, and also captions, attributions, bylines, index entries, "
        "tooltips, IDs, addresses, the words in SVG images, downloads that are text, and the "
        "titles in `conf.py` and `antora.yml`. The phrase matches as whole words, across line "
        "breaks and no-break spaces, and anywhere in a script without spaces. In prose its case is "
        "ignored; in code, IDs and addresses it must match, so that forbidding a product's name "
        "does not forbid its package. Comments pass, apart from those that Markdown and raw HTML "
        "publish. Before it publishes, the build also searches every file that it has made. The "
        "option `ignore` lists files of that output which it does not search."
    )
    bad = "= Guide\n\nWelcome to Larkspur.\n"
    good = "= Guide\n\nWelcome to {product}.\n"
    example_context = {
        "docweir.toml": '[variants.upstream]\nattributes = { product = "Larkspur" }\n\n'
        '[variants.downstream]\nattributes = { product = "Acme" }\nforbid = ["Larkspur"]\n'
    }
    judges_blocks_apart = True

    ignore: tuple[str, ...] = ()

    def check(self, page: PageInVariant) -> Iterator[Problem]:
        if page.is_published and page.variant.forbid:
            yield from (use.problem for use in phrase_uses(page) if use.problem)


class PhraseUse(NamedTuple):
    """A forbidden phrase in a string that a page's readers get."""

    published: Published
    match: PhraseMatch
    problem: Problem | None  # None in code that has the phrase in another case.


def phrase_uses(page: PageInVariant) -> Iterator[PhraseUse]:
    """Yield every use of the variant's forbidden phrases that the page's sources show."""
    forbidden = page.variant.forbid
    for published in published_texts(page):
        for match in find_phrases(published.text.string, forbidden):
            if not match.is_exact and match.starts_in(published.code):
                yield PhraseUse(published, match, None)
            elif span := _place(published, match, page):
                message = (
                    f"Readers would see '{match.phrase}'{published.where}, which their variant "
                    "forbids. Use an attribute for the name, or put the text under a condition."
                )
                yield PhraseUse(published, match, Problem(Leak.name, span, message))


def _place(published: Published, found: PhraseMatch, page: PageInVariant) -> Span | None:
    """Return where the phrase is typed: in its text, near its block, or in an attribute's value."""
    text, pattern = published.text, pattern_of(found.phrase)
    span = text.span(found.start, found.end)
    if span is None or not isinstance(text, StandIn):
        return span
    source = page.project.sources.read(span.path).text
    start, end = source.rfind("\n\n", 0, span.start) + 1, source.find("\n\n", span.end)
    typed = pattern.finditer(source, start, len(source) if end < 0 else end)
    spelled = text.string[found.start : found.end]
    if near := [match.span() for match in typed if match[0] == spelled]:
        return Span(span.path, *min(near, key=lambda ends: abs(ends[0] - span.start)))
    snapshots = {id(prose.attributes): prose.attributes for prose in page.reading.prose}
    for value in (value for snapshot in snapshots.values() for value in snapshot.values()):
        match = pattern.search(value.string) if value.string in text.string else None
        if match and (defined := value.span(*match.span())):
            return defined
    return Span(
        span.path,
        span.start,
        min(span.end, span.start + len(source[span.start :].partition("\n")[0])),
    )
