"""A repository's Antora components, and what its playbook adds to them."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from docweir.adopt.documents import Documents
from docweir.adopt.elsewhere import Elsewhere
from docweir.adopt.evidence import Assignment, Evidence
from docweir.adopt.variants import Attributes
from docweir.formats import format_of
from docweir.formats.asciidoc.attributes.builtin import DEFAULTS
from docweir.formats.rst_myst.tags import tag_name
from docweir.layout.antora import DESCRIPTOR, AntoraLayout
from docweir.layout.antora.attributes import SITE_DEFAULTS
from docweir.layout.antora.document import as_printed
from docweir.layout.antora.origin import ask_git
from docweir.layout.antora.playbook import NOT_PUBLISHED, Playbook, find_playbooks, read_playbook
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.project.discovery import discover
from docweir.source import Sources

_BUILT_IN_EXTENSIONS = ("@asciidoctor/tabs", "asciidoctor-kroki", "@antora/lunr-extension")
# With so many other documents for each of theirs, the components are a sideline.
_SIDELINE = 3


def used_playbook(
    project: Project, path: str, text: str = "", given: Mapping[str, Any] | None = None
) -> Playbook:
    """Read the playbook of a recorded call, with the attributes `given` on its command line.

    `path` is from the root. `text` stands for the file, which the build may have written.
    """
    root = project.settings.root
    sources = Sources(root, {path: text.encode()}) if text else project.sources
    playbook = read_playbook(sources, path, ask_git(root))
    return replace(playbook, attributes={**playbook.attributes, **(given or {})})


def attributes_of(playbook: Playbook, with_site: bool = True) -> Attributes:
    """Return a playbook's attributes as settings have them, where a soft value ends in "@"."""
    site = {"site-title": playbook.title, "site-url": playbook.url} if with_site else {}
    attributes: Attributes = {name: value for name, value in site.items() if value}
    for key, value in playbook.attributes.items():
        name = key.removesuffix("@").strip("!").lower()
        if not re.fullmatch(r"\w[\w-]*", name):
            continue
        is_soft = key.endswith("@") or value is False or ("!" in key and value == "@")
        if "!" not in key and value is not None and value is not False:
            attributes[name] = as_printed(value) + "@" * is_soft
        elif not is_soft or name in SITE_DEFAULTS or name in DEFAULTS:
            attributes[name] = None
        else:  # Pages may set it, so it is as good as never given.
            attributes.pop(name, None)
    return attributes


def find_components(
    first: Project, notes: list[str], used: Sequence[Playbook] = ()
) -> Documents | None:
    """Find the published components. `used` are the playbooks of the team's build, if known."""
    found = discover(first.settings, first.sources, (DESCRIPTOR, ".adoc", ".rst"))
    descriptors = [path for path in found if posixpath.basename(path) == DESCRIPTOR]
    folders = [
        posixpath.dirname(path) or "."
        for path in descriptors
        if first.sources.locate(path.removesuffix(DESCRIPTOR) + "modules").state == "folder"
    ]
    if not folders:
        return None
    known = used or find_playbooks(first.sources, folders, ask_git(first.settings.root), notes)
    playbooks = used or known[:1]
    taking = used or [p for p in known if any(map(p.source_of, folders))][:1]
    chosen = [folder for folder in folders if any(p.source_of(folder) for p in taking)]
    chosen = chosen or [f for f in folders if not NOT_PUBLISHED.search(f + "/")] or folders
    project = Project(replace(first.settings, antora=tuple(chosen)))
    files = [path for path in project.files if format_of(path) == "asciidoc"]
    others = [path for path in found if format_of(path) and path not in project.files]
    others = [p for p in others if not posixpath.basename(p).lower().startswith("readme.")]
    if not playbooks and len(others) > _SIDELINE * len(files):
        notes.append(f"To read the Antora components instead, set 'antora': {some_of(chosen)}.")
        return None
    if left := [folder for folder in folders if folder not in chosen]:
        why = f"are not in {taking[0].path}" if taking else "look unpublished"
        notes.append(f"These Antora components {why}, and are left out: {some_of(left)}.")
    if len(known) > len(playbooks):
        notes.append(
            f"The attributes are those of {known[0].path}. The other playbooks are not read: "
            f"{some_of([playbook.path for playbook in known[1:]])}."
        )
    notes += dict.fromkeys(note for playbook in playbooks for note in _not_followed(playbook))
    documents = Documents(".", files, project.books, antora=chosen, attributes=_shared(playbooks))
    documents.elsewhere = _elsewhere(project, playbooks, notes)
    return documents


