"""The rules of one project, at the levels that its settings give them."""

from dataclasses import dataclass

from docweir import checks
from docweir.errors import DocweirError
from docweir.model import Rule, Severity, did_you_mean
from docweir.prose import Styles, load_styles
from docweir.settings import Settings

_BUILT_IN_WORDING = ("Attributes.Hardcoded", "Content.")


@dataclass(frozen=True)
class RuleSet:
    styles: Styles
    described: dict[str, Rule]  # Those that are off too.
    levels: dict[str, Severity]  # Only those that are on.


def load_rules(settings: Settings) -> RuleSet:
    styles = load_styles(settings)
    described = dict(sorted((styles.rules | checks.RULES).items()))
    for name in settings.rules:
        if name not in described:
            raise DocweirError(
                f"{settings.file}: unknown rule '{name}' in [rules]."
                + (did_you_mean(name, described, 0.6) or " 'docweir rules' lists them.")
            )
    levels = {name: settings.rules.get(name, rule.severity) for name, rule in described.items()}
    return RuleSet(styles, described, {n: level for n, level in levels.items() if level != "off"})


def is_about_wording(rule: str) -> bool:
    """Whether a rule judges the words, rather than the markup or the links."""
    return rule not in checks.RULES or rule.startswith(_BUILT_IN_WORDING)
