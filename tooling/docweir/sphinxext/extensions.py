"""What docweir can assume of a project's other extensions."""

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
    """False when an unknown extension, or conf.py's own `setup`, may add pages or join them up."""
    return config.setup is None and _PREDICTABLE.issuperset(config.extensions)
