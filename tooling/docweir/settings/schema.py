"""The settings, once they are checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from docweir.errors import DocweirError
from docweir.model import Severity, did_you_mean
from docweir.settings.addresses import Address
from docweir.settings.patterns import Patterns
from docweir.source import Text

Level = Severity | Literal["off"]


@dataclass(frozen=True)
class Variant:
    name: str
    # Shared ones included, in lower case. Documents cannot change them; None keeps one unset.
    attributes: Mapping[str, Text | None] = field(default_factory=dict)
    exclude: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    site: str | None = None
    label: str | None = None  # What its pages call it.

    @property
    def tags(self) -> frozenset[str]:
        """Return what conf.py can test with `tags.has`."""
        names = {self.name, *(name for name, value in self.attributes.items() if value is not None)}
        return frozenset(names | {name.replace("-", "_") for name in names})


@dataclass(frozen=True)
class Settings:
    """The settings. `books` and `exclude` start at `source`, and other paths at `root`."""

    root: Path
    variants: Mapping[str, Variant]
    file: str | None = None  # The name of the settings file in `root`.
    declares_variants: bool = False
    source: str = "."
    books: tuple[str, ...] | None = None
    antora: tuple[str, ...] = ()  # Folders with an antora.yml.
    antora_addresses: Mapping[str, str] = field(default_factory=dict)
    exclude: tuple[str, ...] = ()
    styles_paths: tuple[str, ...] = ()
    styles: tuple[str, ...] = ("House",)
    vocabularies: tuple[str, ...] = ()
    attribute_files: tuple[str, ...] = ()
    placeholders: tuple[str, ...] = ()  # Patterns for names in braces that are to be printed.
    other_conditions: tuple[str, ...] = ()
    name_attributes: tuple[str, ...] = ()
    allowed_names: tuple[str, ...] = ()
    markdown: bool | None = None  # Whether to read `.md` pages; by default, as conf.py says.
    rules: Mapping[str, Level] = field(default_factory=dict)
    options: Mapping[str, object] = field(default_factory=dict)  # By rule; each checks its own.
    plugins: tuple[str, ...] = ()
    overrides: Mapping[str, str | None] = field(default_factory=dict)  # Attributes from `-a`.
    split_level: int = 0
    book_paths: Mapping[str, str] = field(default_factory=dict)  # The folder for each book's file.
    redirects: Mapping[Address, Address] = field(default_factory=dict)
    relative_links: bool = False

    def is_placeholder(self, name: str) -> bool:
        return Patterns(pattern.strip("{}").lower() for pattern in self.placeholders).match(
            name.lower()
        )

    def variant(self, name: str) -> Variant:
        if name not in self.variants:
            raise DocweirError(
                f"{self.file or 'no settings file'}: there is no variant '{name}'. "
                f"The variants are: {', '.join(self.variants)}.{did_you_mean(name, self.variants)}"
            )
        return self.variants[name]

    def select(self, names: Sequence[str]) -> list[Variant]:
        """Return the named variants, or all, in the order of the settings."""
        chosen = {self.variant(name).name for name in names}
        return [v for v in self.variants.values() if not chosen or v.name in chosen]
