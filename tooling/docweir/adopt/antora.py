"""A repository's Antora components, and what its playbook adds to them."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from docweir.adopt.documents import Documents
from docweir.adopt.evidence import Assignment, Evidence
from docweir.adopt.variants import Attributes
from docweir.errors import DocweirError
from docweir.formats import format_of
from docweir.formats.rst_myst.tags import tag_name
from docweir.layout.antora import DESCRIPTOR, AntoraLayout
from docweir.layout.antora.descriptor import read_attributes
from docweir.layout.antora.document import YamlValue
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.project.discovery import discover
from docweir.settings import Patterns

_NOT_PUBLISHED = re.compile(r"(?:^|/)(?:tests?|fixtures?|templates?|examples|target|build)/")
_PLAYBOOK = re.compile(r"playbook|antora|site")
_BUILT_IN_EXTENSIONS = ("@asciidoctor/tabs", "asciidoctor-kroki", "@antora/lunr-extension")
# With so many other documents for each of theirs, the components are a sideline.
_SIDELINE = 3


def find_components(first: Project, notes: list[str]) -> Documents | None:
    found = discover(first.settings, first.sources, (".yml", ".yaml", ".adoc", ".rst"))
    descriptors = [path for path in found if posixpath.basename(path) == DESCRIPTOR]
    folders = [
        posixpath.dirname(path) or "."
        for path in descriptors
        if first.sources.locate(path.removesuffix(DESCRIPTOR) + "modules").state == "folder"
    ]
    if not folders:
        return None
    playbook = next(_playbooks(first, found), None)
    chosen = _started_from(playbook, folders) if playbook else []
    chosen = chosen or [f for f in folders if not _NOT_PUBLISHED.search(f + "/")] or folders
    project = Project(replace(first.settings, antora=tuple(chosen)))
    files = [path for path in project.files if format_of(path) == "asciidoc"]
    others = [path for path in found if format_of(path) and path not in project.files]
    others = [p for p in others if not posixpath.basename(p).lower().startswith("readme.")]
    if not playbook and len(others) > _SIDELINE * len(files):
        notes.append(f"To read the Antora components instead, set 'antora': {some_of(chosen)}.")
        return None
    if left := [folder for folder in folders if folder not in chosen]:
        notes.append(
            f"These Antora components look unpublished, and are left out: {some_of(left)}."
        )
    attributes = _from_playbook(playbook, notes) if playbook else {}
    return Documents(".", files, project.books, antora=chosen, attributes=attributes)


def note_attributes(project: Project, of_playbook: Attributes, seen: Evidence) -> None:
    """Note what descriptors and the playbook set, as if a document set it."""
    layout = project.layout
    assert isinstance(layout, AntoraLayout)
    given = list(of_playbook.items())
    for component in layout.components:
        own = (item for item in component.attributes.items() if item[0] not in of_playbook)
        given += ((name, value.string if value else None) for name, value in own)
    for name, value in given:
        entry = Assignment(DESCRIPTOR, value and value.removesuffix("@"), conditional=False)
        seen.entries[tag_name(name)].append(entry)
    for name in layout.attribute_names() - {name for name, _ in given}:
        seen.names.pop(tag_name(name), None)


def _playbooks(project: Project, paths: list[str]) -> Iterator[YamlValue]:
    """Yield the playbooks. One for authors' previews is last: it may lack what the site has."""
    names = {path: posixpath.basename(path) for path in paths if path.endswith((".yml", ".yaml"))}
    likely = [p for p, name in names.items() if name != DESCRIPTOR and _PLAYBOOK.search(name)]
    for path in sorted(
        likely, key=lambda p: (bool(re.search("local|author|dev", names[p])), len(p))
    ):
        try:
            playbook = YamlValue.load(project.sources.read_strictly(path))
            if playbook.get("content", "sources") and not _NOT_PUBLISHED.search(path):
                yield playbook
        except DocweirError:
            continue  # It is some other tool's file.


def _started_from(playbook: YamlValue, folders: list[str]) -> list[str]:
    """Return the folders that the playbook takes from this repository."""
    patterns = []
    for source in playbook.get("content", "sources") or ():
        url = source.get("url")
        if url is None or ":" in url.text().string:
            continue
        # Without a dot in front, the path starts from where Antora is run.
        start = posixpath.dirname(playbook.span.path) if url.text().string[:1] == "." else ""
        listed = source.get("start_paths") or source.get("start_path")
        entries = [] if listed is None else list(listed) if listed.is_list else [listed]
        typed = [part.strip() for entry in entries for part in entry.text().string.split(",")]
        for path in typed or ["."]:
            patterns.append(posixpath.normpath(posixpath.join(start, url.text().string, path)))
    return list(filter(Patterns(patterns).match, folders))


def _from_playbook(playbook: YamlValue, notes: list[str]) -> Attributes:
    file = playbook.span.path
    attributes: Attributes = {
        f"site-{key}": entry.text().string
        for key in ("title", "url")
        if (entry := playbook.get("site", key))
    }
    for name, value in read_attributes(playbook.get("asciidoc")).items():
        if value is not False and re.fullmatch(r"\w[\w-]*", name):
            attributes[name] = value.string if value else None
    listed = (playbook.get(key, "extensions") or () for key in ("antora", "asciidoc"))
    entries = (e.get("require") if e.is_mapping else e for own in listed for e in own)
    extensions = [entry.text().string for entry in entries if entry]
    if unknown := [name for name in extensions if name not in _BUILT_IN_EXTENSIONS]:
        notes.append(f"docweir does not run these extensions of {file}: {some_of(unknown)}.")
    if urls := playbook.get("urls"):
        notes.append(
            f"docweir uses Antora's default addresses, and {file} changes them with "
            f"{some_of(list(urls.mapping()))}. For 'indexify', build with --format dirhtml."
        )
    if len(list(playbook.get("content", "sources") or ())) > 1:
        notes.append(
            f"{file} has several content sources. For links to components that are not in this "
            "repository, give their addresses under [antora-addresses]."
        )
    return attributes
