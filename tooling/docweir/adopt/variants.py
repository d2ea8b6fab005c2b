"""Which conditions are variants, and which only switch a feature on."""

import re
from collections.abc import Iterable

from msgspec import Struct

from docweir.adopt.evidence import Evidence, TestedName
from docweir.formats.rst_myst.tags import tag_name
from docweir.model import Condition, Defined, nearest
from docweir.model.conditions import holds

Attributes = dict[str, str | None]  # None keeps an attribute unset.

_FEATURES = re.compile(r"(.*_)?(preview|draft|todo|internal|beta|debug|review|comments?|wip)")
_OPPOSITES = {"upstream": "downstream", "downstream": "upstream", "internal": "public"}
_PRODUCT_NAME = re.compile(r"(product|prod|brand|project)[-_]?(name|title)?([-_](long|short))?")
_LEAST_AS_ALTERNATIVE = 1 / 3  # The share of a name's uses; less is coincidence.
_LEAST_OF_COMMONEST = 1 / 4
_MOST_MISSPELLINGS = 3


class Variants(Struct):
    attributes: dict[str, Attributes]  # By the name of the variant.
    other_conditions: list[str]
    product_names: list[str]  # Candidates for `name-attributes`.


def propose_variants(evidence: Evidence, notes: list[str]) -> Variants:
    names = {key: name for key, name in evidence.names.items() if _is_open(key, name, evidence)}
    for key, meant in _misspellings(names, evidence).items():
        notes.append(f"'{names.pop(key).spelling}' looks like a slip for '{meant}'; lint finds it.")
    flags = _flag_axis(
        {key: name for key, name in names.items() if name.as_flag and not name.values}, evidence
    )
    valued = max((k for k in names if names[k].values), key=lambda k: names[k].uses, default=None)
    if valued and _is_constant(valued, evidence):
        valued = None
    if valued and names[valued].uses > sum(names[key].uses for key in flags):
        chosen, variants = [valued], _by_value(valued, evidence)
    else:
        chosen, variants = flags, _by_flag(flags, evidence)
    others = [n for key, n in names.items() if key not in chosen and key not in evidence.entries]
    for name in (name for name in others if name.values):
        values = ", ".join(sorted(name.values))
        notes.append(f"ifeval compares '{name.spelling}' with {values}. Set it in each variant.")
    attributes = {attribute for key in chosen for attribute in names[key].sets}
    return Variants(
        variants,
        sorted(name.spelling for name in others),
        sorted(filter(_PRODUCT_NAME.fullmatch, attributes)),
    )


def _is_open(key: str, name: TestedName, evidence: Evidence) -> bool:
    """Tell whether the build chooses this name: documents at most give it a default."""
    entries = evidence.entries.get(key)
    if not entries:
        return True
    values = {entry.value for entry in entries}
    if key == "context" or len(values) > 1 or not (name.values or values <= {"", None, "true"}):
        return False
    if all(entry.conditional for entry in entries):
        # `ifndef::edition[:edition: free]` gives a default. Under other conditions it is derived.
        return bool(name.values and name.negated and name.as_flag)
    books = {entry.path for entry in entries} & set(evidence.books)
    return not books or 2 * len(books) > len(evidence.books)


def _is_constant(key: str, evidence: Evidence) -> bool:
    """Tell whether no text is written for another value than the one that the documents give."""
    name, given = evidence.names[key], {entry.value for entry in evidence.entries.get(key, ())}
    return not name.negated and given >= set(name.values)


def _misspellings(names: dict[str, TestedName], evidence: Evidence) -> dict[str, str]:
    slips = {}
    for key, name in names.items():
        if name.uses > _MOST_MISSPELLINGS or name.sets or key in evidence.entries:
            continue
        commoner = [k for k, other in evidence.names.items() if other.uses > name.uses]
        swapped = (other for other in commoner if len(key) > 3 and sorted(other) == sorted(key))
        meant = nearest(key, commoner, cutoff=0.82) or nearest(key, swapped)
        # rhel8 is no slip for rhel9, nor non-free for free.
        if meant and _digits(meant) == _digits(key) and abs(len(meant) - len(key)) < 2:
            slips[key] = evidence.names[meant].spelling
    return slips


