"""`lint --since`: the findings that the merge base does not have."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from docweir.changes.base import base_project, warn
from docweir.changes.git import Repository
from docweir.changes.lost_anchors import lost_anchors
from docweir.changes.lost_targets import lost_targets
from docweir.changes.matching import Side, pair_findings
from docweir.changes.renames import find_renames
from docweir.checks.lost_anchor import LostAnchor
from docweir.errors import DocweirError
from docweir.lint import Linter, Result, load_rules
from docweir.model import Finding, RuleName
from docweir.model.findings import rule_at
from docweir.project import Project
from docweir.project.unreadable import UNREADABLE
from docweir.settings import Settings, Variant
from docweir.source import Sources


def new_findings(
    project: Project,
    findings: Sequence[Finding],
    ref: str,
    variants: Sequence[Variant] | None = None,
    *,
    use_cache: bool = True,
    result: Result | None = None,
) -> list[Finding]:
    """Return those of the whole project's `findings` that are new since the merge base with `ref`.

    With the `result` that they are from, also the addresses and targets that are lost since then.
    """
    repository = Repository(project.sources.root)
    commit = repository.merge_base(ref)  # A wrong ref must not wait for the first finding to show.
    if not (findings or (result and _can_tell_losses(result))):
        return []
    now = project.settings
    chosen = {variant.name for variant in variants or now.variants.values()}

    with base_project(project, repository, commit, partial(_with_todays_checks, now)) as base:
        try:
            linter = Linter(use_cache=use_cache, cache_root=now.root)
            old = linter.run(base, load_rules(base.settings))
        except DocweirError as error:
            warn(f"the merge base cannot be linted, so every finding counts as new: {error}")
            return list(findings)
        both = [name for name in now.variants if name in chosen and name in base.settings.variants]
        if result and result.sphinx and result.sphinx.findings:
            old = _with_sphinx(old, both)
        renames = find_renames(
            _only_in(base.sources, old.findings, project.sources),
            _only_in(project.sources, findings, base.sources),
        )
        before = Side(base.sources, _as_in_copies(old.findings, base.sources, project.sources))
        earlier = pair_findings(before, Side(project.sources, findings), renames)
        lost = _losses(old, result, both) if result and _can_tell_losses(result) else []
    # The loss of a target settles what was only a guess.
    settled = set(map(rule_at, lost))
    findings = [f for f in findings if rule_at(f) not in settled]
    unread = {finding.path for finding in old.findings if finding.rule == UNREADABLE}
    for path in sorted(unread - {f.path for f in findings if f.rule == UNREADABLE}):
        warn(f"{path} cannot be read at the merge base, so no finding in it counts as new")

    def is_new(finding: Finding) -> bool:
        old = earlier.get(finding)
        if old is None or not old.reaches(finding.severity):  # Its text may be newly published.
            return True
        return not chosen.intersection(finding.variants).issubset(old.variants)

    return lost + [
        finding
        for finding in findings
        # An unreadable file always counts, since it can hide new findings elsewhere.
        if finding.rule == UNREADABLE or (finding.path not in unread and is_new(finding))
    ]


def _as_in_copies(findings: Sequence[Finding], base: Sources, now: Sources) -> list[Finding]:
    """Give the findings in a file the level and variants that they have in its copy.

    A checkout has copies for links where the system makes none, so the file itself seems unused.
    """
    moved = {}
    for finding in findings:
        real = now.locate(finding.path).path
        is_linked = real != finding.path and base.is_file(real)
        if is_linked and base.read(real).text == base.read(finding.path).text:
            original = replace(finding, path=real)
            moved[rule_at(original)] = original
    return [moved.get(rule_at(finding), finding) for finding in findings]


def _can_tell_losses(result: Result) -> bool:
    """Say whether losses are known. A file that cannot be read may still have its anchors."""
    is_whole = all(finding.rule != UNREADABLE for finding in result.findings)
    is_on = not result.rules.levels.keys().isdisjoint((LostAnchor.name, RuleName.BROKEN_XREF))
    return is_whole and is_on and bool(result.survey.outlines)


def _losses(old: Result, new: Result, variants: Sequence[str]) -> list[Finding]:
    lost = list(lost_targets(old.survey, new.survey, variants))
    if new.sphinx:  # It knows of a target that has moved into a docstring.
        lost = [own for own in lost if own.problem.span in new.sphinx.dead]
    if LostAnchor.name in new.rules.levels:
        lost += lost_anchors(old.survey, new.survey, variants)
    return new.add(lost)


def _with_sphinx(old: Result, variants: Sequence[str]) -> Result:
    from docweir.lint.sphinx import with_sphinx

    project = old.survey.project
    try:
        own = [project.settings.variants[name] for name in variants]
        return with_sphinx(old, own) if project.conf_path else old
    except DocweirError as error:
        warn(f"Sphinx cannot read the merge base, so all its findings count as new: {error}")
        return old


def _with_todays_checks(now: Settings, base: Settings) -> Settings:
    """Put the base's documents under today's checks, so that a stricter one blames no change.

    What decides the text, such as attributes, stays the base's: changing that is a change.
    """
    same_source = now.source == base.source
    variants = {
        name: replace(base.variants.get(name, variant), forbid=variant.forbid, site=variant.site)
        for name, variant in now.variants.items()
    }
    return replace(
        now,
        file=base.file,
        source=base.source,
        antora=base.antora,
        split_level=base.split_level,
        book_paths=base.book_paths,
        book_attributes=base.book_attributes,
        conf=base.conf,
        redirects=base.redirects,
        attribute_files=base.attribute_files,
        variants=variants,
        # One that has been renamed since then had its findings under the old name.
        name_attributes=tuple(dict.fromkeys((*now.name_attributes, *base.name_attributes))),
        books=(*base.books, *now.books) if same_source and base.books and now.books else base.books,
        exclude=tuple(p for p in base.exclude if p in now.exclude or not same_source),
        plugins=tuple(str(now.root / path) for path in now.plugins),
        styles_paths=tuple(str(now.root / path) for path in now.styles_paths),
    )


def _only_in(own: Sources, findings: Sequence[Finding], other: Sources) -> dict[str, list[str]]:
    paths = {finding.path for finding in findings}
    return {path: own.read(path).lines for path in paths if other.locate(path) != ("file", path)}
