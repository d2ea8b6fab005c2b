"""A first lint with the proposed settings, and what to change in them because of it."""

import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from docweir.adopt.build_files import given_by_builds
from docweir.lint import Linter, RuleSet, load_rules
from docweir.model import Finding, RuleName, nearest
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.prose import load_styles
from docweir.report.summary import counted
from docweir.settings import Settings
from docweir.settings.schema import Level

# A wording rule with this many findings is not the repository's habit. Fewer are slips.
_NOT_FOLLOWED = 3
_SAMPLE_FOR_VALE = 300  # Blocks of prose. All of them can take Vale minutes.
_IN_BRACES = re.compile(r"\{([\w-]+)\}")
_LIKE_AN_ATTRIBUTE = re.compile(r"vers?(?:ion)?(?![a-z])|release|product|brand|dir$")
_MOST_UNSET = 5  # Attributes that the first variant defines and another lacks.
_MOST_PAGES = 20


@dataclass
class Adjustments:
    attributes: dict[str, str] = field(default_factory=dict)  # From the repository's own build.
    unresolved: list[str] = field(default_factory=list)
    placeholders: list[str] = field(default_factory=list)
    not_followed: list[str] = field(default_factory=list)  # Wording rules.


def try_out(project: Project, stated: Collection[str], notes: list[str]) -> Adjustments:
    """Lint once, and return what to adjust. The team has chosen the levels of `stated` rules."""
    settings = project.settings
    styles = load_styles(settings)
    off: dict[str, Level] = dict.fromkeys(styles.vale_rules, "off")
    quick = replace(settings, rules={**settings.rules, **off})
    rules = load_rules(quick)
    trial = Project(quick, project.sources.unsaved, project)
    findings = Linter(use_cache=False).run(trial, rules).findings
    undefined = [finding for finding in findings if finding.rule == RuleName.UNDEFINED]
    notes += _doubtful_variants(trial, undefined)
    adjustments = _names(trial, undefined, notes)
    counts = _wording_errors(findings, rules) + _vale_errors(project, styles.vale_rules, notes)
    adjustments.not_followed = sorted(
        rule for rule, count in counts.items() if count >= _NOT_FOLLOWED and rule not in stated
    )
    if adjustments.not_followed:
        notes.append(
            "The documents do not follow these wording rules yet, so they are set to 'warning': "
            f"{', '.join(adjustments.not_followed)}."
        )
    return adjustments


def _wording_errors(findings: Sequence[Finding], rules: RuleSet) -> Counter[str]:
    errors = (finding.rule for finding in findings if finding.severity == "error")
    return Counter(filter(rules.is_about_wording, errors))


def _vale_errors(project: Project, names: Sequence[str], notes: list[str]) -> Counter[str]:
    """Count the errors of the rules that need Vale, in a sample of the prose."""
    if names and not shutil.which("vale"):
        notes.append(f"Install Vale, or turn off the rules that need it: {some_of(names)}.")
        return Counter()
    styles = load_styles(_only_errors(project.settings, names))
    if not styles.needs_vale:
        return Counter()
    variant = next(iter(project.settings.variants.values()))
    pages = project.candidate_pages(variant)
    pages = pages[:: len(pages) // _MOST_PAGES + 1]
    sample = [
        list(islice(project.read(page, variant).prose, _SAMPLE_FOR_VALE // len(pages)))
        for page in pages
    ]
    by_page, by_file = styles.check_with_vale(sample, [project.sources.read(p.path) for p in pages])
    return Counter(problem.rule for found in (*by_page, *by_file) for problem in found)


def _only_errors(settings: Settings, names: Sequence[str]) -> Settings:
    known = load_styles(settings).rules
    errors = [name for name in names if settings.rules.get(name, known[name].severity) == "error"]
    return replace(settings, styles=(), rules=dict.fromkeys(errors, "error"))


def _names(project: Project, undefined: Sequence[Finding], notes: list[str]) -> Adjustments:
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
    adjustments = Adjustments(
        {spelling[n]: g.value for n, g in given.items() if g.value is not None}
    )
    defined = (*homes, *project.layout.attribute_names())
    families = Counter(name.partition("-")[0] for name in defined if "-" in name)
    for name in sorted(uses.keys() - homes.keys() - given.keys()):
        is_of_a_family = families[name.partition("-")[0]] > 1 and "-" in name
        is_an_attribute = (
            is_of_a_family or _LIKE_AN_ATTRIBUTE.search(name) or nearest(name, homes, 0.85)
        )
        is_typed_so = 2 * sum(uses[name]) >= len(uses[name]) and not is_an_attribute
        (adjustments.placeholders if is_typed_so else adjustments.unresolved).append(spelling[name])

    def listed(names: Collection[str]) -> str:
        ranked = sorted(names, key=lambda name: (-len(uses[name.lower()]), name))
        return some_of([f"{spelling[n.lower()]} ({len(uses[n.lower()]):,})" for n in ranked], 13)

    computed = [name for name, own in given.items() if own.value is None]
    for file in sorted({given[name].file for name in computed}):
        own = [name for name in computed if given[name].file == file]
        notes.append(f"{file} works out these attributes. Set them in [attributes]: {listed(own)}.")
    if adjustments.unresolved:
        notes.append(
            f"Nothing defines {counted(len(adjustments.unresolved), 'attribute')}. Mend the slips, "
            f"and set in [attributes] any that your build gives: {listed(adjustments.unresolved)}."
        )
    notes += (
        f"{path} defines these, but not for every book that uses them. Include it first, or list "
        f"it in 'attribute-files': {listed(own)}."
        for path, own in _by_home(uses.keys() - given.keys(), homes)
    )
    if adjustments.placeholders:
        notes.append(
            "These names in braces stand in code or paths, so they are taken for placeholders, "
            f"which are meant to be printed: {listed(adjustments.placeholders)}."
        )
    adjustments.unresolved += (spelling[name] for name in computed)
    return adjustments


def _by_home(names: Collection[str], homes: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    counts = Counter(homes[name] for name in sorted(names) if name in homes)
    for path, _ in counts.most_common(3):
        yield path, [name for name in names if homes.get(name) == path]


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
