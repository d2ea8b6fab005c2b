"""What a project's Sphinx extensions add, and what they may add where they could not be asked."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from docweir.formats.rst_myst.roles import KNOWN_ROLES
from docweir.formats.rst_myst.specs import BUILT_IN
from docweir.model import SphinxConf, nearest, slip_of
from docweir.model.sphinx_conf import DirectiveSpec, Edit

# Sphinx makes these pages itself.
GENERATED_PAGES = frozenset({"genindex", "modindex", "py-modindex", "search"})
# Lint knows all that these add, so with no others there is no need to start Sphinx.
KNOWN_EXTENSIONS = frozenset(
    {"docweir.sphinxext", "myst_parser", "sphinx_copybutton"}
    | {f"sphinx.ext.{name}" for name in ("autosectionlabel", "extlinks", "ifconfig", "mathjax")}
)
# The directives and the roles of Sphinx's other domains, for such a project.
_DOMAINS = {
    "c": (
        "alias enum enumerator function macro member namespace namespace-pop namespace-push "
        "struct type union var",
        "data enum enumerator expr func macro member struct texpr type union var",
    ),
    "cpp": (
        "alias class concept enum enum-class enum-struct enumerator function member namespace "
        "namespace-pop namespace-push struct type union var",
        "any class concept enum enumerator expr func member struct texpr type union var",
    ),
    "js": ("attribute class data function method module", "attr class data func meth mod"),
    "math": ("", "numref"),
    "rst": ("directive directive:option role", "dir role"),
    "std": (
        "cmdoption confval envvar glossary option productionlist program",
        "confval doc envvar keyword numref option ref term token",
    ),
}
# Lint's parsers, or docweir's build, have these.
_ALWAYS = (
    ("eval-rst", "figure-md", "restructuredtext-test-directive"),
    ("i", "sub-ref", "substitution-code"),
)
_CELLS = ("code-cell", "markdown-cell", "raw-cell")

# The rest is for the extensions that could not be asked. These add nothing like a slip.
_PLAIN = ("docweir", "furo", "myst_parser", "sphinx.ext.", "sphinx_copybutton")
_WRITES_PAGES = re.compile(r"apidoc|autoapi|autodoc2|automodapi|autosummary|exhale|gallery")
_READS_OTHER_FORMATS = re.compile(r"m2r|myst_nb|nbsphinx|recommonmark")
_DESCRIBES_OBJECTS = re.compile(r"autodoc|breathe|click|argparse|domain|exhale|autoapi")
# Directives whose argument names text, such as a docstring, that may define labels.
_IMPORTS_TEXT = re.compile(r"^auto|^doxygen|^kernel-|argparse|changelog|click|include|module|api")
_INVENTORY_TYPES = {"doc": "std:doc", "ref": "std:label", "term": "std:term"}


class Extensions(NamedTuple):
    directives: Mapping[str, DirectiveSpec]
    roles: frozenset[str]
    targets: frozenset[str]
    edits: Mapping[str, tuple[Edit, ...]]  # Of the `source-read` hooks, by page.
    write_pages: bool  # Some pages are generated.
    may_write_pages: bool  # The project has code that could generate some.
    add_objects: bool  # Such as functions, which a Markdown link may name.
    kinds_elsewhere: frozenset[str]  # The kinds of reference whose targets lint may not know.
    # What an extension that could not be asked may do.
    add_markup: bool
    write_unknown_pages: bool
    read_other_formats: bool

    def intended(self, name: str, known: Collection[str]) -> str | None:
        """Return the known name of which this one is a slip, unless an extension may add it."""
        if self.add_markup:
            return slip_of(name, known)
        shuffled = (other for other in sorted(known) if sorted(other) == sorted(name))
        return nearest(name, known, 0.85) or slip_of(name, known) or next(shuffled, None)


def look_up(name: str, known: Collection[str], domain: str | None) -> str | None:
    """Return the full name of the directive or role that Sphinx takes in a default domain."""
    prefix, colon, rest = name.partition(":")
    in_domain = (name, f"{prefix}:*") if colon else (f"{domain}:{name}", f"{domain}:*")
    is_domain = bool(colon) and prefix in ("py", *_DOMAINS)
    names = (*in_domain, f"std:{rest if is_domain else name}", name)
    return next((full for full in names if full in known), None)


@lru_cache(maxsize=16)
def extensions_of(conf: SphinxConf) -> Extensions:
    names, is_unsure = " ".join(conf.extensions + conf.loaded), not conf.is_complete
    has_code = conf.has_setup or any(not name.startswith(_PLAIN) for name in conf.extensions)
    add_markup = is_unsure and (has_code or conf.primary_domain not in ("py", None))
    write_pages = bool(_WRITES_PAGES.search(names))
    write_unknown_pages = write_pages and (is_unsure or conf.lacks_summaries)
    read_other_formats = is_unsure and bool(_READS_OTHER_FORMATS.search(names))
    read_other_formats |= "myst" in names and conf.myst is None  # The settings leave it unread.
    kinds = {"doc"} if write_unknown_pages else set()
    if write_unknown_pages or read_other_formats or conf.resolves_references:
        kinds |= {"ref", "term", "citation", "equation"}
    disabled = conf.intersphinx_disabled_reftypes
    # An extension may fill intersphinx_mapping itself.
    is_set_up = "intersphinx" in names or disabled != SphinxConf().intersphinx_disabled_reftypes
    if (conf.intersphinx or (add_markup and is_set_up)) and {"*", "std:*"}.isdisjoint(disabled):
        kinds |= {kind for kind, name in _INVENTORY_TYPES.items() if name not in disabled}
    return Extensions(
        _directives(conf),
        _roles(conf),
        frozenset(conf.targets),
        dict(conf.edits),
        write_pages,
        write_pages or has_code or conf.writes_files,
        bool(_DESCRIBES_OBJECTS.search(names)),
        frozenset(kinds),
        add_markup,
        write_unknown_pages,
        read_other_formats,
    )


def _directives(conf: SphinxConf) -> dict[str, DirectiveSpec]:
    names = [*_ALWAYS[0], *(_CELLS if conf.has_extension("myst_nb") else ())]
    if not conf.directives:
        names += (f"{d}:{name}" for d, (own, _) in _DOMAINS.items() for name in own.split())
        names += (*BUILT_IN, *["ifconfig"] * conf.has_extension("sphinx.ext.ifconfig"))
    return {spec.name: spec for spec in (*conf.directives, *map(DirectiveSpec, names))}


def _roles(conf: SphinxConf) -> frozenset[str]:
    of_domains = (f"{d}:{name}" for d, (_, own) in _DOMAINS.items() for name in own.split())
    return frozenset((*_ALWAYS[1], *conf.extlinks, *(conf.roles or (*KNOWN_ROLES, *of_domains))))


def imports_text(conf: SphinxConf, directive: str) -> bool:
    """Tell whether an extension's directive may define targets that are not typed in the page."""
    directives = extensions_of(conf).directives
    known = look_up(directive, directives, conf.primary_domain)
    if known and directives[known].makes_targets:
        return True
    return bool((conf.extensions or conf.has_setup) and _IMPORTS_TEXT.search(directive))


def suppresses(conf: SphinxConf, kind: str, subkind: str) -> bool:
    """Tell whether conf.py has Sphinx keep quiet about this warning."""
    return not {kind, f"{kind}.*", f"{kind}.{subkind}"}.isdisjoint(conf.suppress_warnings)
