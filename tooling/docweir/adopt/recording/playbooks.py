"""The components and attributes in a build's calls of Antora."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from docweir.adopt.antora import attributes_of, used_playbook
from docweir.adopt.recorded import Recorded
from docweir.adopt.recording.calls import Call, from_root
from docweir.adopt.recording.editions import Conversion
from docweir.project import Project
from docweir.project.discovery import discover

_KEYWORDS = {"true": True, "false": False, "null": None, "~": None}


def antora_conversions(
    project: Project, calls: Sequence[Call], recorded: Recorded
) -> Iterator[Conversion]:
    """Fill in the playbooks, and yield a conversion for each component that one publishes."""
    root = project.settings.root
    found = discover(project.settings, project.sources, ("antora.yml",)) if calls else []
    folders = [posixpath.dirname(path) or "." for path in found]
    for call in calls:
        # One that is outside the project, as in a temporary folder, is read as if at the root.
        path = from_root(call.source, root) or posixpath.basename(call.source)
        given = {name: _value(typed) for name, typed in call.attributes.items()}
        playbook = used_playbook(project, path, call.text, given)
        recorded.playbooks.append(playbook)
        attributes = attributes_of(playbook, with_site=not playbook.is_preview)
        own = list(filter(playbook.source_of, folders)) or folders
        yield from (Conversion(folder, "html", attributes) for folder in own)


def _value(typed: str) -> Any:
    """Read the value of an `--attribute` as Antora does, which is as YAML."""
    if typed.lower() in _KEYWORDS:
        return _KEYWORDS[typed.lower()]
    try:
        return yaml.safe_load(typed) if typed[:1] in ("'", '"') else typed
    except yaml.YAMLError:
        return typed
