"""The name that a writer probably meant."""

import re
from collections.abc import Iterable

_SURE = 0.9


def nearest(name: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        name, sorted(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=100 * cutoff
    )
    return found[0] if found else None


def is_slip(name: str, known: Iterable[str]) -> bool:
    """Whether `name` is so near a known one that it is hardly a name of its own."""
    numbers = re.findall(r"\d+", name)
    meant = nearest(name, known, _SURE)
    return meant is not None and re.findall(r"\d+", meant) == numbers


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
    """A sentence to append to a message, or "" when nothing is near."""
    match = nearest(name, (candidate for candidate in known if candidate != name), cutoff)
    return f" Did you mean '{match}'?" if match else ""
