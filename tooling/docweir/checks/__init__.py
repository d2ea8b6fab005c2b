"""The built-in rules. Each module holds one rule's description and its check."""

from collections.abc import Callable, Iterable

from docweir.checks import (
    broken_link,
    broken_xref,
    dead_branch,
    duplicate_content,
    duplicate_id,
    hardcoded_name,
    hardcoded_version,
    identical_branches,
    leak,
    missing_file,
    reader_rules,
    unknown_name,
    unused_file,
)
from docweir.checks.survey import Occurrence, Summary, Survey
from docweir.model import Rule

__all__ = ["PROJECT_CHECKS", "RULES", "Occurrence", "Summary", "Survey"]

_PAGE_RULES = (hardcoded_version, hardcoded_name, leak, duplicate_content)
_PROJECT_RULES = (
    unknown_name,
    dead_branch,
    identical_branches,
    missing_file,
    broken_xref,
    broken_link,
    duplicate_id,
    unused_file,
)

RULES: dict[str, Rule] = {
    rule.name: rule
    for rule in (*reader_rules.RULES, *(m.RULE for m in (*_PAGE_RULES, *_PROJECT_RULES)))
}
PROJECT_CHECKS: dict[str, Callable[[Survey], Iterable[Occurrence]]] = {
    module.RULE.name: module.check for module in _PROJECT_RULES
}
