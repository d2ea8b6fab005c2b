"""The Sphinx extension: one variant of a project, in both formats."""

from importlib import import_module

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

# In the order in which they are set up.
_PARTS = ("context", "defaults", "pages", "rst", "adoc", "navigation", "images", "leftovers")


def setup(app: Sphinx) -> ExtensionMetadata:
    for part in _PARTS:
        try:  # TEMPORARY until both parsers have landed.
            module = import_module(f"{__name__}.{part}")
        except ModuleNotFoundError as error:
            if error.name != f"{__name__}.{part}":
                raise
            continue
        if hasattr(module, "setup"):
            module.setup(app)
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
