"""A software version, typed out where an attribute should give it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from docweir.checks.version_numbers import Number, is_history_heading, versions_in
from docweir.model import Problem, Prose, Rule
from docweir.source import Span

RULE = Rule(
    "Attributes.HardcodedVersion",
    "error",
    "A software version that is typed out in prose.",
    explanation=(
        "A typed version goes stale at the next release, in every place that repeats it. "
        "The rule passes by code, attribute definitions, addresses, quantities, section numbers, "
        'the names of standards, and history: "since", "added in", "removed in", and the '
        "sections of a changelog. It names an attribute that already holds the value."
    ),
    bad="Install version 1.5.1 of the Operator.\n",
    good=":operator-version: 1.5.1\n\nInstall version {operator-version} of the Operator.\n",
)

_VERSION_COLUMN = re.compile(r"\b(?:versions?|releases?)\b", re.IGNORECASE)


def check(prose: Sequence[Prose]) -> Iterable[Problem]:
    for block, under_version_header in _outside_history(prose):
        for number in versions_in(block.text.string):
            if _is_typed_prose(block, number) and (span := block.text.span(*number[:2])):
                typed = block.text.string[number.start : number.end]
                holder = _holder(block, typed, number)
                if (
                    number.certain
                    or (holder and "version" in holder)
                    or (under_version_header and typed == block.text.string)
                ):
                    yield Problem(RULE.name, span, _message(typed, holder, span))


def _outside_history(prose: Sequence[Prose]) -> Iterator[tuple[Prose, bool]]:
    """Each block, and whether it is in a table that has a column of versions."""
    history_level: int | None = None
    version_column = False
    for block in prose:
        if block.kind == "heading" and (history_level is None or block.level <= history_level):
            history_level = block.level if is_history_heading(block.text.string) else None
        if block.kind == "header":
            version_column = version_column or bool(_VERSION_COLUMN.search(block.text.string))
        elif version_column and block.kind != "cell" and "table" not in block.within:
            version_column = False
        if history_level is None and "history" not in block.within:
            yield block, version_column


def _is_typed_prose(block: Prose, number: Number) -> bool:
    start, end = number.start, number.end
    if any(mark.kind == "code" and mark.start < end and start < mark.end for mark in block.marks):
        return False
    return not block.text.touches_value(start, end)


def _holder(block: Prose, typed: str, number: Number) -> str | None:
    """The attribute with this value; of several, the one named most like the words before it."""
    values = (typed, typed.lstrip("vV"))
    names = [name for name, value in block.attributes.items() if value.string in values]
    near = block.text.string[max(number.start - 40, 0) : number.start].lower()
    return max(
        sorted(names),
        key=lambda name: sum(part in near for part in re.split("[-_]", name)),
        default=None,
    )


def _message(typed: str, holder: str | None, span: Span) -> str:
    problem = f"The version '{typed}' is typed out, and will go stale."
    if holder is None:
        return f"{problem} Define an attribute for it, and use that."
    markup = f"{{{holder}}}" if span.path.endswith((".adoc", ".asciidoc")) else f"|{holder}|"
    return f"{problem} Use {markup}, which holds this value."
