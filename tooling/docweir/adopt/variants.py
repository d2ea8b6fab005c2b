"""Which conditions are variants, on the evidence of the documents alone."""

import re
from collections.abc import Iterable

from msgspec import Struct
from rapidfuzz.distance import OSA

from docweir.adopt.evidence import Evidence, TestedName
from docweir.formats.rst_myst.tags import tag_name
from docweir.model import Condition, Defined, nearest
from docweir.model.conditions import holds

Attributes = dict[str, str | None]  # None keeps an attribute unset.

_FEATURES = re.compile(r"(.*_)?(preview|draft|todo|internal|beta|debug|review|comments?|wip)")
_OPPOSITES = {"upstream": "downstream", "downstream": "upstream", "internal": "public"}
_PRODUCT_NAME = re.compile(r"(product|prod|brand|project)[-_]?(name|title)?([-_](long|short))?")
_LEAST_AS_ALTERNATIVE = 1 / 3  # The share of a name's uses; less is coincidence.
_MANY = 10  # So many conditions are kept up for readers, and are not left over.
_MOST_MISSPELLINGS = 3
_MOST_WRONG_KEYS = 2


class Variants(Struct):
    attributes: dict[str, Attributes]  # By the name of the variant.
    other_conditions: list[str]
    product_names: list[str]  # Candidates for `name-attributes`.
    # How many conditions are written for each guessed variant. The documents' own has no entry.
    conditions: dict[str, int] = {}


def propose_variants(evidence: Evidence, notes: list[str]) -> Variants:
    """Propose the most used set of alternatives that the documents are kept up for."""
    names = {key: name for key, name in evidence.names.items() if _is_open(key, name, evidence)}
    for key, meant in _misspellings(names, evidence).items():
        notes.append(f"'{names.pop(key).spelling}' looks like a slip for '{meant}'.")
    flags = {key: name for key, name in names.items() if name.as_flag and not name.values}
    choices = [_by_flag(axis, evidence) for axis in _flag_axes(flags, evidence)]
    choices += (_by_value(key, evidence) for key in sorted(names) if names[key].values)
    variants = max(choices, key=lambda choice: sum(choice.conditions.values()), default=None)
    variants = variants or Variants({}, [], [])
    chosen = set(map(tag_name, (*variants.attributes, *_set_by(variants))))
    others = [n for key, n in names.items() if key not in chosen and key not in evidence.entries]
    for name in (name for name in others if name.values):
        values = ", ".join(sorted(name.values))
        notes.append(f"ifeval compares '{name.spelling}' with {values}. Set it in each variant.")
    attributes = {attribute for key in chosen & names.keys() for attribute in names[key].sets}
    variants.other_conditions = sorted(name.spelling for name in others)
    variants.product_names = sorted(filter(_PRODUCT_NAME.fullmatch, attributes))
    return variants


def drop_variant(variants: Variants, name: str) -> None:
    """Take a guessed variant out. What only it sets becomes one of the other conditions."""
    before = _set_by(variants)
    del variants.attributes[name], variants.conditions[name]
    lost = before - _set_by(variants)
    variants.other_conditions = sorted({*variants.other_conditions, *lost})
    if not variants.conditions:  # The documents need no table to be what they are.
        variants.attributes = {}


def _set_by(variants: Variants) -> set[str]:
    tables = variants.attributes.values()
    return {name for own in tables for name, value in own.items() if value is not None}


def _on_evidence(variants: Variants, is_preset: bool) -> Variants:
    """Where the documents choose a variant themselves, drop others that have little text."""
    for name, count in list(variants.conditions.items()):
        if is_preset and count < _MANY:
            drop_variant(variants, name)
    return variants if variants.conditions else Variants({}, [], [])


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


def _misspellings(names: dict[str, TestedName], evidence: Evidence) -> dict[str, str]:
    slips = {}
    for key, name in names.items():
        if name.uses > _MOST_MISSPELLINGS or name.sets or key in evidence.entries:
            continue
        commoner = [k for k, other in evidence.names.items() if other.uses > name.uses]
        swapped = (other for other in commoner if len(key) > 3 and sorted(other) == sorted(key))
        # A long common stem makes names alike that differ by a whole word.
        close = (other for other in commoner if OSA.distance(key, other) <= _MOST_WRONG_KEYS)
        meant = nearest(key, close, cutoff=0.82) or nearest(key, swapped)
        # rhel8 is no slip for rhel9, nor non-free for free.
        if meant and _digits(meant) == _digits(key) and abs(len(meant) - len(key)) < 2:
            slips[key] = evidence.names[meant].spelling
    return slips


