"""What a variant and a project mean for the reading of a page."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import unescape

from docweir.layout import Layout
from docweir.model import SphinxConf
from docweir.source import Sources, StandIn, Text

_ENTITY = re.compile(r"&#?\w{1,32};")


@dataclass(frozen=True)
class Options:
    sources: Sources
    layout: Layout
    attributes: Mapping[str, Text]
    tags: frozenset[str]  # The variant's name and each set attribute, through `tag_name`.
    conf: SphinxConf
    all_attributes: frozenset[str] = frozenset()  # The names that any variant sets.
    files: Callable[[], Iterable[str]] = tuple  # All the sources of the project.

    def attribute(self, name: str) -> Text | None:
        """Return a value as readers get it. One written for AsciiDoc may hold "&trade;"."""
        value = self.attributes.get(name) or self.attributes.get(name.lower())
        if value is None or not _ENTITY.search(value.string):
            return value
        return StandIn(_ENTITY.sub(lambda match: unescape(match[0]), value.string), value.span())
