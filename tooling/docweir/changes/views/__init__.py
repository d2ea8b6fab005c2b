"""A `Difference` as people read it. Each format is a module with a `write`."""

from importlib import import_module
from typing import TextIO

from docweir.changes.difference import Difference

__all__ = ["write_difference"]


def write_difference(format: str, difference: Difference, out: TextIO, *, details: bool) -> None:
    """Write a difference; without `details`, only the counts for each variant and page."""
    import_module(f"{__name__}.{format}").write(difference, out, details)
