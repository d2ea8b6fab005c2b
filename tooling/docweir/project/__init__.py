"""Discovery, the include graph, and each variant's pages."""

from docweir.project.discovery import OUTPUT_MARKER
from docweir.project.pages import Page, expand_glob, reachable
from docweir.project.project import Project

__all__ = ["OUTPUT_MARKER", "Page", "Project", "expand_glob", "reachable"]
