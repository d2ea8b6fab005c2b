"""What a repository's conditions say about the variants that it is published in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from docweir.adopt.documents import Documents
from docweir.formats import FORMATS, format_of
from docweir.formats.rst_myst.tags import tag_name
from docweir.model import All, AnyOf, Branch, Compare, Condition, Defined, Not, Outline
from docweir.project import Project
from docweir.source import SourceFile

_EQUALITY = re.compile(r"""(["']?)\{([\w-]+)\}\1\s*[=!]=\s*(["']?)([^"'{}]+)\3""")
_OPERATOR = re.compile(r"([=!]=)")


class Assignment(NamedTuple):
    """An attribute entry in a document."""

    path: str
    value: str | None  # None unsets.
    conditional: bool


@dataclass
class TestedName:
    """A name that conditions test."""

    spelling: str
    uses: int = 0
    negated: int = 0
    values: Counter[str] = field(default_factory=Counter)  # What `ifeval` compares it with.
    as_flag: bool = False  # Tested for being set, and not only for its value.
    # How often it is the alternative to another name: listed with it, or in the next branch.
    alternatives: Counter[str] = field(default_factory=Counter)
    companions: set[str] = field(default_factory=set)  # Names that must hold together with it.
    sets: dict[str, str | None] = field(default_factory=dict)  # The attributes in its branches.


@dataclass
class Evidence:
    """Keys are names in the one spelling that AsciiDoc attributes and rST tags share."""

    books: Sequence[str]
    names: dict[str, TestedName] = field(default_factory=dict)
    entries: dict[str, list[Assignment]] = field(default_factory=lambda: defaultdict(list))
    paths: list[Condition] = field(default_factory=list)  # Each branch's, with its parents'.


def gather_evidence(
    project: Project, layout: Documents, conf_tags: Sequence[str], configs: Sequence[str]
) -> Evidence:
    evidence = Evidence([project.sources.locate(book).path for book in layout.books])
    files = {project.sources.locate(path).path for path in layout.files}
    # AsciiDoc first: its spelling of a name also serves as a tag, but not the other way round.
    for path in (*sorted(files, key=lambda path: (format_of(path), path)), *configs):
        file = project.sources.read(path)
        outline = FORMATS["asciidoc"].outline(file) if path in configs else project.outline(path)
        _note_branches(evidence, file, outline.branches)
        if outline.defines:
            _note_entries(evidence, file, outline)
    evidence.names.pop("asciidoctorconfigdir", None)
    fixed = set(map(tag_name, conf_tags))
    evidence.names = {
        key: name
        for key, name in evidence.names.items()
        if key not in fixed
        and not any(f.is_built_in_condition(name.spelling) for f in FORMATS.values())
    }
    return evidence


def _note_branches(evidence: Evidence, file: SourceFile, branches: Sequence[Branch]) -> None:
    paths: list[Condition] = []
    previous: dict[int | None, Branch] = {}
    for branch in branches:
        _note_condition(evidence, branch.condition, negated=False)
        if branch.parent is None:
            paths.append(branch.condition)
        else:
            paths.append(All((paths[branch.parent], branch.condition)))
        for first, second in permutations(set(_joined_by(All, paths[-1])), 2):
            evidence.names[first].companions.add(second)
        sibling = previous.get(branch.parent)
        if sibling and not file.text[sibling.end : branch.directive.start].strip():
            _note_alternatives(evidence, AnyOf((sibling.condition, branch.condition)))
        previous[branch.parent] = branch
    evidence.paths += paths


def _note_condition(evidence: Evidence, condition: Condition, negated: bool) -> None:
    if isinstance(condition, Defined):
        name = _use(evidence, condition.name)
        name.as_flag = True
        name.negated += negated
    elif isinstance(condition, Compare):
        for reference in condition.names:
            _use(evidence, reference.name)
        expression = condition.expression.strip()
        mirrored = "".join(side.strip() for side in reversed(_OPERATOR.split(expression)))
        found = _EQUALITY.fullmatch(expression) or _EQUALITY.fullmatch(mirrored)
        if found and (key := tag_name(found[2])) in evidence.names:
            evidence.names[key].values[found[4].strip()] += 1
            evidence.names[key].negated += "!=" in expression
    elif isinstance(condition, Not):
        _note_condition(evidence, condition.operand, not negated)
    else:
        for operand in condition.operands:
            _note_condition(evidence, operand, negated)
        if isinstance(condition, AnyOf):
            _note_alternatives(evidence, condition)


def _use(evidence: Evidence, spelling: str) -> TestedName:
    name = evidence.names.setdefault(tag_name(spelling), TestedName(spelling.lower()))
    name.uses += 1
    return name


def _note_alternatives(evidence: Evidence, condition: AnyOf) -> None:
    for first, second in permutations(set(_joined_by(AnyOf, condition)), 2):
        evidence.names[first].alternatives[second] += 1


def _joined_by(kind: type[All | AnyOf], condition: Condition) -> Iterator[str]:
    """Yield the names that must all hold, for `All`, or of which one is enough, for `AnyOf`."""
    if isinstance(condition, Defined):
        yield tag_name(condition.name)
    elif isinstance(condition, Compare):
        found = _EQUALITY.fullmatch(condition.expression.strip())
        if found and found[4].strip() == "true" and "!=" not in found[0]:
            yield from (tag_name(reference.name) for reference in condition.names)
    elif isinstance(condition, kind):
        for operand in condition.operands:
            yield from _joined_by(kind, operand)


def _note_entries(evidence: Evidence, file: SourceFile, outline: Outline) -> None:
    for entry in FORMATS["asciidoc"].assignments(file):
        if entry.name not in outline.defines:
            continue
        around = [b for b in outline.branches if b.directive.start <= entry.span.start < b.end]
        evidence.entries[tag_name(entry.name)].append(
            Assignment(file.path, entry.value, bool(around))
        )
        for key in _joined_by(AnyOf, around[-1].condition) if around else ():
            evidence.names[key].sets[entry.name] = entry.value
