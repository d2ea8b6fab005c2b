"""The wording that the notes of `init` share."""

from collections.abc import Sequence


def some_of(items: Sequence[str], most: int = 3) -> str:
    """The first few, and how many more there are."""
    if len(items) <= most + 1:
        return ", ".join(items)
    return f"{', '.join(items[:most])} and {len(items) - most:,} more"
