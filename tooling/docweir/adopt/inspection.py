"""The inspection of a repository, from its folders to a first lint."""

import posixpath
import re
from dataclasses import replace
from pathlib import Path

from docweir.adopt.antora import find_components, note_attributes
from docweir.adopt.documents import Documents, find_documents, unread_markdown
from docweir.adopt.evidence import gather_evidence
from docweir.adopt.proposal import Proposal
from docweir.adopt.render import as_toml
from docweir.adopt.splitting import propose_splitting
from docweir.adopt.trial import try_out
from docweir.adopt.vale import ValeSettings, read_vale_settings
from docweir.adopt.variants import Attributes, Variants, propose_variants
from docweir.errors import DocweirError
from docweir.formats import format_of
from docweir.formats.asciidoc.attributes.editor_config import NAMES as EDITOR_CONFIG_NAMES
from docweir.model import SphinxConf
from docweir.project import Project
from docweir.project.pages import reachable
from docweir.settings import SETTINGS_FILE, Patterns, Settings, Variant
from docweir.settings.load import parse_settings

# With these, lint would miss what it is for, and the build would lose text.
_ONLY_FOR_VALE = ("attribute-missing", "attribute-undefined")


def propose(root: Path) -> Proposal:
    notes: list[str] = []
    default = Variant("default")
    settings = Settings(root=root.resolve(), variants={default.name: default})
    first = Project(settings)
    components = find_components(first, notes)
    layout = components.layout if components else find_documents(first, notes)
    settings = replace(settings, markdown=layout.markdown or None)
    project = Project(replace(settings, source=layout.source, antora=tuple(layout.antora)))
    project.outlines = first.outlines
    conf: SphinxConf | None = None
    try:
        conf = project.conf(default)
    except DocweirError as error:
        notes.append(f"conf.py must run where docweir is installed, and does not yet: {error}")
    layout = _without_excluded(layout, conf or SphinxConf())
    if conf and not (conf.myst or layout.markdown):
        layout = _without_markdown(layout, notes)
    # Beside Antora, these only imitate it in an editor.
    configs = [] if components else _editor_configs(project, layout)
    evidence = gather_evidence(project, layout, conf.tags if conf else (), configs)
    if components:
        note_attributes(components, evidence)
    variants = propose_variants(evidence, notes)
    vale = read_vale_settings(project.settings, layout, notes)
    attributes = _shared_attributes(vale, variants, notes)
    if components:
        chosen = {name for own in variants.attributes.values() for name in own}
        attributes |= {n: v for n, v in components.attributes.items() if n not in chosen}
    others = [name for name in variants.other_conditions if name not in attributes]
    variants = replace(variants, other_conditions=others)
    proposal = Proposal(layout, variants, vale, notes, configs, attributes)
    return _tried(proposal, project, conf_runs=conf is not None)


def _without_excluded(layout: Documents, conf: SphinxConf) -> Documents:
    excluded = Patterns(conf.exclude_patterns)
    files = [
        path
        for path in layout.files
        if format_of(path) == "asciidoc"
        or not excluded.cover(posixpath.relpath(path, layout.source))
    ]
    return replace(layout, files=files)


def _without_markdown(layout: Documents, notes: list[str]) -> Documents:
    unread = [path for path in layout.files if format_of(path) == "markdown"]
    if unread:
        notes.append(unread_markdown(unread))
    return replace(layout, files=[path for path in layout.files if path not in unread])


def _editor_configs(project: Project, layout: Documents) -> list[str]:
    """Return the `.asciidoctorconfig` files above the books, outermost first."""
    folders = reachable(map(posixpath.dirname, layout.books), lambda f: [posixpath.dirname(f)])
    paths = (posixpath.join(f, name) for f in sorted(folders) for name in EDITOR_CONFIG_NAMES)
    return [path for path in paths if project.sources.locate(path) == ("file", path)]


def _shared_attributes(
    vale: ValeSettings | None, variants: Variants, notes: list[str]
) -> Attributes:
    """Return the attributes of Vale's `[asciidoctor]` section that do not choose a variant."""
    if vale is None:
        return {}
    chosen = {name for own in variants.attributes.values() for name in own}
    names = [name for name in vale.attributes if name not in chosen]
    left = [n for n in names if n in _ONLY_FOR_VALE or not re.fullmatch(r"\w[\w-]*", n)]
    if left:
        notes.append(f"Not taken over from [asciidoctor] in {vale.file}: {', '.join(left)}.")
    return {name: vale.attributes[name] for name in names if name not in left}


def _tried(proposal: Proposal, earlier: Project, conf_runs: bool) -> Proposal:
    try:
        text = as_toml(proposal)
        settings = parse_settings(earlier.settings.root, text)
        unsaved = {SETTINGS_FILE: text.encode()}
        if earlier.conf_path and not conf_runs:
            unsaved[earlier.conf_path] = b""  # The wording can be tried without it.
        project = Project(settings, unsaved, earlier if conf_runs else None)
        project.outlines = earlier.outlines
        adjustments = try_out(
            project, proposal.vale.stated if proposal.vale else (), proposal.notes
        )
        splitting = propose_splitting(project)
    except DocweirError as error:
        if not any(str(error) in note for note in proposal.notes):
            proposal.notes.append(f"Lint does not yet run with these settings: {error}")
        return proposal
    return replace(proposal, adjustments=adjustments, splitting=splitting)
