"""Making one `Text` from another."""

import re
from collections.abc import Callable, Iterable, Sequence

from docweir.source import Joined, Rewritten, StandIn, Text


def replace_matches(
    text: Text, matches: Iterable[re.Match[str]], value: Callable[[str, Text], Text | None]
) -> Text:
    """Replace each match that has a value. `value` gets its stripped first group, and all of it."""
    parts, position = [], 0
    for match in matches:
        if new := value(match[1].strip(), text.slice(*match.span())):
            parts += [text.slice(position, match.start()), new]
            position = match.end()
    return Joined([*parts, text.slice(position)]) if parts else text


def without(text: Text, offsets: Sequence[int]) -> Text:
    """Drop the character at each offset."""
    if not offsets:
        return text
    kept = list(zip([0, *(at + 1 for at in offsets)], [*offsets, len(text.string)], strict=True))
    runs = [(start - dropped, start, end) for dropped, (start, end) in enumerate(kept)]
    return Rewritten("".join([text.string[start:end] for start, end in kept]), text, runs)


def yaml_scalar(text: Text, value: str, low: int, high: int) -> Text:
    """Place a value that YAML spells between two offsets, where it may be folded or escaped."""
    start = text.string.find(value, low, high)
    if start < 0:
        return StandIn(value, text.span(low, high))
    return text.slice(start, start + len(value))
