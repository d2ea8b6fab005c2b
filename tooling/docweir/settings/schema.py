"""The settings, once they are checked."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from docweir.errors import DocweirError
from docweir.model import Severity, did_you_mean
from docweir.settings.addresses import Address
from docweir.settings.macros import Macro
from docweir.settings.patterns import Patterns
from docweir.source import Text

Level = Severity | Literal["off"]


class Variant(Struct, frozen=True):
    name: str
    # Shared ones included, in lower case. Documents cannot change them; None keeps one unset.
    attributes: Mapping[str, Text | None] = {}
    exclude: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    site: str | None = None
    label: str | None = None  # What its pages call it.

    @property
    def tags(self) -> frozenset[str]:
        """Return what conf.py can test with `tags.has`."""
        names = {self.name, *(name for name, value in self.attributes.items() if value is not None)}
        return frozenset(names | {name.replace("-", "_") for name in names})


class PlainSettings(Struct, frozen=True, kw_only=True, rename="kebab"):
    """The settings that have the same name and type in the file as in `Settings`."""

    source: str = "."
    books: tuple[str, ...] | None = None
    antora: tuple[str, ...] = ()  # Folders with an antora.yml.
    antora_addresses: dict[str, str] = {}
    exclude: tuple[str, ...] = ()
    styles: tuple[str, ...] = ("House",)
    styles_exclude: tuple[str, ...] = ()  # Files that no style checks.
    vocabularies: tuple[str, ...] = ()
    report_level: Severity = "suggestion"
    attribute_files: tuple[str, ...] = ()
    placeholders: tuple[str, ...] = ()  # Patterns for names in braces that are to be printed.
    other_conditions: tuple[str, ...] = ()
    other_modules: tuple[str, ...] = ()  # As "component:module", with files in other repositories.
    name_attributes: tuple[str, ...] = ()
    allowed_names: tuple[str, ...] = ()
    markdown: bool | None = None  # Whether to read `.md` pages; by default, as conf.py says.
    options: dict[str, Any] = {}  # By rule; each checks its own.
    plugins: tuple[str, ...] = ()
    python: str | None = None  # The interpreter of the project's own Sphinx.
    split_level: Annotated[int, Meta(ge=0, le=5)] = 0
    relative_links: bool = False


class Settings(PlainSettings, frozen=True):
    """The settings. `books` and `exclude` start at `source`, and other paths at `root`."""

    root: Path
    variants: Mapping[str, Variant]
    file: str | None = None  # The name of the settings file in `root`.
    declares_variants: bool = False
    styles_paths: tuple[str, ...] = ()
    rules: Mapping[str, Level] = {}
    overrides: Mapping[str, str | None] = {}  # Attributes from `-a`.
    book_paths: Mapping[str, str] = {}  # The folder for each book's file.
    book_attributes: Mapping[str, Mapping[str, Text | None]] = {}  # By a pattern for books.
    conf: str | None = None  # A conf.py that is neither in `source` nor in the root.
    redirects: Mapping[Address, Address] = {}
    macros: Mapping[str, Macro] = {}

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
