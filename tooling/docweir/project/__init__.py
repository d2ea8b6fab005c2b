"""Discovery, the include graph, and each variant's pages."""

from docweir.project.discovery import OUTPUT_MARKER
from docweir.project.pages import (
    Format,
    Page,
    expand_glob,
    format_of,
    is_markup,
    reachable,
    reference_to,
    without_hidden,
)
from docweir.project.project import Project

__all__ = [
    "OUTPUT_MARKER",
    "Format",
    "Page",
    "Project",
    "expand_glob",
    "format_of",
    "is_markup",
    "reachable",
    "reference_to",
    "without_hidden",
]
