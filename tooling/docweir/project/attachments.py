"""The attachments of Antora components that a variant publishes without linking to them."""

import posixpath
from collections.abc import Container, Iterator

from docweir.layout.admission import spellings
from docweir.layout.antora import AntoraLayout
from docweir.project.inventory import Inventory
from docweir.project.mentions import Mentions, attribute_values
from docweir.settings import Patterns, Variant


def unnamed_attachments(
    project: Inventory, variant: Variant, linked: Container[str] = ()
) -> Iterator[tuple[str, str]]:
    """Yield the address and path of each attachment that nothing names, and nothing keeps out.

    Other attachments or other sites may link to these. One that some source names is published
    only where a page links to it. `linked` are such addresses, which need no search.
    """
    layout, sources = project.layout, project.sources
    if not isinstance(layout, AntoraLayout):
        return
    admission, excluded = project.admission(variant), Patterns(project.settings.exclude)
    mentions = None
    for path in layout.family_files("attachment"):
        address = layout.published_at(path)
        if not address or address in linked or "/." in f"/{address}":
            continue
        names = spellings(sources, path)
        if (
            not sources.is_file(path)
            or admission.excludes(path)
            or any(excluded.cover(layout.from_source(name)) for name in names)
            or project.ignored.by_any_name(path)
        ):
            continue
        mentions = mentions or _mentions(project, layout)
        if not any(posixpath.basename(name) in mentions for name in names):
            yield address, path


def _mentions(project: Inventory, layout: AntoraLayout) -> Mentions:
    """Search all that is typed, since no variant may show the text that names a file."""
    sources = project.sources
    in_components = (*layout.family_files("page"), *layout.family_files("partial"))
    paths = {*project.files, *project.excluded_sources, *in_components}
    text = "\n".join(sources.read(p).text for p in paths if sources.is_file(p))
    given = [variant.attributes for variant in project.settings.variants.values()]
    values = attribute_values(text, (*given, *(each.attributes for each in layout.components)))
    return Mentions.of_attachments(text, values)
