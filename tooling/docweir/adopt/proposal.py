"""The survey of a repository, from its folders to its variants."""

import posixpath
from dataclasses import dataclass, replace
from pathlib import Path

from docweir.adopt.evidence import gather_evidence
from docweir.adopt.layout import Layout, find_layout
from docweir.adopt.vale import ValeSettings, read_vale_settings
from docweir.adopt.variants import Variants, propose_variants
from docweir.errors import DocweirError
from docweir.formats import format_of
from docweir.model import SphinxConf
from docweir.project import Project
from docweir.settings import Patterns, Settings, Variant


@dataclass(frozen=True)
class Proposal:
    layout: Layout
    variants: Variants
    vale: ValeSettings | None
    notes: list[str]  # What a person should look at.


def propose(root: Path) -> Proposal:
    notes: list[str] = []
    default = Variant("default")
    settings = Settings(root=root.resolve(), variants={default.name: default})
    layout = find_layout(Project(settings), notes)
    project = Project(replace(settings, source=layout.source))
    try:
        conf = project.conf(default)
    except DocweirError as error:
        conf = SphinxConf()
        notes.append(f"conf.py must run where docweir is installed, and does not yet: {error}")
    excluded = Patterns(conf.exclude_patterns)
    files = [
        path
        for path in layout.files
        if format_of(path) == "asciidoc"
        or not excluded.cover(posixpath.relpath(path, layout.source))
    ]
    layout = replace(layout, files=files)
    variants = propose_variants(gather_evidence(project, layout, conf.tags), notes)
    return Proposal(layout, variants, read_vale_settings(project.settings, layout, notes), notes)
