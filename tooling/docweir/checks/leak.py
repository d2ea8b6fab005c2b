"""Phrases that a variant's readers must never see."""

import re
from collections.abc import Iterator, Sequence

from docweir.checks.phrases import any_of, plain, spellings
from docweir.checks.rule import PageInVariant, PageRule
from docweir.model import Problem, Reading
from docweir.source import Text


class Leak(PageRule, frozen=True):
    name = "Variants.Leak"
    severity = "error"
    summary = "A `forbid` phrase that the variant's readers would see, code included."
    explanation = (
        "The phrase matches as whole words, across line breaks and no-break spaces. In prose its "
        "case is ignored; in code it must match, so that forbidding a product's name does not "
        "forbid its package. Link targets, IDs and comments are not seen by readers, and pass. "
        "The build checks the text that extensions publish, such as notebooks and docstrings."
    )
    bad = "= Guide\n\nWelcome to Larkspur.\n"
    good = "= Guide\n\nWelcome to {product}.\n"
    example_context = {
        "docweir.toml": '[variants.upstream]\nattributes = { product = "Larkspur" }\n\n'
        '[variants.downstream]\nattributes = { product = "Acme" }\nforbid = ["Larkspur"]\n'
    }

    def check(self, page: PageInVariant) -> Iterator[Problem]:
        return leaks(page.reading, page.variant.forbid if page.is_published else ())


def leaks(reading: Reading, forbidden: Sequence[str]) -> Iterator[Problem]:
    for phrase in map(plain, forbidden):
        pattern = re.compile(rf"(?<!\w){any_of([phrase])}(?!\w)", re.IGNORECASE)
        for hint in spellings(max(phrase.split(), key=len).lower()):
            for prose in reading.prose:
                if hint in prose.text.string.lower():
                    code = [(mark.start, mark.end) for mark in prose.marks if mark.kind == "code"]
                    yield from _leaks(prose.text, pattern, phrase, code)
            for text in reading.code:
                if hint in text.string.lower():
                    yield from _leaks(text, pattern, phrase, [(0, len(text.string))])


def _leaks(
    text: Text, pattern: re.Pattern[str], phrase: str, code: Sequence[tuple[int, int]]
) -> Iterator[Problem]:
    for found in pattern.finditer(text.string):
        in_code = any(start <= found.start() < end for start, end in code)
        if (not in_code or plain(found[0]) == phrase) and (span := text.span(*found.span())):
            message = (
                f"Readers would see '{phrase}', which their variant forbids. Use an attribute for "
                "the name, or put the text under a condition."
            )
            yield Problem(Leak.name, span, message)
