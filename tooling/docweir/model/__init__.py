"""What a parser yields, whatever the format, and the findings made from it."""

from docweir.model.blocks import Block, BlockKind, Detail, prose_block
from docweir.model.builder import TreeBuilder
from docweir.model.conditions import (
    All,
    AnyOf,
    Branch,
    Compare,
    Condition,
    Defined,
    Not,
    names_in,
    tests_in,
)
from docweir.model.findings import SEVERITIES, Change, Edit, Finding, Problem, Severity, full_name
from docweir.model.prose import Mark, Prose
from docweir.model.reading import Comment, Inclusion, Label, Outline, Reading
from docweir.model.rule import RuleInfo, RuleName, new_problem
from docweir.model.sphinx_conf import SphinxConf
from docweir.model.suggest import did_you_mean, nearest, slip_of
from docweir.model.targets import OBJECT_KINDS, Anchor, Reference, Targets

__all__ = [
    "OBJECT_KINDS",
    "SEVERITIES",
    "All",
    "Anchor",
    "AnyOf",
    "Block",
    "BlockKind",
    "Branch",
    "Change",
    "Comment",
    "Compare",
    "Condition",
    "Defined",
    "Detail",
    "Edit",
    "Finding",
    "Inclusion",
    "Label",
    "Mark",
    "Not",
    "Outline",
    "Problem",
    "Prose",
    "Reading",
    "Reference",
    "RuleInfo",
    "RuleName",
    "Severity",
    "SphinxConf",
    "Targets",
    "TreeBuilder",
    "did_you_mean",
    "full_name",
    "names_in",
    "nearest",
    "new_problem",
    "prose_block",
    "slip_of",
    "tests_in",
]
