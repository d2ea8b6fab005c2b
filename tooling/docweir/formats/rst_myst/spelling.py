"""What rST and Markdown have in common in how a file spells its names."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from docweir.model.names import Name, NameKind, find_names
from docweir.source import SourceFile

ROLE_TARGET = r"`(?:[^`<]{0,500}<([^`<>]+)>|([^`<>]+))`"
_TAG = re.compile(r"(?<![\w-])(?!(?:and|or|not)(?![\w-]))\w[\w-]*")


class Spelling(NamedTuple):
    names: Callable[[SourceFile], Iterator[Name]]
    comment: re.Pattern[str]
    directive: re.Pattern[str]  # Its group is the directive's name.
    being_typed: Mapping[NameKind, re.Pattern[str]]


def tags_in(file: SourceFile, text: str, only: re.Pattern[str]) -> Iterator[Name]:
    """Yield the tags in the expression of each `only`, which is the pattern's group."""
    for found in only.finditer(text):
        yield from find_names(file, file.text, _TAG, "condition", within=found.span(1))
