"""Phrases that a variant's readers must never see."""

import re
from collections.abc import Iterator, Sequence

from docweir.model import Problem, Reading, Rule
from docweir.source import Text

RULE = Rule(
    "Variants.Leak",
    "error",
    "A `forbid` phrase that the variant's readers would see, code included.",
    "The phrase matches as whole words, across line breaks and no-break spaces. In prose its case "
    "is ignored; in code it must match, so that forbidding a product's name does not forbid its "
    "package. Link targets, IDs and comments are not seen by readers, and pass.",
    bad="= Guide\n\nWelcome to Larkspur.\n",
    good="= Guide\n\nWelcome to {product}.\n",
    example_context={
        "docweir.toml": '[variants.upstream]\nattributes = { product = "Larkspur" }\n\n'
        '[variants.downstream]\nattributes = { product = "Acme" }\nforbid = ["Larkspur"]\n'
    },
)


def check(reading: Reading, forbidden: Sequence[str]) -> Iterator[Problem]:
    for phrase in forbidden:
        words = phrase.split()
        pattern = re.compile(rf"(?<!\w){_spaced(words)}(?!\w)", re.IGNORECASE)
        hint = max(words, key=len).lower()
        for prose in reading.prose:
            if hint in prose.text.string.lower():
                code = [(mark.start, mark.end) for mark in prose.marks if mark.kind == "code"]
                yield from _leaks(prose.text, pattern, words, code)
        for text in reading.code:
            if hint in text.string.lower():
                yield from _leaks(text, pattern, words, [(0, len(text.string))])


def _spaced(words: Sequence[str]) -> str:
    return r"\s+".join(map(re.escape, words))


def _leaks(
    text: Text, pattern: re.Pattern[str], words: list[str], code: Sequence[tuple[int, int]]
) -> Iterator[Problem]:
    for found in pattern.finditer(text.string):
        in_code = any(start <= found.start() < end for start, end in code)
        if (not in_code or found[0].split() == words) and (span := text.span(*found.span())):
            message = (
                f"Readers would see '{' '.join(words)}', which their variant forbids. Use an "
                "attribute for the name, or put the text under a condition."
            )
            yield Problem(RULE.name, span, message)
