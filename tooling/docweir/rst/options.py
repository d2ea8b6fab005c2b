"""What a variant and a project mean for the reading of a page."""

from collections.abc import Mapping
from dataclasses import dataclass

from docweir.model import SphinxConf
from docweir.source import Sources, Text


@dataclass(frozen=True)
class Options:
    sources: Sources
    source_dir: str  # From the project root; "." for the root itself.
    attributes: Mapping[str, Text]
    tags: frozenset[str]  # The variant's name and each set attribute, through `tag_name`.
    conf: SphinxConf

    def attribute(self, name: str) -> Text | None:
        return self.attributes.get(name) or self.attributes.get(name.lower())
