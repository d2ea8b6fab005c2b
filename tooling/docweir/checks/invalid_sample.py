"""A YAML or JSON sample that does not parse."""

import re
from collections.abc import Iterable
from functools import lru_cache

from docweir.checks.rule import PageInVariant, PageRule
from docweir.checks.samples.syntax import Fault
from docweir.model import Problem, RuleName
from docweir.source import Text

_LANGUAGES = {"yaml": "YAML", "yml": "YAML", "json": "JSON"}
_LONGEST = 100_000  # Characters. Nobody copies more, and deep nesting takes quadratic time.
_SHOWS_A_MISTAKE = r"""(?ix)\b(?: incorrect(?:ly)? | invalid | wrong | malformed | mistakes? | bad
    | pseudo[-\s]?(?:code|YAML|JSON)
    | (?:syntax|pars\w+|YAML|JSON)\serrors? | not\svalid | (?:not|n[’']t)\s(?:work|parse) )\b"""
_NOT_FOR_COPYING = r"(?i)\boutput\b(?:\s(?:is|looks|similar|shows|of|from)\b|\W*\Z)|\.j2\b|\bjinja"
_DRAWN = r"\s*[\u2500-\u257f]"  # A rule, a frame or a tree, as programs print them.


class InvalidSample(PageRule, frozen=True):
    name = "Content.InvalidSample"
    summary = "A YAML or JSON sample that does not parse in some variant."
    explanation = (
        "Readers copy it, and their tool refuses it. The rule reads samples whose language is "
        "`yaml`, `yml` or `json`, as each variant shows them. It allows for callouts, placeholders "
        "such as `<name>` and `${NAME}`, ellipses, excerpts and comments in JSON. It passes by "
        "templates, output, and a sample whose lead-in or comments call it wrong."
    )
    bad = "[source,yaml]\n----\npool:\n  name: <name>\n   size: 4\n----\n"
    good = "[source,yaml]\n----\npool:\n  name: <name>\n  size: 4\n----\n"

    def check(self, page: PageInVariant) -> Iterable[Problem]:
        if not page.reading.code:
            return
        lead_in = ""
        for block in page.reading.blocks:
            if block.prose:
                lead_in = block.prose.text.string
            elif block.kind == "code" and (language := _LANGUAGES.get(block.name.lower())):
                fault = _fault_in(block.string, language)
                if fault and block.text and not _is_meant(lead_in, block.string):
                    rest = block.string[fault.offset :].partition("\n")[0].rstrip()
                    if re.match(_DRAWN, rest) or _has_slip(page, block.text):
                        continue
                    span = block.text.span(fault.offset, fault.offset + max(len(rest), 1))
                    message = f"Readers who copy this sample get invalid {language}: {fault.cause}."
                    if place := span or block.span:
                        yield self.problem(place, message)


def _has_slip(page: PageInVariant, sample: Text) -> bool:
    """Return whether markup that is printed in the sample has a finding of its own."""
    span = sample.span()
    slips = (p.span for p in page.reading.problems if p.rule == RuleName.MARKUP)
    return span is not None and any(map(span.contains, slips))


@lru_cache(maxsize=1024)
def _fault_in(sample: str, language: str) -> Fault | None:
    from docweir.checks.samples import json, yaml

    if len(sample) > _LONGEST:
        return None
    return json.fault_in(sample) if language == "JSON" else yaml.fault_in(sample)


def _is_meant(lead_in: str, sample: str) -> bool:
    last_sentence = re.split(r"[.!?]\s+(?=[A-Z])", lead_in)[-1]
    if re.search(_NOT_FOR_COPYING, last_sentence):
        return True
    comments = re.findall(r"(?:^|\s)(?:#|//)(.*)", sample)
    return any(re.search(_SHOWS_A_MISTAKE, text) for text in (last_sentence, *comments))
