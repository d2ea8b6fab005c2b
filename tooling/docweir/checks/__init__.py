"""The built-in rules. A rule runs as soon as its module is in this folder."""

import importlib
import pkgutil
from functools import cache

from docweir.checks.rule import PageInVariant, PageRule, ProjectRule, Rule, rules_in
from docweir.checks.survey import Occurrence, Summary, Survey

__all__ = [
    "Occurrence",
    "PageInVariant",
    "PageRule",
    "ProjectRule",
    "Rule",
    "Summary",
    "Survey",
    "built_in_rules",
    "rules_in",
]


@cache
def built_in_rules() -> tuple[type[Rule], ...]:
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    return tuple(rule for name in names for rule in rules_in(importlib.import_module(name)))
