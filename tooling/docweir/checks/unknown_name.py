"""Conditions that nothing sets."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.formats import FORMATS
from docweir.model import did_you_mean, names_in, slip_of


class UnknownName(ProjectRule, frozen=True):
    name = "Conditionals.UnknownName"
    severity = "error"
    summary = (
        "A condition or `only` tag that no variant, document or `other-conditions` entry knows."
    )
    explanation = (
        "Such a condition is never true, so its text is hidden from everyone, or, when it is "
        "negated, shown to everyone. Asciidoctor's built-in attributes, `backend-*`, `env-*`, "
        "`parent-context` and Sphinx's builder tags are known. Only a slip of a known name is an "
        "error, since a build may set any other. The rule is silent when the settings declare no "
        "variant."
    )
    bad = "= Guide\n\nifdef::upstraem[]\nAsk in the forum.\nendif::[]\n"
    good = "= Guide\n\nifdef::upstream[]\nAsk in the forum.\nendif::[]\n"
    follows_conditionals = "never"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        settings = survey.settings
        if not settings.declares_variants:
            return
        variants = settings.variants.values()
        attributes = {*survey.attribute_names, *map(str.lower, settings.other_conditions)}
        tags = {*attributes, *settings.variants}
        tags.update(tag for variant in variants for tag in survey.project.conf(variant).tags)
        known = {name: tags if format.has_tags else attributes for name, format in FORMATS.items()}
        spelled = {name: set(map(FORMATS[name].condition_name, known[name])) for name in FORMATS}
        for path, outline in survey.outlines.items():
            format = survey.format_of(path)
            uses = ((b, use) for b in outline.branches for use in names_in(b.condition))
            for branch, use in uses:
                is_set = format.condition_name(use.name) in spelled[format.name]
                if is_set or format.is_built_in_condition(use.name):
                    continue
                if use.name in settings.variants:
                    advice = f" The variant '{use.name}' needs it among its 'attributes'."
                else:
                    advice = did_you_mean(use.name, known[format.name]) or (
                        " Correct it, or list it under 'other-conditions' in the settings."
                    )
                message = (
                    f"No variant or document sets '{use.name}', so this condition comes out the "
                    f"same for every reader.{advice}"
                )
                is_slip = use.name in settings.variants or _is_slip(use.name, known[format.name])
                problem = self.problem(branch.directive, message).uncertain(not is_slip)
                yield Occurrence(problem, survey.readers_of(path))


def _is_slip(name: str, known: Collection[str]) -> bool:
    """Return whether one keystroke, or only punctuation, parts the name from a known one."""
    bare = partial(re.sub, r"[\W_]", "")
    return slip_of(name, known) is not None or bare(name.lower()) in map(bare, known)
