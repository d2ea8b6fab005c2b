"""The inspection of a repository, from its folders to a first lint."""

import posixpath
import re
from copy import deepcopy
from pathlib import Path

from msgspec.structs import replace

from docweir.adopt.addresses import propose_addresses
from docweir.adopt.antora import find_components, note_attributes
from docweir.adopt.as_built import as_built, recorded_variants
from docweir.adopt.build_files import advice_to_record
from docweir.adopt.documents import Documents, find_documents, unread_markdown
from docweir.adopt.environment import find_python, how_to_install
from docweir.adopt.evidence import gather_evidence
from docweir.adopt.proposal import Proposal
from docweir.adopt.recorded import Recorded
from docweir.adopt.render import as_toml
from docweir.adopt.splitting import propose_splitting
from docweir.adopt.trial import try_out
from docweir.adopt.vale import read_vale_settings
from docweir.adopt.variants import propose_variants
from docweir.errors import DocweirError
from docweir.formats import format_of
from docweir.formats.asciidoc.attributes.editor_config import NAMES as EDITOR_CONFIG_NAMES
from docweir.model import SphinxConf
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.project.inventory import sphinx_takes
from docweir.project.pages import reachable
from docweir.settings import SETTINGS_FILE, Settings, Variant
from docweir.settings.load import parse_settings

# With these, lint would miss what it is for, and the build would lose text.
_ONLY_FOR_VALE = ("attribute-missing", "attribute-undefined")


def propose(root: Path, *, source: str | None = None, recorded: Recorded | None = None) -> Proposal:
    """Propose settings for the documents in `root`, or for those in its folder `source`.

    What the team's build said, if it was `recorded`, takes the place of each guess.
    """
    built = recorded or Recorded()
    notes = list(built.notes)
    default = Variant("default")
    settings = Settings(root=root.resolve(), variants={default.name: default})
    first = Project(settings)
    may_be_antora = not source and (recorded is None or built.playbooks)
    components = find_components(first, notes, built.playbooks) if may_be_antora else None
    layout = components or find_documents(first, notes, source, recorded)
    settings = replace(settings, conf=built.conf)
    markdown, antora = layout.markdown or None, tuple(layout.antora)
    project = Project(replace(settings, source=layout.source, antora=antora, markdown=markdown))
    if project.conf_path and (python := built.python or find_python(project, notes)):
        project = Project(replace(project.settings, python=python))
    project.outlines = first.outlines
    conf: SphinxConf | None = None
    try:
        conf = project.conf(default)
    except DocweirError as error:
        advice = how_to_install(project, project.settings.python)
        cause = str(error).partition(". Install what")[0]  # That advice is less exact.
        notes.append(f"conf.py does not run yet: {cause.removesuffix('.')}. {advice}")
    if conf and project.confs and (missing := project.confs.missing):
        notes.append(
            f"Lint checks less while Sphinx lacks these modules or themes: {some_of(missing)}. "
            + how_to_install(project, project.settings.python)
        )
    if conf:
        _list_pages(project, layout, conf, notes)
    # Beside Antora, these only imitate it in an editor.
    configs = [] if antora else _editor_configs(project, layout)
    evidence = gather_evidence(project, layout, conf.tags if conf else (), configs)
    if antora:
        note_attributes(project, layout.attributes, evidence)
    if recorded:
        layout.attributes = recorded.attributes
        variants = recorded_variants(recorded, evidence, notes)
    else:
        variants = propose_variants(evidence, notes)
        notes += filter(None, [advice_to_record(first, variants)])
    vale = read_vale_settings(project.settings, layout, notes)
    chosen = {name for own in variants.attributes.values() for name in own}
    shared = {name: value for name, value in vale.attributes.items() if name not in chosen}
    if left := [n for n in shared if n in _ONLY_FOR_VALE or not re.fullmatch(r"\w[\w-]*", n)]:
        notes.append(f"Not taken over from [asciidoctor] in {vale.file}: {', '.join(left)}.")
    attributes = {name: value for name, value in shared.items() if name not in left}
    attributes |= {name: value for name, value in layout.attributes.items() if name not in chosen}
    variants.other_conditions = [n for n in variants.other_conditions if n not in attributes]
    untried = Proposal(layout, variants, vale, notes, configs, attributes)
    untried.as_built = as_built(recorded, layout, variants) if recorded else None
    untried.addresses.book_paths = {b: f for b, f in built.book_paths.items() if b in layout.books}
    untried.python = project.settings.python
    try:
        # On a copy, so that a late failure leaves no note about a change that is then dropped.
        return _tried(deepcopy(untried), project, conf_runs=conf is not None)
    except DocweirError as error:
        if not any(str(error).removesuffix(".") in note for note in notes):
            notes.append(f"Lint does not yet run with these settings: {error}")
        return untried


def _list_pages(project: Project, layout: Documents, conf: SphinxConf, notes: list[str]) -> None:
    """List the rST and Markdown files as conf.py has them, and name the Markdown that is unread."""
    if not project.conf_path:
        return
    takes = sphinx_takes(conf)
    markdown = [path for path in layout.files if format_of(path) == "markdown"]
    markdown = [path for path in markdown if takes(posixpath.relpath(path, layout.source))]
    if markdown and not (conf.myst or layout.markdown or ".md" in conf.other_suffixes()):
        notes.append(unread_markdown(markdown))
    pages = [path for path in project.files if project.format_of(path) != "asciidoc"]
    layout.files = sorted([*(p for p in layout.files if format_of(p) == "asciidoc"), *pages])


def _editor_configs(project: Project, layout: Documents) -> list[str]:
    """Return the `.asciidoctorconfig` files above the books, outermost first."""
    folders = reachable(map(posixpath.dirname, layout.books), lambda f: [posixpath.dirname(f)])
    paths = (posixpath.join(f, name) for f in sorted(folders) for name in EDITOR_CONFIG_NAMES)
    return [path for path in paths if project.sources.locate(path) == ("file", path)]


def _tried(proposal: Proposal, earlier: Project, conf_runs: bool) -> Proposal:
    def open_project() -> Project:
        text = as_toml(proposal)
        settings = parse_settings(earlier.settings.root, text)
        unsaved = {SETTINGS_FILE: text.encode()}
        if earlier.conf_path and not conf_runs:
            unsaved[earlier.conf_path] = b""  # The books can be tried without it.
        project = Project(settings, unsaved, earlier if conf_runs else None)
        project.outlines = earlier.outlines
        return project

    try_out(open_project, proposal)
    proposal.splitting = propose_splitting(open_project())
    is_recorded = proposal.as_built is not None
    proposal.addresses = propose_addresses(open_project(), proposal.notes, is_recorded=is_recorded)
    return proposal
