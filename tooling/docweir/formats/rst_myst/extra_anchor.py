"""A second label for a block, which goes above it."""

import re

from docweir.model import Change
from docweir.source import SourceFile, Span

_ITEM = re.compile(r"[-*+]\s|\(?(?:\w+|#)[.)]\s")


def label_above(file: SourceFile, at: int, label: str) -> Change | None:
    """`at` is anywhere in the block's first lines. A label before an item would end its list."""
    start = file.text.rfind("\n\n", 0, at + 1) + 2 if "\n\n" in file.text[: at + 1] else 0
    line = file.text[start:].partition("\n")[0]
    indent = line[: len(line) - len(line.lstrip())]
    if not line.strip() or _ITEM.match(line, len(indent)):
        return None
    return Change(Span(file.path, start, start), f"{indent}{label}\n\n")
