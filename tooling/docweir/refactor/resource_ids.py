"""Antora's resource IDs and `antora.yml`, after a file of a component has moved."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from docweir.index import Index
from docweir.index.settings_names import yaml_entries
from docweir.layout.antora import AntoraLayout
from docweir.layout.antora.resources import PUBLISHED_IN, Resource, parse_id
from docweir.model import Change
from docweir.model.names import Name

_NO_ID = re.compile(r"\{|(?:^|/)_(?:attachments|images)/")  # An attribute, or an address.
_FAMILY_FOLDER = re.compile(r"(\{(attachment|image)sdir\}/)[^{]*")


def respell_resource(index: Index, name: Name, target: str, moves: Mapping[str, str]) -> str | None:
    """Return the new text of a resource ID, or of a path from a family's folder, or else None."""
    layout, holder = index.project.layout, name.span.path
    if not isinstance(layout, AntoraLayout):
        return None
    # A partial's links and images start from the page that shows it.
    origin = next((page.path for _, page in index.pages_with(holder) if name.from_page), holder)
    old_origin, new_origin = (layout.resource(path) for path in (origin, moves.get(origin, origin)))
    if old_origin and old_origin.family == "nav":  # antora.yml does not list its new path yet.
        new_origin = layout.as_navigation(moves.get(origin, origin))
    old, new = (layout.resource(path) for path in (target, moves.get(target, target)))
    if not (old_origin and new_origin and old and new):
        return None
    if start := _FAMILY_FOLDER.fullmatch(name.text):
        # An attribute such as `attachmentsdir` stands for that folder as the page's module
        # publishes it, and not for the one in the sources.
        folder = posixpath.join(f"/{new_origin.module_address}", PUBLISHED_IN[start[2]])
        return start[1] + posixpath.relpath(f"/{new.address}", folder)
    is_id = name.from_page or "$" in name.text or ":" in name.text
    if not is_id or _NO_ID.search(name.text):
        return None
    family = old.family if name.from_page and "$" not in name.text else "page"
    return _retyped(name.text, new, new_origin, family)


def _retyped(typed: str, target: Resource, origin: Resource, family: str) -> str:
    """Return the new ID, with the writer's module and component while they are right."""
    start = typed[: max(typed.rfind(":"), typed.rfind("$")) + 1]
    for spelling in (typed, start + target.relative):
        found = parse_id(spelling, origin, family)
        if found and found[1:] == target[1:]:
            return spelling
    return target.id_from(origin, family)


def in_descriptors(index: Index, moves: Mapping[str, str]) -> Iterator[Change]:
    """Yield the changes to the navigation files and the start page in each `antora.yml`."""
    layout = index.project.layout
    if not isinstance(layout, AntoraLayout):
        return
    for path in index.descriptors:
        folder = posixpath.dirname(path)
        top = layout.resource(posixpath.join(folder, "modules/ROOT/pages/index.adoc"))
        entries = yaml_entries(index.project.sources.read(path))
        for keys, _, typed, span in (entry for entry in entries if not entry.is_key):
            if keys == ("nav",) and (new := moves.get(posixpath.join(folder, typed))):
                yield Change(span, posixpath.relpath(new, folder or "."))
            elif (
                keys in (("start_page",), ("start-page",))
                and top
                and (start := parse_id(typed, top, "page"))
            ):
                for old, new in moves.items():
                    if layout.resource(old) == start and (moved := layout.resource(new)):
                        yield Change(span, _retyped(typed, moved, top, "page"))
