"""Wording that messages share."""

from collections.abc import Sequence


def some_of(names: Sequence[str], most: int = 4) -> str:
    """List the first few names, and say how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
