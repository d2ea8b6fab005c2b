"""What `conf.py` and its extensions make of one variant, as far as it bears on the sources."""

from typing import NamedTuple

from msgspec import Struct

from docweir.model.myst import MystConf

# For where they are not installed, and so cannot be asked.
_SUFFIXES_OF_EXTENSIONS = {
    **dict.fromkeys(("m2r", "m2r2", "myst_parser", "recommonmark", "sphinx_mdinclude"), (".md",)),
    "myst_nb": (".md", ".ipynb"),
    "nbsphinx": (".ipynb",),
}


class DirectiveSpec(Struct, frozen=True, omit_defaults=True):
    """A directive as its class describes it. The defaults allow anything."""

    name: str
    least_arguments: int = 0
    most_arguments: int | None = None
    options: tuple[str, ...] | None = None
    has_content: bool = True
    makes_targets: bool = False  # It defines labels, or brings in text that may.


class Edit(NamedTuple):
    """Typed text at an offset, and what a `source-read` hook puts in its place."""

    start: int
    old: str
    new: str


class SphinxConf(Struct, frozen=True, cache_hash=True):
    """The settings as the extensions leave them, and what those add."""

    rst_prolog: str = ""
    rst_epilog: str = ""
    exclude_patterns: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    root_doc: str = "index"
    rst_suffixes: tuple[str, ...] = (".rst",)
    default_role: str | None = None
    extlinks: tuple[str, ...] = ()  # The names of the roles.
    intersphinx: tuple[str, ...] = ()  # The names of the inventories that were not read.
    intersphinx_disabled_reftypes: tuple[str, ...] = ("std:doc",)
    tags: tuple[str, ...] = ()  # Added by `tags.add`.
    version: str = ""
    release: str = ""
    autosectionlabel_prefix_document: bool = False
    autosectionlabel_maxdepth: int | None = None
    include_patterns: tuple[str, ...] = ("**",)
    suppress_warnings: tuple[str, ...] = ()
    primary_domain: str | None = "py"
    smartquotes: bool = True
    extra_paths: tuple[str, ...] = ()  # From the folder of conf.py.
    has_setup: bool = False  # It is an extension itself.
    loaded: tuple[str, ...] = ()  # Extensions that `extensions` or `setup` set up in their turn.
    values: tuple[tuple[str, str], ...] = ()  # For `ifconfig`: names, with literals in Python.
    labels: tuple[str, ...] = ()  # The strings that it has shown on pages, such as `copyright`.
    myst: MystConf | None = None  # If MyST-Parser is set up.
    myst_suffixes: tuple[str, ...] = (".md",)
    extension_suffixes: tuple[str, ...] = ()  # Those of pages that are not rST.

    is_complete: bool = False  # Every extension has started, so nothing else adds markup.
    # All that Sphinx has, with a domain's name before its own. Empty if Sphinx was not started.
    directives: tuple[DirectiveSpec, ...] = ()
    roles: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # Of local inventories and extensions, such as "ref glazes".
    resolves_references: bool = False  # An extension looks for the targets that Sphinx lacks.
    writes_files: bool = False  # conf.py or an extension wrote in `source`, or ran a program.
    lacks_summaries: bool = False  # autosummary could not write all its pages.
    edits: tuple[tuple[str, tuple[Edit, ...]], ...] = ()  # By the path of the page.

    def has_extension(self, name: str) -> bool:
        return name in self.extensions or name in self.loaded

    def other_suffixes(self) -> set[str]:
        """Return the suffixes of the files that its extensions make pages of."""
        names = (*self.extensions, *self.loaded)
        usual = (suffix for name in names for suffix in _SUFFIXES_OF_EXTENSIONS.get(name, ()))
        return {*self.extension_suffixes, *usual}
