"""One trial: the project linted with a batch of fixes made, and what that did besides."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial

from msgspec.structs import replace

from docweir.checks import PageInVariant
from docweir.comparison.catalogs import Catalogs
from docweir.lint.cache import Contents, PageEntry
from docweir.lint.pages import Job
from docweir.lint.proof.batch import Batch, is_rewording, lines_around
from docweir.lint.proof.compare import (
    Rewordings,
    altered_literals,
    differences,
    lost_translations,
    lost_words,
)
from docweir.lint.proof.partial import Cleared, PartialReadings
from docweir.lint.run import Result, examine
from docweir.lint.verdicts import Difference
from docweir.model import Finding, Reading
from docweir.parallel import Progress
from docweir.source import Sources, Span


class Trial:
    """Lints the project with fixes that all reword, or all repair markup.

    A rewording must change its own words and nothing else. A repair changes blocks on purpose,
    and must lose no words. After either, there must be no finding that was not there before.
    `cured` are the findings of the fixes. What `earlier` read is reused where it holds. A trial
    that `is_partial` reads only what the fixes reach, so its result lacks the other findings.
    """

    def __init__(
        self,
        base: Result,
        batch: Batch,
        cured: Iterable[Finding],
        earlier: "Trial | None",
        progress: Progress | None,
        is_partial: bool,
    ) -> None:
        self._base, self.batch = base, batch
        self._project = project = base.survey.project
        self._catalogs = {n: Catalogs(project, v) for n, v in project.settings.variants.items()}
        self._rewords = is_rewording(batch.fixes[0])
        self._meant = Rewordings(batch.fixes, project.sources)
        self._reviewed: Reading | None = None
        fixed = project.with_unsaved({**project.sources.unsaved, **batch.applied(project.sources)})
        cached = self._cached(fixed.sources, earlier)
        self._cleared: Cleared = earlier._cleared if earlier else set()
        if is_partial:
            readings = PartialReadings(base, batch, fixed, self._cleared)
            cached.pages = cached.pages | readings.entries(cached, self._compare)
        self.result = examine(fixed, base.rules, cached, progress, self._review)
        self.before: dict[Finding, Finding] = {}  # What each finding was, unless it is new.
        self.new_findings = self._pair(set(cured))

    def differences(self) -> Iterator[tuple[Difference, list[str]]]:
        """Yield what changed that should not have, each with the files of its page."""
        for entry in self.result.contents.pages.values():
            yield from ((difference, list(entry.facts.texts)) for difference in entry.differences)

    def origin(self, finding: Finding) -> Span:
        """Return where one of the trial's findings lies in the text without the fixes."""
        return self.batch.origin(_span(finding, self.result.survey.project.sources))

    def accepted(self) -> Result:
        """Return the result, as the base for further trials."""
        for entry in self.result.contents.pages.values():
            entry.differences = ()
        return self.result

    def _cached(self, sources: Sources, earlier: "Trial | None") -> Contents:
        """Return the entries to start from: the base's, and the earlier trial's for the rest."""
        base = self._base.contents
        if earlier is None or earlier.result.contents.name_values != base.name_values:
            return replace(base)
        last = earlier.result.contents
        pages = {key: e for key, e in base.pages.items() if sources.are_current(e.facts)}
        return replace(base, pages=last.pages | pages, files=last.files)

    def _review(self, job: Job, page: PageInVariant, entry: PageEntry) -> None:
        """Compare a fixed page with the page as it was, once for each distinct reading."""
        # The branches that a hidden reading shows may be the very ones that are repaired.
        if self._reviewed is page.reading or (job.role == "hidden" and not self._rewords):
            return
        self._reviewed, forced = page.reading, map(self.batch.origin, job.forced)
        old = self._project.read(
            job.page, page.variant, alone=job.role != "page", forced=frozenset(forced)
        )
        entry.differences = self._compare(job, old, page.reading)

    def _compare(self, job: Job, old: Reading, new: Reading) -> tuple[Difference, ...]:
        if self._rewords:
            found = (*differences(old, new, self._meant), *self._new_faults(old, new))
            kept = (d for d in found if job.role != "hidden" or self._is_hidden(d))
            return (*kept, *self._lost_translations(job, old, new))
        paths = {self._project.sources.locate(job.page.path).path}
        paths |= {inclusion.path for inclusion in old.inclusions}
        expendable = (self._repaired_lines.get(path, "") for path in paths)
        losses = (*lost_words(old, new, expendable), *altered_literals(old, new))
        return (*losses, *self._lost_translations(job, old, new))

    def _lost_translations(self, job: Job, old: Reading, new: Reading) -> Iterator[Difference]:
        catalogs = self._catalogs[job.variant]
        if job.role == "page" and catalogs.folders:
            is_translated = partial(catalogs.may_translate, job.page.name)
            yield from lost_translations(old.tree, new.tree, is_translated)

    def _is_hidden(self, difference: Difference) -> bool:
        """Tell whether it is in text that no variant shows. The rest is judged in its book."""
        return not all(self._base.survey.showing(span) for span in difference.places)

    def _new_faults(self, old: Reading, new: Reading) -> Iterator[Difference]:
        """Yield what the parser now rejects, even where its rule is off or muted."""
        if len(new.problems) > len(old.problems):
            known = {
                (problem.rule, problem.span.path, problem.span.start) for problem in old.problems
            }
            for problem in new.problems:
                span = self.batch.origin(problem.span)
                if (problem.rule, span.path, span.start) not in known:
                    yield Difference((span,))

    @cached_property
    def _repaired_lines(self) -> dict[str, str]:
        """Return each file's repaired lines, whose words may be markup that readers saw."""
        sources = self._project.sources
        repaired = set(self.batch.fixes)
        spans = [change.span for fix in repaired for change in fix]
        spans += (_span(f, sources) for f, c in self._base.fixes.items() if c.changes in repaired)
        lines: dict[str, str] = defaultdict(str)
        for span in spans:
            whole = lines_around(span, sources)
            lines[span.path] += sources.read(span.path).text[whole.start : whole.end] + "\n"
        return lines

    def _pair(self, cured: set[Finding]) -> list[Finding]:
        """Fill `before`, and return the findings that are left over."""
        sources = self._project.sources
        by_line: dict[tuple[str, int, str], list[Finding]] = defaultdict(list)
        for finding in self._base.findings:
            if finding not in cured:
                by_line[finding.path, finding.line, finding.rule].append(finding)
        left = self.result.findings
        # A finding that starts in the reworded text may start a little further on now.
        for exactly in (True, False):
            unpaired = []
            for finding in left:
                line, column = sources.read(finding.path).position(self.origin(finding).start)
                olds = by_line.get((finding.path, line, finding.rule), [])
                fitting = (o for o in olds if o.column == column or not exactly)
                if old := next((o for o in fitting if _holds_no_wider(finding, o)), None):
                    olds.remove(old)
                    self.before[finding] = old
                else:
                    unpaired.append(finding)
            left = unpaired
        # A rule that reports only so many in a file goes on to the next, which was there before.
        is_limited = self._base.rules.styles.is_limited
        return [
            f for f in left if not is_limited(f.rule) or any(self.batch.touching(self.origin(f)))
        ]


def _holds_no_wider(new: Finding, old: Finding) -> bool:
    return new.variants == old.variants or not old.variants or {*new.variants} < {*old.variants}


def _span(finding: Finding, sources: Sources) -> Span:
    file = sources.read(finding.path)
    start = file.offset(finding.line, finding.column)
    return Span(finding.path, start, file.offset(finding.end_line, finding.end_column))