def _digits(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def _flag_axis(names: dict[str, TestedName], evidence: Evidence) -> list[str]:
    """Return the most used names of which each build sets one."""
    ranked = sorted(names, key=lambda key: (-names[key].uses, key))
    products = [key for key in ranked if not _FEATURES.fullmatch(key)] or ranked
    groups = _groups_of_alternatives(products, names)
    # Documents that set a name and never test for its absence just use it as a constant.
    groups = [g for g in groups if g[1:] or g[0] not in evidence.entries or names[g[0]].negated]
    if not groups:
        return []
    axis = max(groups, key=lambda group: sum(names[key].uses for key in group))
    least = _LEAST_OF_COMMONEST * max(names[key].uses for key in axis) * min(len(axis), 2)
    for key, *rest in groups:
        alone = not rest and key not in axis and not names[key].companions & set(axis)
        if alone and (names[key].uses >= least or _OPPOSITES.get(key) in axis):
            axis = [*axis, key]
    # What the documents are by default comes first.
    return sorted(axis, key=lambda key: (key not in evidence.entries, ranked.index(key)))


def _groups_of_alternatives(ranked: list[str], names: dict[str, TestedName]) -> list[list[str]]:
    groups: list[list[str]] = []
    for key in ranked:
        joined = [group for group in groups if _is_alternative(names[key], group, names)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(member for group in joined for member in group), key])
    return groups


def _is_alternative(name: TestedName, group: list[str], names: dict[str, TestedName]) -> bool:
    # Branches that give one attribute different values cannot both be meant to hold.
    if any(
        names[key].sets.get(attribute, value) != value
        for key in group
        for attribute, value in name.sets.items()
    ):
        return True
    as_alternative = sum(name.alternatives[key] for key in group)
    # A nesting or two may be mistakes, which lint then reports as dead branches.
    needed = 2 if name.companions & set(group) else 1
    return as_alternative >= max(name.uses * _LEAST_AS_ALTERNATIVE, needed)


def _by_flag(axis: list[str], evidence: Evidence) -> dict[str, Attributes]:
    spelling = {key: evidence.names[key].spelling for key in axis}
    preset = [k for k in axis if any(e.value is not None for e in evidence.entries.get(k, ()))]
    unset: Attributes = {spelling[key]: None for key in preset}
    variants = {
        _variant_name(name): {name: "", **{n: None for n in unset if n != name}}
        for name in spelling.values()
    }
    if len(axis) == 1 or (axis and any(_needs_none(path, axis) for path in evidence.paths)):
        name = _OPPOSITES.get(axis[0], "default") if len(axis) == 1 else "default"
        variants[_unused(name, variants, evidence)] = unset
    # A tag can have a full stop, which an attribute cannot. The variant's own name is a tag too.
    return {v: {n: x for n, x in own.items() if "." not in n} for v, own in variants.items()}


def _needs_none(condition: Condition, axis: list[str]) -> bool:
    """Tell whether only a build that sets none of the names can show this branch."""

    def when_set(chosen: str | None) -> bool | None:
        known = {key: key == chosen for key in axis}
        return holds(
            condition, lambda t: known.get(tag_name(t.name)) if isinstance(t, Defined) else None
        )

    return when_set(None) is True and all(when_set(key) is False for key in axis)


def _by_value(key: str, evidence: Evidence) -> dict[str, Attributes]:
    name = evidence.names[key]
    defaults = [entry.value for entry in evidence.entries.get(key, ()) if entry.value]
    values = list(dict.fromkeys([*defaults, *(value for value, _ in name.values.most_common())]))
    if len(values) == 1:
        values.append("other")
    variants: dict[str, Attributes] = {}
    for value in values:
        plain = value[0].isalpha() and value not in ("true", "false", "other")
        label = _variant_name(value if plain else f"{name.spelling}-{value}")
        variants[_unused(label, variants, evidence, value)] = {name.spelling: value}
    return variants


def _variant_name(text: str) -> str:
    return re.sub(r"[^\w.-]+", "-", text.lower()).strip("-.") or "variant"


def _unused(name: str, taken: Iterable[str], evidence: Evidence, value: str = "") -> str:
    """Return a free name. It is a tag too, so it must not switch on text by accident."""
    while name in taken or (not value and tag_name(name) in evidence.names):
        name += "-2"
    return name
