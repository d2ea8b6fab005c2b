"""The name that a writer probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches


def nearest(name: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    matches = get_close_matches(name.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
    """A sentence to append to a message, or "" when nothing is near."""
    match = nearest(name, (candidate for candidate in known if candidate != name), cutoff)
    return f" Did you mean '{match}'?" if match else ""
