"""A first lint with the proposed settings, and what to change in them because of it."""

import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from docweir.adopt.build_files import given_by_builds
from docweir.adopt.proposal import Proposal
from docweir.lint import Linter, load_rules
from docweir.model import Finding, RuleName, nearest
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.prose import load_styles
from docweir.report.summary import counted

_MACRO = re.compile(r"Readers see the macro '([\w-]+)'")
_IN_BRACES = re.compile(r"\{([\w-]+)\}")
_LIKE_AN_ATTRIBUTE = re.compile(r"vers?(?:ion)?(?![a-z])|release|product|brand|dir$")
_MOST_UNSET = 5  # Attributes that the first variant defines and another lacks.


def try_out(project: Project, proposal: Proposal) -> None:
    """Lint once, without the prose rules, and adjust the proposal."""
    settings, notes = project.settings, proposal.notes
    if (names := load_styles(settings).vale_rules) and not shutil.which("vale"):
        notes.append(f"Install Vale, or turn off the rules that need it: {some_of(names)}.")
    quick = replace(settings, styles=(), vocabularies=(), rules={})
    trial = Project(quick, project.sources.unsaved, project)
    findings = Linter(use_cache=False).run(trial, load_rules(quick)).findings
    undefined = [finding for finding in findings if finding.rule == RuleName.UNDEFINED]
    notes += _doubtful_variants(trial, undefined)
    _sort_names(trial, undefined, proposal)
    macros = (_MACRO.match(f.message) for f in findings if f.rule == RuleName.UNSUPPORTED)
    proposal.macros = sorted(found[1] for found in macros if found)
    if proposal.macros:
        notes.append(
            "These macros need an Asciidoctor extension, so readers see them as typed. Say in "
            f"[macros] what stands for each: {some_of(proposal.macros)}."
        )


def _sort_names(project: Project, undefined: Sequence[Finding], proposal: Proposal) -> None:
    """Sort the names that nothing defines into attributes and placeholders."""
    uses: dict[str, list[bool]] = defaultdict(list)  # For each use, whether it stands in code.
    spelling: dict[str, str] = {}
    for finding in undefined:
        lines = project.sources.read(finding.path).lines
        line = lines[finding.line - 1]
        if found := _IN_BRACES.match(line, finding.column - 1):
            spelling.setdefault(found[1].lower(), found[1])
            uses[found[1].lower()].append(
                _is_in_code(line, *found.span()) or _is_in_a_sample(lines, finding.line)
            )
    homes = {name: path for path in project.files for name in project.outline(path).defines}
    given = given_by_builds(Project(replace(project.settings, source=".")), uses)
    notes = proposal.notes
    built = {spelling[name]: own.value for name, own in given.items() if own.value is not None}
    proposal.attributes = proposal.attributes | built
    defined = (*homes, *project.layout.attribute_names())
    families = Counter(name.partition("-")[0] for name in defined if "-" in name)
    for name in sorted(uses.keys() - homes.keys() - given.keys()):
        is_of_a_family = families[name.partition("-")[0]] > 1 and "-" in name
        is_an_attribute = (
            is_of_a_family or _LIKE_AN_ATTRIBUTE.search(name) or nearest(name, homes, 0.85)
        )
        is_typed_so = 2 * sum(uses[name]) >= len(uses[name]) and not is_an_attribute
        (proposal.placeholders if is_typed_so else proposal.unresolved).append(spelling[name])

    def listed(names: Collection[str]) -> str:
        ranked = sorted(names, key=lambda name: (-len(uses[name.lower()]), name))
        return some_of([f"{spelling[n.lower()]} ({len(uses[n.lower()]):,})" for n in ranked], 13)

    computed = [name for name, own in given.items() if own.value is None]
    for file in sorted({given[name].file for name in computed}):
        own = [name for name in computed if given[name].file == file]
        notes.append(f"{file} works out these attributes. Set them in [attributes]: {listed(own)}.")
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


def _is_in_code(line: str, start: int, end: int) -> bool:
    """Tell whether a name is between backticks, or one step of a path that is no link."""
    before, after = line[:start], line[end:]
    is_a_link = re.search(r"(?:link|xref|image|include):\S*\Z", before) or re.match(r"\S*\[", after)
    is_a_step = re.search(r"(?:/|\}[:.])\Z", before)
    return before.count("`") % 2 == 1 or bool(is_a_step and not is_a_link)


def _is_in_a_sample(lines: Sequence[str], number: int) -> bool:
    return sum(line.rstrip() in ("----", "....") for line in lines[:number]) % 2 == 1


def _doubtful_variants(project: Project, undefined: Sequence[Finding]) -> Iterator[str]:
    """Yield a note for each variant that lacks many attributes, and may have been retired."""
    first, *others = project.settings.variants
    for variant in others:
        own = (f for f in undefined if variant in f.variants and first not in f.variants)
        if (count := len({finding.message for finding in own})) > _MOST_UNSET:
            yield (
                f"The variant '{variant}' has {count} undefined attributes more than '{first}'. "
                "If you no longer publish it, delete its table, and add its name to "
                "'other-conditions'."
            )
