"""What `antora.yml` says of a component version."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from docweir.layout.antora.document import YamlValue
from docweir.layout.antora.versions import version_of_branch
from docweir.source import Sources, Text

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


def read_components(sources: Sources, folders: Sequence[str], branch: str) -> list[Component]:
    """Read the folders' descriptors, which may take their versions from the git `branch`."""
    merged: dict[tuple[str, str], tuple[list[str], dict[str, YamlValue]]] = {}
    for folder in folders:
        top = YamlValue.load(sources.read_strictly(posixpath.join(folder, DESCRIPTOR)))
        own_folders, keys = merged.setdefault((_name(top), _version(top, branch)), ([], {}))
        own_folders.append(folder)
        keys |= {key: entry for key, entry in top.mapping().items() if not entry.is_null}
    return [_component(*identity, *rest) for identity, rest in merged.items()]


def read_attributes(entry: YamlValue | None) -> Attributes:
    """Return the attributes under `asciidoc`, in a descriptor or a playbook."""
    listed = entry and entry.get("attributes")
    values: dict[str, Text | Literal[False] | None] = {}
    for name, own in listed.mapping().items() if listed else ():
        value = own.scalar()
        values[name.lower()] = own.text() if value is True else value
    return values


def _component(
    name: str, version: str, folders: list[str], keys: dict[str, YamlValue]
) -> Component:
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
        folders=tuple(folders),
        title=title.string if title else name,
        display_version=display_version.string if display_version else shown,
        is_prerelease=bool(prerelease),
        start_page=text("start_page"),
        nav=tuple(entry.text() for entry in keys.get("nav", ())),
        attributes=read_attributes(keys.get("asciidoc")),
    )


def _name(top: YamlValue) -> str:
    entry = top.get("name")
    if entry is None or not entry.text().string:
        raise top.error("the component has no 'name'. Add one, such as 'name: shop'.")
    return _segment(entry, entry.text().string)


def _version(top: YamlValue, branch: str) -> str:
    entry = top.mapping().get("version")
    if entry is None:
        raise top.error("the component has no 'version'. Add one, or 'version: ~' for none.")
    if entry.is_mapping:
        versions = {pattern: own.text().string for pattern, own in entry.mapping().items()}
        try:
            return _segment(entry, version_of_branch(branch, versions).replace("/", "-"))
        except re.error:
            raise entry.error("a pattern in 'version' has unpaired brackets") from None
    value = entry.scalar()
    if value is False:
        raise entry.error("'version' cannot be false. Write 'version: ~' for no version.")
    if value is True:
        return branch.replace("/", "-")
    return _segment(entry, value.string if value else "")


def _segment(entry: YamlValue, value: str) -> str:
    if value in (".", "..") or re.search(r"[/\\\0]", value):
        raise entry.error(
            f"'{entry.name}' becomes one folder of the site, so it cannot be {value!r}"
        )
    return value
