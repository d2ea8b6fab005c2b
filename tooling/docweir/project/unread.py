"""The files that extensions make pages of, and that no format reads."""

from collections.abc import Iterable

from docweir.project.discovery import discover
from docweir.project.project import Project
from docweir.settings import Patterns, Variant


def unread_pages(project: Project, variants: Iterable[Variant]) -> set[str]:
    """Those that any of the variants publishes."""
    found: set[str] = set()
    for variant in variants:
        conf = project.conf(variant)
        has_markdown = any(page.format == "markdown" for page in project.all_pages)
        if suffixes := tuple(conf.other_suffixes() - ({".md"} if has_markdown else set())):
            included = Patterns(conf.include_patterns)
            excluded, admission = Patterns(conf.exclude_patterns), project.admission(variant)
            for path in discover(project.settings, project.sources, suffixes):
                own = project.layout.from_source(path)
                if included.match(own) and not (excluded.cover(own) or admission.excludes(path)):
                    found.add(path)
    return found
