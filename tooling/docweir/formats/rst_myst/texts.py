"""Making one `Text` from another."""

from collections.abc import Mapping, Sequence

from docweir.source import Joined, Rewritten, StandIn, Text


def spliced(text: Text, values: Mapping[tuple[int, int], Text]) -> Text:
    """Replace ranges of `text`, which are in order, by their values."""
    parts, position = [], 0
    for (start, end), value in values.items():
        parts += [text.slice(position, start), value]
        position = end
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
