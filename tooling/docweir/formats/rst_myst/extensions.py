"""What a project's Sphinx extensions may add, which docweir cannot see without running them."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from docweir.model import SphinxConf, nearest, slip_of

# Sphinx makes these pages itself.
GENERATED_PAGES = frozenset({"genindex", "modindex", "py-modindex", "search"})
# They add no directive, role or option that could be taken for a slip.
_PLAIN = ("docweir", "furo", "myst_parser", "sphinx.ext.", "sphinx_copybutton")
_WRITES_PAGES = re.compile(r"apidoc|autoapi|autodoc2|automodapi|autosummary|exhale|gallery")
_READS_OTHER_FORMATS = re.compile(r"m2r|myst_nb|nbsphinx|recommonmark")
_DESCRIBES_OBJECTS = re.compile(r"autodoc|breathe|click|argparse|domain|exhale|autoapi")
# Directives whose argument names text, such as a docstring, that may define labels.
_IMPORTS_TEXT = re.compile(r"^auto|^doxygen|^kernel-|argparse|changelog|click|include|module|api")
_INVENTORY_TYPES = {"doc": "std:doc", "ref": "std:label", "term": "std:term"}


class Extensions(NamedTuple):
    add_markup: bool
    write_pages: bool
    read_other_formats: bool
    add_objects: bool  # Such as functions, which a Markdown link may name.
    kinds_elsewhere: frozenset[str]  # The kinds of reference whose targets lint may not know.

    def intended(self, name: str, known: Collection[str]) -> str | None:
        """Return the known name of which this one is a slip, unless an extension may add it."""
        if self.add_markup:
            return slip_of(name, known)
        shuffled = (other for other in sorted(known) if sorted(other) == sorted(name))
        return nearest(name, known, 0.85) or slip_of(name, known) or next(shuffled, None)


@lru_cache(maxsize=16)
def extensions_of(conf: SphinxConf) -> Extensions:
    names = " ".join(conf.extensions + conf.loaded)
    add_markup = (
        conf.has_setup
        or conf.primary_domain not in ("py", None)
        or any(not name.startswith(_PLAIN) for name in conf.extensions)
    )
    write_pages = bool(_WRITES_PAGES.search(names))
    read_other_formats = bool(_READS_OTHER_FORMATS.search(names))
    read_other_formats |= "myst" in names and conf.myst is None  # The settings leave it unread.
    kinds = {"doc"} if write_pages else set()
    if write_pages or read_other_formats:
        kinds |= {"ref", "term", "citation", "equation"}
    disabled = conf.intersphinx_disabled_reftypes
    # An extension may fill intersphinx_mapping itself.
    is_set_up = "intersphinx" in names or disabled != SphinxConf().intersphinx_disabled_reftypes
    if (conf.intersphinx or (add_markup and is_set_up)) and {"*", "std:*"}.isdisjoint(disabled):
        kinds |= {kind for kind, name in _INVENTORY_TYPES.items() if name not in disabled}
    add_objects = bool(_DESCRIBES_OBJECTS.search(names))
    return Extensions(add_markup, write_pages, read_other_formats, add_objects, frozenset(kinds))


def imports_text(conf: SphinxConf, directive: str) -> bool:
    return bool((conf.extensions or conf.has_setup) and _IMPORTS_TEXT.search(directive))


def suppresses(conf: SphinxConf, kind: str, subkind: str) -> bool:
    """Tell whether conf.py has Sphinx keep quiet about this warning."""
    return not {kind, f"{kind}.*", f"{kind}.{subkind}"}.isdisjoint(conf.suppress_warnings)
