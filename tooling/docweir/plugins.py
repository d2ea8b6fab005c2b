"""What a project's own rules import. docs/python.md describes them."""

from docweir.checks import Occurrence, PageInVariant, PageRule, ProjectRule, Survey
from docweir.model import Change, Problem, Prose
from docweir.source import Span

__all__ = [
    "Change",
    "Occurrence",
    "PageInVariant",
    "PageRule",
    "Problem",
    "ProjectRule",
    "Prose",
    "Span",
    "Survey",
]
