"""A first lint with the proposed settings, and what to change in them because of it."""

import posixpath
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from docweir.adopt.build_files import given_by_builds
from docweir.adopt.habits import lower_habits, lower_own_limits
from docweir.adopt.proposal import Proposal
from docweir.adopt.unseen_attributes import infer_switches
from docweir.adopt.variants import drop_variant
from docweir.formats import FORMATS
from docweir.formats.asciidoc.attributes.editor_config import NAMES as EDITOR_CONFIG_NAMES
from docweir.lint import Linter, load_rules
from docweir.model import Finding, RuleName, nearest, slip_of
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.prose import load_styles
from docweir.report.summary import counted

_MACRO = re.compile(r"Readers see the macro '([\w-]+)'")
_IN_BRACES = re.compile(r"\{([\w-]+)\}")
_LIKE_AN_ATTRIBUTE = re.compile(r"vers?(?:ion)?(?![a-z])|release|product|brand|dir$")
_IN_WIDE_USE = 5  # Files. Readers would have told the team of braces in so many.


def try_out(open_project: Callable[[], Project], proposal: Proposal) -> None:
    """Lint without the prose rules, and adjust the proposal, whose project `open_project` gives."""
    project, notes = open_project(), proposal.notes
    if (names := load_styles(project.settings).vale_rules) and not shutil.which("vale"):
        notes.append(f"Install Vale, or turn off the rules that need it: {some_of(names)}.")
    findings = _lint(project)
    while _drop_neglected_variant(project, findings, proposal):
        findings = _lint(project := open_project())
    proposal.reaches_outside = any("outside the project root" in f.message for f in findings)
    proposal.layout.elsewhere.learn_from(findings)
    if proposal.layout.elsewhere.attributes:
        if proposal.layout.elsewhere.modules:  # Or a switch gets the credit for the links to them.
            findings = _lint(open_project())
        findings = infer_switches(project, proposal, findings, lambda: _lint(open_project()))
    _sort_names(project, [f for f in findings if f.rule == RuleName.UNDEFINED], proposal)
    lower_habits(findings, proposal)
    lower_own_limits(findings, proposal)
    macros = (_MACRO.match(f.message) for f in findings if f.rule == RuleName.UNSUPPORTED)
    proposal.macros = sorted(found[1] for found in macros if found)
    if proposal.macros:
        notes.append(
            "These macros need an Asciidoctor extension, so readers see them as typed. Say in "
            f"[macros] what stands for each: {some_of(proposal.macros)}."
        )


def _lint(project: Project) -> list[Finding]:
    quick = replace(project.settings, styles=(), vocabularies=(), rules={}, options={})
    trial = Project(quick, project.sources.unsaved, project)
    trial.outlines = project.outlines
    return Linter(use_cache=False).run(trial, load_rules(quick)).findings


def _drop_neglected_variant(
    project: Project, findings: Sequence[Finding], proposal: Proposal
) -> bool:
    """Drop a guessed variant in which more text is broken than is written for it, if any is."""
    variants = proposal.variants
    if not variants.conditions or len(variants.attributes) < 2:
        return False
    defined = {name for path in project.files for name in project.outline(path).defines}
    gaps = Counter(
        variant
        for finding in findings
        if finding.rule == RuleName.MISSING_FILE
        or (finding.rule == RuleName.UNDEFINED and _name_at(project, finding).lower() in defined)
        for variant in finding.variants
    )
    fewest = min(gaps[name] for name in variants.attributes)
    for name, conditions in variants.conditions.items():
        if (more := gaps[name] - fewest) > conditions:
            proposal.notes.append(
                f"'{name}' is not proposed as a variant, since it seems not to be published: it "
                f"would lack an attribute or a file in {counted(more, 'more place')}."
            )
            drop_variant(variants, name)
            if not variants.attributes:  # No table now sets what a playbook chooses.
                proposal.attributes = proposal.layout.attributes | proposal.attributes
            return True
    return False


def _name_at(project: Project, finding: Finding) -> str:
    line = project.sources.read(finding.path).lines[finding.line - 1]
    found = _IN_BRACES.match(line, finding.column - 1)
    return found[1] if found else ""


