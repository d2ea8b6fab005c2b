"""Lint and build documentation that is written once and published in several variants."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docweir.errors import DocweirError
    from docweir.model import Finding
    from docweir.workspace import Workspace

__version__ = "0.1.0"
__all__ = ["DocweirError", "Finding", "Workspace"]

_HOMES = {"DocweirError": "errors", "Finding": "model", "Workspace": "workspace"}


def __getattr__(name: str) -> Any:
    """Imports on first use, since every command and every build process loads this module."""
    if name not in _HOMES:
        raise AttributeError(f"module 'docweir' has no attribute '{name}'")
    return getattr(importlib.import_module(f"docweir.{_HOMES[name]}"), name)