def _digits(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def _flag_axes(names: dict[str, TestedName], evidence: Evidence) -> list[list[str]]:
    """Return each set of names of which a build sets one."""
    ranked = sorted(names, key=lambda key: (-names[key].uses, key))
    products = [key for key in ranked if not _FEATURES.fullmatch(key)]
    # A name on its own needs text for both those who have it and those who do not.
    groups = [
        group
        for group in _groups_of_alternatives(products, names)
        if group[1:] or 0 < names[group[0]].negated < names[group[0]].uses
    ]
    groups = groups or [group for group in _groups_of_alternatives(ranked, names) if group[1:]]
    # What the documents are by default comes first.
    return [
        sorted(group, key=lambda key: (key not in evidence.entries, ranked.index(key)))
        for group in groups
    ]


def _groups_of_alternatives(ranked: list[str], names: dict[str, TestedName]) -> list[list[str]]:
    groups: list[list[str]] = []
    for key in ranked:
        joined = [group for group in groups if _is_alternative(names[key], group, names)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(member for group in joined for member in group), key])
    return groups


def _is_alternative(name: TestedName, group: list[str], names: dict[str, TestedName]) -> bool:
    if any(_OPPOSITES.get(key) == name.spelling for key in group):
        return True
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
    return as_alternative >= max(min(name.uses * _LEAST_AS_ALTERNATIVE, _MANY), needed)


def _by_flag(axis: list[str], evidence: Evidence) -> Variants:
    spelling = {key: evidence.names[key].spelling for key in axis}
    preset = [k for k in axis if any(e.value is not None for e in evidence.entries.get(k, ()))]
    unset: Attributes = {spelling[key]: None for key in preset}
    variants = {
        _variant_name(name): {name: "", **{n: None for n in unset if n != name}}
        for name in spelling.values()
    }
    conditions = {
        _variant_name(spelling[key]): evidence.names[key].uses for key in axis if key not in preset
    }
    for_none = sum(_needs_none(path, axis) for path in evidence.paths)
    if len(axis) == 1 or for_none:
        name = _OPPOSITES.get(axis[0], "default") if len(axis) == 1 else "default"
        name = _unused(name, variants, evidence)
        variants[name] = unset
        if preset:
            conditions[name] = for_none
    # A tag can have a full stop, which an attribute cannot. The variant's own name is a tag too.
    variants = {v: {n: x for n, x in own.items() if "." not in n} for v, own in variants.items()}
    return _on_evidence(Variants(variants, [], [], conditions), bool(preset))


def _needs_none(condition: Condition, axis: list[str]) -> bool:
    """Tell whether only a build that sets none of the names can show this branch."""

    def when_set(chosen: str | None) -> bool | None:
        known = {key: key == chosen for key in axis}
        return holds(
            condition, lambda t: known.get(tag_name(t.name)) if isinstance(t, Defined) else None
        )

    return when_set(None) is True and all(when_set(key) is False for key in axis)


def _by_value(key: str, evidence: Evidence) -> Variants:
    name = evidence.names[key]
    defaults = [entry.value for entry in evidence.entries.get(key, ()) if entry.value]
    counts = dict.fromkeys(defaults, 0) | dict(name.values.most_common())
    variants = Variants({}, [], [])
    if len(counts) == 1:
        if not 0 < name.negated < name.values.total():
            return variants
        counts["other"] = name.negated
    for value, count in counts.items():
        plain = value[0].isalpha() and value not in ("true", "false", "other")
        label = _variant_name(value if plain else f"{name.spelling}-{value}")
        label = _unused(label, variants.attributes, evidence, value)
        variants.attributes[label] = {name.spelling: value}
        if value == "true":
            variants.attributes[label] |= _switched_off(name, evidence)
        if value not in defaults:
            variants.conditions[label] = count
    return _on_evidence(variants, bool(defaults))


def _switched_off(name: TestedName, evidence: Evidence) -> Attributes:
    """Return the switches that the documents turn on, and that are alternatives to this one."""
    return {
        evidence.names[key].spelling: "false"
        for key in name.alternatives
        if key in evidence.names
        and {entry.value for entry in evidence.entries.get(key, ())} == {"true"}
        and "true" in evidence.names[key].values
        and _is_alternative(name, [key], evidence.names)
    }


def _variant_name(text: str) -> str:
    return re.sub(r"[^\w.-]+", "-", text.lower()).strip("-.") or "variant"


def _unused(name: str, taken: Iterable[str], evidence: Evidence, value: str = "") -> str:
    """Return a free name. It is a tag too, so it must not switch on text by accident."""
    while name in taken or (not value and tag_name(name) in evidence.names):
        name += "-2"
    return name
