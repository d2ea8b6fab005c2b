"""Applying fixes: in memory until nothing is left to fix, then to the files."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from docweir.errors import DocweirError
from docweir.lint.proof.batch import changed_meanwhile
from docweir.lint.proof.search import Search
from docweir.lint.proof.trial import Trial
from docweir.lint.run import Result
from docweir.model import Finding
from docweir.parallel import Progress
from docweir.project import Project
from docweir.source.paths import relative
from docweir.source.transaction import transaction
from docweir.source.unified import diff_lines


@dataclass
class Fixed:
    result: Result  # After the fixes. Its candidates are the unsafe ones that were left.
    remaining: list[Finding]
    count: int = 0
    before: dict[str, bytes] = field(default_factory=dict)
    after: dict[str, bytes] = field(default_factory=dict)

    @property
    def project(self) -> Project:
        return self.result.survey.project


def fix_all(
    result: Result,
    findings: Sequence[Finding],
    *,
    unsafe: bool = False,
    progress: Progress | None = None,
) -> Fixed:
    """Fix these findings of `result`, batch by batch, without writing anything.

    No batch adds a finding and each takes some away, so this comes to an end.
    """
    fixed = Fixed(result._replace(fixes=dict(result.fixes)), list(findings))
    setbacks: Counter[Finding] = Counter()
    while True:
        fixes = fixed.result.fixes
        wanted = [f for f in fixed.remaining if f in fixes and (unsafe or not fixes[f].is_unsafe)]
        search = Search(fixed.result, wanted, progress, setbacks)
        trial = search.next_trial(takes_unsafe=unsafe)
        if search.endless:
            first = next(finding for finding in wanted if finding in search.endless)
            raise DocweirError(
                f"{first.path}:{first.line}: the fixes of {first.rule} never settle, so nothing "
                "was changed. Check that no rule matches its replacement."
            )
        fixes.update((f, replace(fixes[f], is_unsafe=True)) for f in search.unsafe)
        for finding in search.refused:
            del fixes[finding]
        if trial is None:
            return fixed
        _accept(trial, fixed)
        setbacks = Counter({new: search.setbacks[old] for new, old in trial.before.items()})
        fixed.count += len(search.proven)


def _accept(trial: Trial, fixed: Fixed) -> None:
    sources, fixes, after = fixed.project.sources, fixed.result.fixes, trial.accepted()
    paths = {fix[0].span.path for fix in trial.batch.fixes}
    for path in paths:
        fixed.before.setdefault(path, sources.raw(path))
        fixed.after[path] = after.survey.project.sources.raw(path)
    for new, old in trial.before.items():  # What is known of a fix stays known.
        if old not in fixes:
            after.fixes.pop(new, None)
        elif new in after.fixes and fixes[old].is_unsafe:
            after.fixes[new] = replace(after.fixes[new], is_unsafe=True)
    remaining = set(fixed.remaining)
    fixed.remaining = [
        finding
        for finding in after.findings
        if (
            trial.before[finding] in remaining if finding in trial.before else finding.path in paths
        )
    ]
    fixed.result = after


def write(fixed: Fixed) -> None:
    """Write all the fixed files, or none."""
    root = fixed.project.settings.root
    for path, data in fixed.before.items():
        if (root / path).read_bytes() != data:
            raise changed_meanwhile(path)
        if not os.access(root / path, os.W_OK):
            raise DocweirError(f"{path}: is read-only, so nothing was fixed")
    with transaction() as disk:
        for path, data in fixed.after.items():
            disk.write(root / path, data)


def unified_diff(fixed: Fixed) -> Iterator[str]:
    """Yield the fixes as a patch that applies in the working directory."""
    for path in sorted(fixed.after):
        name = relative(fixed.project.settings.root / path)
        yield from diff_lines(fixed.before[path], fixed.after[path], f"a/{name}", f"b/{name}")
