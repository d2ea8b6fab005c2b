"""A software version, typed out where an attribute should give it."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from docweir.checks.rule import PageInVariant, PageRule
from docweir.checks.spelling import as_spelled
from docweir.checks.versions.context import Mention, mentions, names_a_release
from docweir.checks.versions.numbers import follows
from docweir.checks.versions.sentences import Use, is_fixed_or_open
from docweir.model import Problem
from docweir.source import Span

_NEAR = 40  # Characters before a number, within which its product is named.


class HardcodedVersion(PageRule, frozen=True):
    name = "Attributes.HardcodedVersion"
    severity = "error"
    summary = "A software version that is typed out in prose."
    explanation = (
        "A typed version goes stale at the next release, in every place that repeats it. The rule "
        "names an attribute that already holds the value. It passes by code, addresses, "
        "quantities, the numbers of sections and figures, and fixed facts: licences, protocols, "
        "support matrices, upgrade paths, history, known faults, dated statements and release "
        "notes. In a condition, an example or the text of a link, it reports only a version that "
        "an attribute holds, and as a warning.\n\n"
        'With the option `scope = "tracked"`, it reports only a version that an attribute holds '
        'now. It then passes by a floor too, as in "7.10 or later", a series, as in "7.x", and '
        'the heading of a section about one release, as in "Version 7.10". The '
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
            else:
                advice = "Define an attribute for it, and use that."
            message = f"The version '{mention.typed}' is typed out, and will go stale. {advice}"
            yield self.problem(span, message).uncertain(mention.use < Use.CURRENT)

    def _typed(self, page: PageInVariant) -> Iterator[tuple[Mention, Span, str | None]]:
        """Yield each version that may go stale, with the attribute that holds its value."""
        for mention in mentions(page.reading.prose, page.page.name):
            block, number, use = mention
            if any(follows(block.text.string, number.first, name) for name in self.ignore):
                continue
            holder = _holder(mention)
            if self.scope == "tracked" and (
                not holder
                or is_fixed_or_open(block.text.string, number)
                or names_a_release(block.text.string, block.level)
            ):
                continue
            is_named = holder is not None and number.name.last in re.split("[-_]", holder)
            span = block.text.span(number.start, number.end)
            if span and (number.certain or is_named) and (holder or use == Use.CURRENT):
                yield mention, span, holder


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
