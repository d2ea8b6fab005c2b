"""The variants that a build's calls add up to, and whose each attribute is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from docweir.adopt.recorded import Recorded
from docweir.model.wording import some_of

Attributes = dict[str, str | None]
_ABSENT = "\0"  # Not given at all, which differs from being unset.
_LONGEST_WORD = 30  # In a variant's name.
_Key = tuple[str | None, ...]


class Conversion(NamedTuple):
    """One book, component or Sphinx project, converted once."""

    source: str
    format: str
    attributes: Attributes
    pages: Sequence[str] = ()  # The HTML files that it ends up as.

    def value(self, name: str) -> str | None:
        return self.attributes.get(name, _ABSENT)

    def key(self, names: Iterable[str]) -> _Key:
        return tuple(map(self.value, names))


def sort_into_variants(
    conversions: Sequence[Conversion], may_choose: Callable[[str], bool], recorded: Recorded
) -> list[list[Conversion]]:
    """Fill in the record's attributes and variants, and return each variant's conversions.

    `may_choose` tells whether an attribute can be what tells two editions apart.
    """
    differing = list(filter(may_choose, _differing(conversions)))
    axes = _axes(conversions, differing)
    # HTML speaks for an edition, since other formats add attributes that are only theirs.
    chosen: dict[tuple[str, _Key], Conversion] = {}
    for each in sorted(conversions, key=lambda each: each.format != "html"):
        chosen.setdefault((each.source, each.key(axes)), each)
    editions = _editions([c for c in conversions if chosen[c.source, c.key(axes)] is c], axes)
    tables = [_agreed(members, differing) for members in editions]
    recorded.attributes = {
        name: value
        for name, value in tables[0].items()
        if all(table.get(name, _ABSENT) == value for table in tables)
    }
    _note_the_rest(editions, tables, recorded)
    sources = dict.fromkeys(each.source for each in conversions)
    for members, table in zip(editions, tables, strict=True) if editions[1:] else ():
        own = {name: value for name, value in table.items() if name not in recorded.attributes}
        name = _name(own, _telling(table, tables, axes), recorded.variants)
        recorded.variants[name] = own
        if lacking := sources.keys() - {each.source for each in members}:
            recorded.lacking[name] = sorted(lacking)
    return editions


def _names(conversions: Iterable[Conversion]) -> list[str]:
    return list(dict.fromkeys(name for each in conversions for name in each.attributes))


def _differing(conversions: Sequence[Conversion]) -> list[str]:
    """Return the attributes that differ between two conversions of one source to one format."""
    groups = defaultdict(list)
    for each in conversions:
        groups[each.source, each.format].append(each)
    return [
        name
        for name in _names(conversions)
        if any(len({each.value(name) for each in group}) > 1 for group in groups.values())
    ]


def _axes(conversions: Sequence[Conversion], differing: Sequence[str]) -> list[str]:
    """Return the fewest of these that tell the editions apart. A title that follows is none."""

    def told_apart(names: Sequence[str]) -> int:
        return len({(each.source, each.format, each.key(names)) for each in conversions})

    values = {name: {each.value(name) for each in conversions} for name in differing}

    def rank(name: str) -> tuple[int, int]:
        return len(values[name]), max(len(value or "") for value in values[name])

    axes = [name for name in differing if values[name] <= {"", "@", None, _ABSENT}]
    for name in sorted(differing, key=rank):
        if told_apart([*axes, name]) > told_apart(axes):
            axes.append(name)
    return [name for name in differing if name in axes]


def _editions(conversions: Sequence[Conversion], axes: Sequence[str]) -> list[list[Conversion]]:
    """Group by edition. A book that is built for no edition in particular is in all that fit."""
    groups: dict[_Key, list[Conversion]] = defaultdict(list)
    for each in conversions:
        groups[each.key(axes)].append(each)

    def fits(key: _Key, other: _Key) -> bool:
        return key != other and all(a in (_ABSENT, b) for a, b in zip(key, other, strict=True))

    def hosts(key: _Key) -> list[_Key]:
        wider = [other for other in groups if fits(key, other)]
        # A PDF that is built without the editions' attributes is not an edition of its own.
        is_an_edition = any(
            own.source == other.source and own.format in ("html", other.format)
            for own in groups[key]
            for host in wider
            for other in groups[host]
        )
        return [] if is_an_edition else wider

    guests = {key: found for key in groups if (found := hosts(key))}
    editions = {key: list(members) for key, members in groups.items() if key not in guests}
    for key, found in guests.items():
        for members in (editions[other] for other in found if other in editions):
            members += [c for c in groups[key] if c.source not in {m.source for m in members}]
    return list(editions.values())


def _agreed(members: Sequence[Conversion], differing: Sequence[str]) -> Attributes:
    """Return what an edition gives to all its books. One that all editions share need not agree."""
    table = {}
    for name in _names(members):
        values = {each.value(name) for each in members} - (
            {_ABSENT} if name in differing else set()
        )
        if len(values) == 1:
            table[name] = values.pop()
    return table


def _note_the_rest(
    editions: Sequence[Sequence[Conversion]],
    tables: Sequence[Attributes],
    recorded: Recorded,
) -> None:
    """Give each book the attributes that are its own, and not its editions'."""
    own: dict[tuple[str, str], list[str | None]] = defaultdict(list)
    for members, table in zip(editions, tables, strict=True):
        for each in members:
            for name in each.attributes:
                if name not in table:
                    own[each.source, name].append(each.attributes[name])
    inexact: dict[str, None] = {}
    for (source, name), values in own.items():
        recorded.book_attributes.setdefault(source, {})[name] = values[0]
        given = {c.value(name) for members in editions for c in members if c.source == source}
        if len(given) > 1:
            inexact[name] = None
    if inexact:
        recorded.notes.append(
            "These differ both by book and by variant, which settings cannot say, so each book "
            f"keeps its first value in every variant: {some_of(list(inexact))}."
        )


def _telling(table: Attributes, tables: Sequence[Attributes], axes: Sequence[str]) -> list[str]:
    """Return the axes to name an edition by. Where others have a value, an empty one means none."""
    return [
        axis
        for axis in axes
        if table.get(axis) != "" or not any((other.get(axis) or "").strip("@") for other in tables)
    ]


def _name(own: Attributes, axes: Sequence[str], taken: Iterable[str]) -> str:
    """Return a name from the values that choose the variant, such as "community-3.1"."""
    words: list[str] = []
    for axis in axes:
        value = own.get(axis)
        word = re.sub(r"[^\w.]+", "-", (value or "").lower())[:_LONGEST_WORD].strip("-.")
        if value is None:
            continue
        if word in ("", "true", "yes", "on"):
            words.append(axis)
        elif word in ("false", "no", "off"):
            words.append(f"no-{axis}")
        else:
            words.append(word)
    words.sort(key=lambda word: word[0].isdigit())
    if words and words[0][0].isdigit():
        words.insert(0, next(axis for axis in axes if (own.get(axis) or "").strip("@")))
    name = "-".join(words) or "default"
    names = (f"{name}-{number}" if number > 1 else name for number in range(1, 10**6))
    return next(name for name in names if name not in taken)