def _sort_names(project: Project, undefined: Sequence[Finding], proposal: Proposal) -> None:
    """Sort the names that nothing defines into attributes and placeholders."""
    uses: dict[str, list[bool]] = defaultdict(list)  # For each use, whether it stands in code.
    files: dict[str, set[str]] = defaultdict(set)
    beside: dict[str, set[str]] = defaultdict(set)  # The names that share a word with each.
    spelling: dict[str, str] = {}
    for finding in undefined:
        lines = project.sources.read(finding.path).lines
        line = lines[finding.line - 1]
        if found := _IN_BRACES.match(line, finding.column - 1):
            spelling.setdefault(found[1].lower(), found[1])
            files[found[1].lower()].add(finding.path)
            word = next(w[0] for w in re.finditer(r"\S+", line) if w.end() > found.start())
            beside[found[1].lower()].update(_IN_BRACES.findall(word.lower()))
            uses[found[1].lower()].append(
                _is_in_code(line, *found.span()) or _is_in_a_sample(lines, finding.line)
            )
    for name, value in _given_to_editors(project, uses).items():
        proposal.attributes[name] = value
        del uses[name]
    homes = {name: path for path in project.files for name in project.outline(path).defines}
    given = given_by_builds(Project(replace(project.settings, source=".")), uses)
    notes = proposal.notes
    built = {spelling[name]: own.value for name, own in given.items() if own.value is not None}
    proposal.attributes = proposal.attributes | built
    defined = (*homes, *project.layout.attribute_names())
    families = Counter(name.partition("-")[0] for name in defined if "-" in name)
    nowhere = uses.keys() - homes.keys() - given.keys()
    in_code = {name for name in nowhere if 2 * sum(uses[name]) >= len(uses[name])}
    printed = {
        name
        for name in in_code
        if not ("-" in name and families[name.partition("-")[0]] > 1)
        if not (_LIKE_AN_ATTRIBUTE.search(name) or nearest(name, homes, 0.85))
    }
    # As "version" is in `{org}_{version}`.
    printed |= {name for name in in_code if all(uses[name]) and beside[name] & printed}
    # A build that gives some attributes gives rarer ones too.
    wide = {name for name in nowhere - printed - set(defined) if len(files[name]) >= _IN_WIDE_USE}
    known = (*defined, *wide)
    for name in sorted(nowhere):
        if name in printed:
            proposal.placeholders.append(spelling[name])
        elif (
            name in wide
            or (wide and len(uses[name]) > 1 and not nearest(name, known, 0.9))
            or (proposal.layout.elsewhere.attributes and not slip_of(name, known))
        ):
            proposal.from_build.append(spelling[name])
        else:
            proposal.unresolved.append(spelling[name])

    def listed(names: Collection[str]) -> str:
        ranked = sorted(names, key=lambda name: (-len(uses[name.lower()]), name))
        return some_of([f"{spelling[n.lower()]} ({len(uses[n.lower()]):,})" for n in ranked], 13)

    computed = [name for name, own in given.items() if own.value is None]
    for file in sorted({given[name].file for name in computed}):
        own = [name for name in computed if given[name].file == file]
        notes.append(f"{file} works out these attributes. Set them in [attributes]: {listed(own)}.")
    if proposal.from_build:
        notes.append(
            "Your build seems to give these attributes, which are defined nowhere here. "
            "Until you move them from 'placeholders' to [attributes], lint passes them by and "
            f"`docweir build` prints their braces: {listed(proposal.from_build)}."
        )
    if proposal.unresolved:
        notes.append(
            f"Nothing defines {counted(len(proposal.unresolved), 'attribute')}. Mend the slips, "
            f"and set in [attributes] any that your build gives: {listed(proposal.unresolved)}."
        )
    homed = [name for name in sorted(uses.keys() - given.keys()) if name in homes]
    for path, _ in Counter(homes[name] for name in homed).most_common(3):
        notes.append(
            f"{path} defines these, but not for every book that uses them. Include it first, or "
            f"list it in 'attribute-files': {listed([n for n in homed if homes[n] == path])}."
        )
    if proposal.placeholders:
        notes.append(
            "These names in braces stand in code or paths, so they are taken for placeholders, "
            f"which are meant to be printed: {listed(proposal.placeholders)}."
        )
    proposal.unresolved += (spelling[name] for name in computed)


def _given_to_editors(project: Project, names: Collection[str]) -> dict[str, str]:
    """Return the values that an `.asciidoctorconfig` repeats from an Antora playbook elsewhere."""
    folders = dict.fromkeys((".", *project.settings.antora)) if project.settings.antora else ()
    paths = (posixpath.join(folder, name) for folder in folders for name in EDITOR_CONFIG_NAMES)
    return {
        entry.name: entry.value.strip("'")  # As it is quoted in the playbook.
        for path in filter(project.sources.is_file, paths)
        for entry in FORMATS["asciidoc"].assignments(project.sources.read(path))
        if entry.name in names and entry.value is not None and "{" not in entry.value
    }


def _is_in_code(line: str, start: int, end: int) -> bool:
    """Tell whether a name is between backticks, or one step of a path that is no link."""
    before, after = line[:start], line[end:]
    is_a_link = re.search(r"(?:link|xref|image|include):\S*\Z", before) or re.match(r"\S*\[", after)
    is_a_step = re.search(r"(?:/|\}[:.])\Z", before)
    return before.count("`") % 2 == 1 or bool(is_a_step and not is_a_link)


def _is_in_a_sample(lines: Sequence[str], number: int) -> bool:
    return sum(line.rstrip() in ("----", "....") for line in lines[:number]) % 2 == 1
