"""Antora's resource IDs and `antora.yml`, after a file of a component has moved."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from docweir.index import Index
from docweir.index.settings_names import descriptor_values
from docweir.layout.antora import AntoraLayout
from docweir.layout.antora.resources import Resource, parse_id
from docweir.model import Change
from docweir.model.names import Name

_NO_ID = re.compile(r"\{|(?:^|/)_(?:attachments|images)/")  # An attribute, or an address.


def respell_id(index: Index, name: Name, target: str, moves: Mapping[str, str]) -> str | None:
    """None unless the name is a resource ID, and is typed without attributes."""
    layout, holder = index.project.layout, name.span.path
    if not isinstance(layout, AntoraLayout) or _NO_ID.search(name.text):
        return None
    # A partial's links and images start from the page that shows it.
    origin = next((page.path for _, page in index.pages_with(holder) if name.from_page), holder)
    old_origin, new_origin = (layout.resource(path) for path in (origin, moves.get(origin, origin)))
    old, new = (layout.resource(path) for path in (target, moves.get(target, target)))
    is_id = name.from_page or "$" in name.text or ":" in name.text
    if not (old_origin and new_origin and old and new and is_id):
        return None
    family = old.family if name.from_page and "$" not in name.text else "page"
    return _retyped(name.text, new, new_origin, family)


def _retyped(typed: str, target: Resource, origin: Resource, family: str) -> str:
    """It keeps the module and the component that the writer gave, while they are right."""
    start = typed[: max(typed.rfind(":"), typed.rfind("$")) + 1]
    for spelling in (typed, start + target.relative):
        found = parse_id(spelling, origin, family)
        if found and found[1:] == target[1:]:
            return spelling
    return target.id_from(origin, family)


def in_descriptors(index: Index, moves: Mapping[str, str]) -> Iterator[Change]:
    """The navigation files and the start page."""
    layout = index.project.layout
    if not isinstance(layout, AntoraLayout):
        return
    for path in index.descriptors:
        folder = posixpath.dirname(path)
        top = layout.resource(posixpath.join(folder, "modules/ROOT/pages/index.adoc"))
        for keys, typed, span in descriptor_values(index.project.sources.read(path)):
            if keys == ("nav",) and (new := moves.get(posixpath.join(folder, typed))):
                yield Change(span, posixpath.relpath(new, folder or "."))
            elif keys == ("start_page",) and top and (start := parse_id(typed, top, "page")):
                for old, new in moves.items():
                    if layout.resource(old) == start and (moved := layout.resource(new)):
                        yield Change(span, _retyped(typed, moved, top, "page"))
