"""Making one `Text` from another."""

import re
from collections.abc import Mapping

from docweir.source import Joined, StandIn, Text


def spliced(text: Text, values: Mapping[tuple[int, int], Text]) -> Text:
    """Replace ranges of `text`, which are in order, by their values."""
    parts, position = [], 0
    for (start, end), value in values.items():
        parts += [text.slice(position, start), value]
        position = end
    return Joined([*parts, text.slice(position)]) if parts else text


def without(text: Text, escape: re.Pattern[str]) -> Text:
    """Drop the first character of each escape."""
    starts = (match.start() for match in escape.finditer(text.string))
    return spliced(text, {(start, start + 1): StandIn("") for start in starts})


def yaml_scalar(text: Text, value: str, low: int, high: int) -> Text:
    """Place a value that YAML spells between two offsets, where it may be folded or escaped."""
    start = text.string.find(value, low, high)
    if start < 0:
        return StandIn(value, text.span(low, high))
    return text.slice(start, start + len(value))
