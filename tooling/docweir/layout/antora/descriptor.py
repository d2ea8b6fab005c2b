"""What `antora.yml` says of a component version."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from docweir.layout.antora.document import YamlValue, as_printed
from docweir.layout.antora.origin import Origin
from docweir.layout.antora.versions import version_of_branch
from docweir.source import Joined, Sources, Span, StandIn, Text

DESCRIPTOR = "antora.yml"
# False unsets an attribute unless a page sets it, and None keeps it unset.
Attributes = Mapping[str, Text | Literal[False] | None]


class Component(Struct, frozen=True, eq=False):
    """One version of a component. Several folders can contribute to it."""

    name: str
    version: str  # "" if it has none.
    folders: tuple[str, ...]
    title: str
    display_version: str
    is_prerelease: bool
    start_page: Text | None
    nav: tuple[Text, ...]  # Paths from any of the folders.
    attributes: Attributes
    has_collector: bool  # Antora's collector adds files and attributes to it.
    doubts: tuple[tuple[Span, str], ...]  # What Antora may not read as it was meant, and why.

    @property
    def address(self) -> str:
        return address(self.name, self.version)


def address(component: str, version: str, module: str = "ROOT") -> str:
    """Return the folder of the site that holds a module."""
    parts = (
        "" if component == "ROOT" else component,
        "" if version == "master" else version,
        "" if module == "ROOT" else module,
    )
    return "/".join(filter(None, parts))


def read_components(sources: Sources, folders: Sequence[str], origin: Origin) -> list[Component]:
    """Read the folders' descriptors, whose versions may come from git or from a playbook."""
    merged: dict[tuple[str, str], _Parts] = {}
    for folder in folders:
        top = YamlValue.load(sources.read_strictly(posixpath.join(folder, DESCRIPTOR)))
        name, keys, doubts = _name(top), top.by_plain_key(), list(_misread_numbers(top))
        entry = top.mapping().get("version")
        given = entry.data() if entry else _playbook_version(sources, folder, origin, top)
        if given is ...:
            message = (
                "The component has no 'version', and no playbook here gives it one, so it is "
                "taken to have none. Add one, or 'version: ~'."
            )
            given, doubts = None, [*doubts, (keys["name"].span, message)]
        parts = merged.setdefault((name, _version(given, origin, entry or top)), _Parts())
        parts.folders.append(folder)
        parts.keys |= {key: own for key, own in keys.items() if not own.is_null}
        parts.doubts += doubts
    return [_component(*identity, parts) for identity, parts in merged.items()]


class _Parts(Struct):
    """What the descriptors of one component version say together."""

    folders: list[str] = []
    keys: dict[str, YamlValue] = {}
    doubts: list[tuple[Span, str]] = []


def _listed_attributes(asciidoc: YamlValue | None) -> dict[str, YamlValue]:
    listed = asciidoc and asciidoc.get("attributes")
    return listed.mapping() if listed else {}


def _attributes(asciidoc: YamlValue | None) -> Attributes:
    values: dict[str, Text | Literal[False] | None] = {}
    for key, own in _listed_attributes(asciidoc).items():
        is_data = own.is_mapping or own.is_list  # For an extension or a template.
        value = StandIn(as_printed(own.data()), own.span) if is_data else own.scalar()
        value = own.text() if value is True else value
        # As on Asciidoctor's command line, "!" in a name unsets it, and "@" lets a page change it.
        name, is_soft = key.removesuffix("@").strip("!").lower(), key.endswith("@")
        if "!" in key:
            values[name] = False if is_soft or (value and value.string == "@") else None
        elif is_soft:
            values[name] = Joined([value, StandIn("@")]) if value else False
        else:
            values[name] = value
    return values


def _misread_numbers(top: YamlValue) -> Iterator[tuple[Span, str]]:
    keys = top.by_plain_key()
    shown = [keys[key] for key in ("version", "display_version", "title") if key in keys]
    for entry in (*shown, *_listed_attributes(keys.get("asciidoc")).values()):
        if typed := entry.misread_number:
            message = f"YAML reads {typed} as a number, so readers get {entry.text().string}."
            yield entry.span, f"{message} Write '{typed}', in quotes."


def _component(name: str, version: str, parts: _Parts) -> Component:
    keys = parts.keys

    def text(key: str) -> Text | None:
        return keys[key].text() if key in keys else None

    prerelease = keys["prerelease"].scalar() if "prerelease" in keys else None
    shown = version or "default"
    if isinstance(prerelease, Text) and (label := prerelease.string):
        shown = (version + ("" if label[0] in "-." else " ") + label).strip()
    title, display_version = text("title"), text("display_version")
    return Component(
        name=name,
        version=version,
        folders=tuple(parts.folders),
        title=title.string if title else name,
        display_version=display_version.string if display_version else shown,
        is_prerelease=bool(prerelease),
        start_page=text("start_page"),
        nav=tuple(entry.text() for entry in keys.get("nav", ())),
        attributes=_attributes(keys.get("asciidoc")),
        has_collector="ext" in keys
        and keys["ext"].is_mapping
        and "collector" in keys["ext"].by_plain_key(),
        doubts=tuple(parts.doubts),
    )


def _name(top: YamlValue) -> str:
    entry = top.get("name")
    if entry is None or not entry.text().string:
        raise top.error("the component has no 'name'. Add one, such as 'name: shop'.")
    return _segment(entry, "name", entry.text().string)


def _playbook_version(sources: Sources, folder: str, origin: Origin, top: YamlValue) -> Any:
    """Return the version that a content source gives a folder, or `...` if none takes it."""
    from docweir.layout.antora.playbook import find_playbooks

    playbooks = find_playbooks(sources, [folder], origin)
    taking = [source for playbook in playbooks if (source := playbook.source_of(folder))]
    given = [source.version for source in taking if source.version is not ...]
    if taking and not given:
        raise top.error("the component has no 'version'. Add one, or 'version: ~' for none.")
    return given[0] if given else ...


def _version(given: Any, origin: Origin, place: YamlValue) -> str:
    if given is False:
        raise place.error("'version' cannot be false. Write 'version: ~' for no version.")
    if given is not True and not isinstance(given, dict):
        return _segment(place, "version", as_printed(given))
    if origin.failure:
        raise place.error(f"the version comes from the branch, but {origin.failure}")
    versions = {} if given is True else {key: as_printed(own) for key, own in given.items()}
    try:
        version = version_of_branch(origin.branch, versions)
    except re.error:
        raise place.error("a pattern in 'version' has unpaired brackets") from None
    return _segment(place, "version", version.replace("/", "-"))


def _segment(place: YamlValue, key: str, value: str) -> str:
    if value in (".", "..") or re.search(r"[/\\\0]", value):
        raise place.error(f"'{key}' becomes one folder of the site, so it cannot be {value!r}")
    return value
