"""A software version, typed out where an attribute should give it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from docweir.checks.rule import PageInVariant, PageRule
from docweir.checks.version_numbers import Number, is_dated, is_history_heading, versions_in
from docweir.format import Format
from docweir.model import Problem, Prose

_VERSION_HEADER = re.compile(r"\b(?:version|release)s?\b", re.IGNORECASE)
_HISTORY_HEADER = re.compile(
    r"\b(?:since|added|introduced|removed|deprecated|fixed|first)\b", re.IGNORECASE
)
_DEMAND = re.compile(r"(?:Need|Require|Install|Use)s?")
_BARE_VERSION = re.compile(r"v?\d+(?:\.[\dx]+)+")
# A table with so many cells that hold only a version is a record of past releases.
_RECORD_OF_RELEASES = 10
_NEAR = 40  # Characters before a number, within which its product is named.


class HardcodedVersion(PageRule, frozen=True):
    name = "Attributes.HardcodedVersion"
    severity = "error"
    summary = "A software version that is typed out in prose."
    explanation = (
        "A typed version goes stale at the next release, in every place that repeats it. "
        "The rule passes by code, attribute definitions, addresses, quantities, section numbers, "
        'the names of standards, and history: "since", "added in", "removed in", a known '
        'bug, a statement that is dated with "as of", and the sections of a changelog. It names '
        "an attribute that already holds the value."
    )
    bad = "Install version 1.5.1 of the Operator.\n"
    good = ":operator-version: 1.5.1\n\nInstall version {operator-version} of the Operator.\n"
    about_wording = True
    follows_conditionals = "never"

    def check(self, page: PageInVariant) -> Iterable[Problem]:
        return typed_versions(page.reading.prose, page.format)


def typed_versions(prose: Sequence[Prose], format: Format) -> Iterable[Problem]:
    for in_table, group in groupby(_outside_history(prose), _is_in_table):
        blocks = list(group)
        texts = {block.text.string for block in blocks} if in_table else ()
        bare = {text for text in texts if _BARE_VERSION.fullmatch(text)}
        if len(bare) >= _RECORD_OF_RELEASES:
            continue
        headers = [block.text.string for block in blocks if block.kind == "header"]
        if _dates_changes(headers):
            blocks = [block for block in blocks if not _is_only_a_release(block.text.string)]
        listed = bare if bare and any(map(_VERSION_HEADER.search, headers)) else ()
        for block in blocks:
            for number in versions_in(block.text.string):
                if problem := _problem(block, number, block.text.string in listed, format):
                    yield problem


def _dates_changes(headers: Sequence[str]) -> bool:
    """Whether a table's versions stand under "Added in" or the like, and under nothing else."""
    others = [header for header in headers if not _HISTORY_HEADER.search(header)]
    return len(others) < len(headers) and not any(map(_VERSION_HEADER.search, others))


def _is_only_a_release(cell: str) -> bool:
    *product, number = cell.split() or [""]
    is_name = all(word[0].isupper() and not _DEMAND.fullmatch(word) for word in product)
    return is_name and _BARE_VERSION.fullmatch(number) is not None


def _outside_history(prose: Sequence[Prose]) -> Iterator[Prose]:
    history_level: int | None = None
    in_dated_list = False
    for block in prose:
        if "list" not in block.within:
            lead_in = block.text.string if block.before == "list" else ""
            in_dated_list = lead_in.endswith(":") and is_dated(lead_in.rpartition(". ")[2])
        elif in_dated_list:
            continue
        if block.kind == "heading" and (history_level is None or block.level <= history_level):
            history_level = block.level if is_history_heading(block.text.string) else None
        if history_level is None and "history" not in block.within:
            yield block


def _is_in_table(block: Prose) -> bool:
    return block.kind in ("cell", "header") or "table" in block.within


def _problem(
    block: Prose, number: Number, in_version_table: bool, format: Format
) -> Problem | None:
    start, end, certain = number
    if block.code_in(start, end) or block.text.touches_value(start, end):
        return None
    typed = block.text.string[start:end]
    holder = _holder(block, typed, number)
    span = block.text.span(start, end)
    if span and (certain or in_version_table or (holder and _is_named(block, start, holder))):
        return Problem(HardcodedVersion.name, span, _message(typed, holder, format))
    return None


def _is_named(block: Prose, start: int, holder: str) -> bool:
    """Whether the word before the number is in the name of the attribute that holds it."""
    words = block.text.string[max(start - _NEAR, 0) : start].lower().split()
    return bool(words) and words[-1] in re.split("[-_]", holder)


def _holder(block: Prose, typed: str, number: Number) -> str | None:
    """The attribute with this value; of several, the one named most like the words before it."""
    values = (typed, typed.lstrip("vV"))
    names = [name for name, value in block.attributes.items() if value.string in values]
    near = block.text.string[max(number.start - _NEAR, 0) : number.start].lower()
    return max(
        sorted(names),
        key=lambda name: sum(part in near for part in re.split("[-_]", name)),
        default=None,
    )


def _message(typed: str, holder: str | None, format: Format) -> str:
    problem = f"The version '{typed}' is typed out, and will go stale."
    if holder is None:
        return f"{problem} Define an attribute for it, and use that."
    return f"{problem} Use {format.reference_to(holder)}, which holds this value."
