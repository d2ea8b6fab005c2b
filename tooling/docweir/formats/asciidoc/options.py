"""What a reading depends on, besides the page itself."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from docweir.layout import Layout
from docweir.settings.macros import Macro
from docweir.source import Sources, Text


@dataclass(frozen=True)
class Options:
    """One variant of one project. Paths are from the project root."""

    sources: Sources
    # As Asciidoctor's `-a`: None keeps a name unset, and a value ending in "@" may be changed.
    locked: Mapping[str, Text | None]
    attribute_files: tuple[str, ...] = ()  # Read before each page.
    source_dir: str = "."
    project_layout: Layout | None = None  # Without one, the folders are plain.
    extensions: Callable[[], Container[str]] = tuple  # Those that conf.py loads.
    is_placeholder: Callable[[str], bool] = lambda name: False
    macros: Mapping[str, Macro] = field(default_factory=dict)

    @cached_property
    def layout(self) -> Layout:
        return self.project_layout or Layout(self.sources, self.source_dir)
