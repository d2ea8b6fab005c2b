"""Where things are: the file or page that a target names, and the page that an anchor lands on."""

from docweir.layout.choice import descriptors, make_layout, publishes_link
from docweir.layout.conventions import Conventions
from docweir.layout.folders import Layout
from docweir.layout.unresolved import Unresolved

__all__ = ["Conventions", "Layout", "Unresolved", "descriptors", "make_layout", "publishes_link"]
