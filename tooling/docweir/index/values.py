"""The value that an attribute has at one place, in each variant and book."""

from collections.abc import Mapping

from docweir.index.index import Index
from docweir.model import Reading
from docweir.source import Span, Text

# Each book takes a reading in each variant, and someone is waiting for the answer.
_MOST_BOOKS = 3


def values_at(index: Index, attribute: str, place: Span) -> dict[str, dict[str, str | None]]:
    """Return the values by variant, then by book, which is "" if no page has the place."""
    project, name = index.project, attribute.lower()
    values: dict[str, dict[str, str | None]] = {}
    for variant in project.settings.variants.values():
        pages = [page for own, page in index.pages_with(place.path) if own == variant.name]
        in_force = {
            page.path: _in_force(project.read(page, variant), place) or project.attributes(variant)
            for page in pages[:_MOST_BOOKS]
        }
        values[variant.name] = {
            book: known[name].string if name in known else None
            for book, known in (in_force or {"": project.attributes(variant)}).items()
        }
    return values


def _in_force(reading: Reading, place: Span) -> Mapping[str, Text] | None:
    """Return the attributes of the prose at this place, or else of the next that readers get."""
    last = None
    for number, prose in enumerate(reading.prose):
        span = prose.text.span()
        if span and span.path == place.path:
            if span.end > place.start:
                return reading.prose[
                    number if last is None or span.start <= place.start else last + 1
                ].attributes
            last = number
    # In a file without prose, such as one of attributes, the page's end tells most.
    following = reading.prose[-1:] if last is None else reading.prose[last : last + 2]
    return following[-1].attributes if following else None