def _elsewhere(project: Project, playbooks: Sequence[Playbook], notes: list[str]) -> Elsewhere:
    """Work out what the real site may have that this repository does not show."""
    layout = project.layout
    assert isinstance(layout, AntoraLayout)
    is_unknown = all(playbook.is_preview for playbook in playbooks)
    if is_unknown:
        names = some_of([playbook.path for playbook in playbooks]) if playbooks else ""
        seen = f"{names} seems to be for previews" if names else "No playbook is here"
        notes.append(
            f"{seen}. If another playbook publishes the site, copy its attributes to "
            "[attributes], and give its other components under [antora-addresses]."
        )
    if collecting := [own.name for own in layout.components if own.has_collector]:
        notes.append(
            f"Antora's collector adds to {some_of(collecting)}, and docweir does not run it. A "
            "missing file that it may add is only a suggestion."
        )
    # An extension that sets attributes says so in its name or, if it is here, in its code.
    extensions = (
        name + "".join(project.sources.read(path).text for path in _code(project, playbook, name))
        for playbook in playbooks
        for name in playbook.antora_extensions
    )
    has_repositories = is_unknown or any(s.top is None for p in playbooks for s in p.sources)
    return Elsewhere(
        attributes=is_unknown or bool(collecting) or any("attribute" in own for own in extensions),
        repositories=has_repositories,
        versions=any(playbook.other_refs() for playbook in playbooks),
        files=bool(collecting) or any(map(_fetches_includes, playbooks)),
        modules=_navigation_only(project, layout) if has_repositories else [],
    )


def _navigation_only(project: Project, layout: AntoraLayout) -> list[str]:
    """Return the modules that have navigation here, and no page or partial.

    ROOT is not among them, since it often holds just the navigation of the other modules.
    """
    resources = [own for own in map(layout.resource, project.files) if own and own.module != "ROOT"]
    filled = {f"{own.component}:{own.module}" for own in resources if own.family != "nav"}
    return sorted({f"{own.component}:{own.module}" for own in resources} - filled)


def _fetches_includes(playbook: Playbook) -> bool:
    is_allowed = attributes_of(playbook).get("allow-uri-read") is not None
    return is_allowed or any("include" in name for name in playbook.asciidoc_extensions)


def _code(project: Project, playbook: Playbook, extension: str) -> Iterator[str]:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(playbook.path), extension))
    return filter(project.sources.is_file, (path, f"{path}.js", f"{path}/index.js"))


def _shared(playbooks: Sequence[Playbook]) -> Attributes:
    """Return the attributes on which the playbooks agree. A preview's title is not the site's."""
    first, *others = [attributes_of(p, with_site=not p.is_preview) for p in playbooks] or [{}]
    return dict(item for item in first.items() if all(item in own.items() for own in others))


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


def _not_followed(playbook: Playbook) -> Iterator[str]:
    """Yield a note on each part of a playbook that settings cannot hold."""
    file = playbook.path
    extensions = (*playbook.antora_extensions, *playbook.asciidoc_extensions)
    if unknown := [name for name in extensions if name not in _BUILT_IN_EXTENSIONS]:
        yield f"docweir does not run these extensions of {file}: {some_of(unknown)}."
    if playbook.urls:
        yield (
            f"docweir uses Antora's default addresses, and {file} changes them with "
            f"{some_of(playbook.urls)}. For 'indexify', build with --format dirhtml."
        )
    if refs := playbook.other_refs():
        yield (
            f"{file} also publishes other branches or tags: {some_of(refs)}. docweir reads the "
            "working tree, so lint each of them where it is checked out."
        )
    if any(source.top is None for source in playbook.sources):
        yield (
            f"{file} has content sources in other repositories. For links to their components, "
            "give their addresses under [antora-addresses]."
        )
