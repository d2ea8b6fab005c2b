"""What docweir can assume of a project's other extensions."""

from collections.abc import Iterable

from sphinx.config import Config

# These write no sources, and with them a page depends only on its own files and on its links.
_PREDICTABLE = frozenset(
    {"docweir.sphinxext", "myst_parser", "sphinx_copybutton", "sphinx_substitution_extensions"}
    | {
        f"sphinx.ext.{name}"
        for name in (
            "autodoc",
            "autosectionlabel",
            "doctest",
            "extlinks",
            "githubpages",
            "ifconfig",
            "intersphinx",
            "mathjax",
            "napoleon",
        )
    }
)


def are_predictable(config: Config) -> bool:
    """Tell whether no unknown extension, nor conf.py's `setup`, may add pages or join them up."""
    return config.setup is None and are_known(config.extensions)


def are_known(names: Iterable[str]) -> bool:
    return _PREDICTABLE.issuperset(names)
