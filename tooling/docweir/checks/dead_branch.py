"""Branches that no variant can show."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.formats import FORMATS
from docweir.formats.protocol import Format
from docweir.model import (
    All,
    Branch,
    Compare,
    Defined,
    Problem,
    RuleName,
    tests_in,
)
from docweir.model.conditions import holds
from docweir.settings import Settings

# Past this many unknowns, a branch is taken to be alive rather than trying every combination.
_MOST_UNKNOWNS = 10
_Test = Defined | Compare
_Fixed = Mapping[str, str | None]  # A variant's values; None is unset, and any other name is open.


class DeadBranch(ProjectRule, frozen=True):
    name = "Conditionals.DeadBranch"
    severity = "warning"
    summary = "A branch that no variant can show."
    explanation = (
        "Its text looks published, and is maintained, but nobody reads it. Only what the variants "
        "fix counts: any other attribute may have any value, so `ifndef::parent-context[]` is "
        "alive. With one variant, it reports only conditions that contradict each other, and it is "
        "silent when the settings declare none. A comparison of constants, such as "
        "`ifeval::[1 == 0]`, hides text on purpose, unless one is an attribute without its braces."
    )
    bad = (
        "= Guide\n\nifdef::downstream[]\nOpen a case.\nifdef::upstream[]\nAsk in the forum.\n"
        "endif::[]\nendif::[]\n"
    )
    good = (
        "= Guide\n\nifdef::downstream[]\nOpen a case.\nendif::[]\nifdef::upstream[]\n"
        "Ask in the forum.\nendif::[]\n"
    )

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        settings = survey.settings
        if not settings.declares_variants:
            return
        fixed = {name: _fixed_values(settings, format) for name, format in FORMATS.items()}
        for path, outline in survey.outlines.items():
            format = survey.format_of(path)
            dead: set[int] = set()
            # Such a condition has its own finding, which names the cause.
            malformed = {p.span for p in outline.problems if p.rule == RuleName.MALFORMED}
            for index, branch in enumerate(outline.branches):
                is_misread = isinstance(branch.condition, Compare) and branch.directive in malformed
                if branch.parent in dead or is_misread:
                    dead.add(index)
                elif branch.directive not in survey.shown:
                    chain = list(branch.chain(outline.branches))
                    if cause := _cause(chain, fixed[format.name], format):
                        dead.add(index)
                        if _is_off_on_purpose(cause, survey):
                            continue
                        # With one variant, such a branch is mostly for a build elsewhere.
                        if len(settings.variants) > 1 or not _possible(chain, [{}], format):
                            yield Occurrence(_problem(survey, branch, cause), ())


def _cause(chain: Sequence[Branch], variants: Sequence[_Fixed], format: Format) -> Branch | None:
    """Return the branch, from the inside out, with which no variant can meet the chain."""
    if _possible(chain, variants, format):
        return None
    return next(b for n, b in enumerate(chain, 1) if not _possible(chain[:n], variants, format))


def _is_off_on_purpose(branch: Branch, survey: Survey) -> bool:
    """Tell whether it compares constants, as generators and writers do to switch text off."""
    test = branch.condition
    if not isinstance(test, Compare) or test.names:
        return False
    return survey.attribute_names.isdisjoint(re.findall(r"[\w-]+", test.expression.lower()))


def _problem(survey: Survey, branch: Branch, cause: Branch) -> Problem:
    why = "its condition is false in every variant"
    if cause is not branch:
        file = survey.project.sources.read(cause.directive.path)
        typed = file.text[cause.directive.start : cause.directive.end].strip()
        line = file.position(cause.directive.start)[0]
        why = f"no variant meets both its condition and '{typed}' on line {line}"
    message = f"No reader sees this branch: {why}. Move it, correct its condition or remove it."
    return Problem(DeadBranch.name, branch.directive, message)


def _fixed_values(settings: Settings, format: Format) -> list[_Fixed]:
    """Return each variant's values. A name that only other variants mention is unset."""
    mentioned = {name for variant in settings.variants.values() for name in variant.attributes}
    unset = dict.fromkeys(mentioned - {name.lower() for name in settings.other_conditions})
    found: list[_Fixed] = []
    for variant in settings.variants.values():
        given = {name: text.string if text else None for name, text in variant.attributes.items()}
        # Documents may change a value that ends in "@".
        values = {n: v for n, v in (unset | given).items() if not (v and v.endswith("@"))}
        for own in settings.book_attributes.values():
            values = {name: value for name, value in values.items() if name not in own}
        if format.has_tags:
            values = {**dict.fromkeys(settings.variants), **values, variant.name: ""}
        found.append({format.condition_name(name): value for name, value in values.items()})
    return found


def _possible(chain: Sequence[Branch], variants: Sequence[_Fixed], format: Format) -> bool:
    condition = All(tuple(branch.condition for branch in chain))
    for fixed in variants:
        known = {_key(test): _decide(test, fixed, format) for test in tests_in(condition)}
        unknowns = [key for key, value in known.items() if value is None]
        if len(unknowns) > _MOST_UNKNOWNS:
            return True
        for guess in product((True, False), repeat=len(unknowns)):
            known.update(zip(unknowns, guess, strict=True))
            if holds(condition, lambda test: known[_key(test)]):  # noqa: B023
                return True
    return False


def _key(test: _Test) -> str:
    return test.name if isinstance(test, Defined) else test.expression


def _decide(test: _Test, fixed: _Fixed, format: Format) -> bool | None:
    if isinstance(test, Defined):
        name = format.condition_name(test.name)
        return fixed[name] is not None if name in fixed else None
    if any(use.name not in fixed for use in test.names):
        return None
    return format.evaluate(test.expression, fixed)
