"""The files that extensions make pages of, and that no format reads."""

from collections.abc import Iterable

from docweir.project.discovery import discover
from docweir.project.inventory import sphinx_takes
from docweir.project.project import Project
from docweir.settings import Variant


def unread_pages(project: Project, variants: Iterable[Variant]) -> set[str]:
    """Return the files that only extensions read, and that any of the variants publishes."""
    found: set[str] = set()
    for variant in variants:
        conf = project.conf(variant)
        has_markdown = any(page.format == "markdown" for page in project.all_pages)
        if suffixes := tuple(conf.other_suffixes() - ({".md"} if has_markdown else set())):
            takes, admission = sphinx_takes(conf), project.admission(variant)
            for path in discover(project.settings, project.sources, suffixes):
                if takes(project.layout.from_source(path)) and not admission.excludes(path):
                    found.add(path)
    return found
