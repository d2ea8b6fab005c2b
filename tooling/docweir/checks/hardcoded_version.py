"""A software version, typed out where an attribute should give it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from docweir.checks.rule import PageInVariant, RecordingRule
from docweir.checks.spelling import as_spelled
from docweir.checks.survey import Occurrence, Survey
from docweir.checks.versions.context import Mention, mentions
from docweir.checks.versions.numbers import Name, follows, name_before
from docweir.checks.versions.sentences import Use
from docweir.model import Problem
from docweir.source import Span

_STARTS_A_VERSION = re.compile(r"(?<![\w.])[vV]?\d")
_NEAR = 40  # Characters before a number, within which its product is named.


class _Record(Struct, array_like=True):
    tracked: list[tuple[Name, str]]  # The names that an attribute follows, and its reference.
    typed: list[tuple[Name, str, Span]]  # Versions that count if their name is tracked anywhere.


class HardcodedVersion(RecordingRule, frozen=True):
    name = "Attributes.HardcodedVersion"
    severity = "error"
    summary = "A software version that is typed out in prose."
    explanation = (
        "A typed version goes stale at the next release, in every place that repeats it. The rule "
        "names an attribute that already holds the value. It passes by code, addresses, "
        "quantities, the numbers of sections and figures, and fixed facts: licences, protocols, "
        "support matrices, upgrade paths, history, known faults, dated statements and release "
        "notes. In a condition, an example or the text of a link, it reports only a version that "
        "an attribute holds.\n\n"
        'With the option `scope = "tracked"`, it reports a version only when an attribute holds '
        "that value, or when the name before it is followed by an attribute on any page. The "
        'option `ignore = ["Llama"]` lists names whose numbers are no versions.'
    )
    bad = "Install version 1.5.1 of the Operator.\n"
    good = ":operator-version: 1.5.1\n\nInstall version {operator-version} of the Operator.\n"
    about_wording = True
    follows_conditionals = "never"

    scope: Literal["all", "tracked"] = "all"
    ignore: tuple[str, ...] = ()

    def check(self, page: PageInVariant) -> Iterable[Problem]:
        for mention, span, holder in self._typed(page):
            if holder:
                name = as_spelled(holder, mention.block.attributes[holder], page.project.sources)
                advice = f"Use {page.format.reference_to(name)}, which holds this value."
                yield self._problem(span, mention.typed, advice)
            elif self.scope == "all":
                yield self._problem(
                    span, mention.typed, "Define an attribute for it, and use that."
                )

    def record(self, page: PageInVariant) -> _Record | None:
        if self.scope == "all":
            return None
        unheld = ((mention, span) for mention, span, holder in self._typed(page) if not holder)
        typed = [(mention.number.name, mention.typed, span) for mention, span in unheld]
        return _Record(sorted(set(_tracked_names(page))), typed)

    def conclude(self, survey: Survey) -> Iterable[Occurrence]:
        records = list(survey.records(self.name, _Record))
        tracked: dict[str, Counter[tuple[Name, str]]] = defaultdict(Counter)
        for name, reference in (pair for _, record in records for pair in record.tracked):
            tracked[name.last][name, reference] += 1
        for variant, record in records:
            for name, typed, span in record.typed:
                known = (pair for pair, _ in tracked[name.last].most_common())
                if usual := next((r for other, r in known if name.may_be(other)), None):
                    advice = f"Elsewhere this name is followed by {usual}. Use an attribute."
                    yield Occurrence(self._problem(span, typed, advice), (variant,))

    def _typed(self, page: PageInVariant) -> Iterator[tuple[Mention, Span, str | None]]:
        """Yield each version that may go stale, with the attribute that holds its value."""
        for mention in mentions(page.reading.prose, page.page.name):
            block, number, use = mention
            if any(follows(block.text.string, number.first, name) for name in self.ignore):
                continue
            holder = _holder(mention)
            is_named = holder is not None and number.name.last in re.split("[-_]", holder)
            span = block.text.span(number.start, number.end)
            if span and (number.certain or is_named) and (holder or use == Use.CURRENT):
                yield mention, span, holder

    def _problem(self, span: Span, typed: str, advice: str) -> Problem:
        return self.problem(
            span, f"The version '{typed}' is typed out, and will go stale. {advice}"
        )


def _holder(mention: Mention) -> str | None:
    """Return the attribute with this value whose name is most like the words before it."""
    block, number, _ = mention
    typed = mention.typed.lstrip("vV")
    names = [name for name, value in block.attributes.items() if value.string.lstrip("vV") == typed]
    near = block.text.string[max(number.start - _NEAR, 0) : number.start].lower()
    return max(
        sorted(names),
        key=lambda name: sum(part in near for part in re.split("[-_]", name)),
        default=None,
    )


def _tracked_names(page: PageInVariant) -> Iterator[tuple[Name, str]]:
    for block in page.reading.prose:
        for digit in _STARTS_A_VERSION.finditer(block.text.string):
            for piece in block.text.pieces(digit.end() - 1, digit.end()):
                if (
                    piece.references
                    and (name := name_before(block.text.string, digit.start())).last
                ):
                    at = piece.references[-1]
                    yield name, page.project.sources.read(at.path).text[at.start : at.end]
