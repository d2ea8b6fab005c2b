"""The parts of a file that an include's `lines`, `tag` or `tags` asks for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docweir.formats.asciidoc.numerals import integer

_TAG = r"\b(tag|end)::(\S{1,200}?)\[\](?=$| )"


class Tagged(NamedTuple):
    indexes: list[int]
    missing: list[str]  # Asked for, and not in the file.
    unclosed: list[str]
    known: set[str]


def _split(value: str) -> list[str]:
    return [part for part in value.split("," if "," in value else ";") if part]


def by_numbers(value: str, count: int) -> list[int] | None:
    """Return the indexes that a value such as "1..3;8..-1" names, or None if it names no line."""
    chosen: set[int] = set()
    names_any = False
    for part in _split(value):
        first, is_range, last = part.partition("..")
        start = integer(first)
        end = integer(last) if is_range else start
        if is_range and (not last or end < 0):
            end = max(count, start)
        names_any = names_any or start <= end
        chosen.update(range(max(start, 1) - 1, min(end, count)))
    return sorted(chosen) if names_any else None


def by_tags(value: str, lines: Sequence[str]) -> Tagged | None:
    """Return the lines that a value such as "a;!b" or "**;!*" selects; None if it names no tag."""
    wanted = {part.removeprefix("!"): part[0] != "!" for part in _split(value) if part != "!"}
    if not wanted:
        return None
    outside, other_tags = _take_wildcards(wanted)
    tagged = Tagged([], [], [], set())
    regions: list[tuple[str, bool]] = []  # The open ones, and whether each is selected.
    for index, line in enumerate(lines):
        selected = regions[-1][1] if regions else outside
        marker = re.search(_TAG, line) if "::" in line and "[]" in line else None
        if marker is None:
            if selected:
                tagged.indexes.append(index)
        elif marker[1] == "end":
            _close(regions, marker[2], wanted)
        else:
            tagged.known.add(name := marker[2])
            if name in wanted:
                regions.append((name, wanted[name]))
            elif other_tags is not None:
                regions.append((name, other_tags and (selected or not regions)))
    tagged.missing.extend(name for name in wanted if wanted[name] and name not in tagged.known)
    tagged.unclosed.extend(name for name, _ in regions)
    return tagged


def _take_wildcards(wanted: dict[str, bool]) -> tuple[bool, bool | None]:
    """Tell whether untagged lines are selected, and whether regions that are not named are."""
    star_is_first = next(iter(wanted)) == "*"
    everything, regions = wanted.pop("**", None), wanted.pop("*", None)
    if everything is not None:
        if regions is None and not everything and next(iter(wanted.values()), None) is False:
            regions = True
        return everything, regions
    if regions is not None:
        return star_is_first and not regions, regions
    return not any(wanted.values()), None


def _close(regions: list[tuple[str, bool]], name: str, wanted: dict[str, bool]) -> None:
    for index in reversed(range(len(regions))):
        if regions[index][0] == name and (index == len(regions) - 1 or name in wanted):
            del regions[index]
            return
