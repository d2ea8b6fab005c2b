"""Finding the fixes that pass a trial together, and those that spoil it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from docweir.lint.proof.batch import Batch, compatible, is_rewording, lines_around
from docweir.lint.proof.trial import Trial
from docweir.lint.run import Result
from docweir.lint.verdicts import Fix
from docweir.model import Change, Finding
from docweir.parallel import Progress
from docweir.source import Span

_MOST_FOLLOW_UPS = 10
# A broken block, such as a table, makes all its fixes suspects, and each culprit costs trials of
# the whole block. So one with many fixes is given up after a few culprits.
_MANY_SUSPECTS = 16
_MOST_SETBACKS = 5
_NEIGHBORS = 3  # The first and last suspects, which may be in the paragraphs around the block.


class Search:
    """Sorts `findings` into `proven` and `refused`, one trial at a time.

    `setbacks` are those of a search that this one continues. `is_partial` is as for a `Trial`.
    """

    def __init__(
        self,
        base: Result,
        findings: Iterable[Finding],
        progress: Progress | None = None,
        setbacks: Counter[Finding] | None = None,
        is_partial: bool = False,
    ) -> None:
        self._base, self._progress, self._is_partial = base, progress, is_partial
        self._pending: dict[Fix, list[Finding]] = defaultdict(list)
        for finding in findings:
            self._pending[base.fixes[finding].changes].append(finding)
        self._earlier_forms: dict[Fix, list[Fix]] = {}
        self._last: Trial | None = None
        self._blocks: dict[Fix, set[Fix]] = {}  # The suspects of the large block that it is in.
        self.setbacks = Counter(setbacks)  # How many fixes of a finding's block were refused.
        self.proven: dict[Finding, Fix] = {}
        self.refused: set[Finding] = set()
        self.endless: set[Finding] = set()  # Refused, since the rules undo each other.
        self.unsafe: set[Finding] = set()  # Found to need a writer's judgement.

    def next_trial(self, *, takes_unsafe: bool = True) -> Trial | None:
        """Return a trial that some of the pending fixes pass, or None when there are no more."""
        while self._pending:
            # Markup comes first, since it decides what is prose.
            repairs = [fix for fix in self._pending if not is_rewording(fix)]
            fixes = compatible(repairs or self._pending)
            while fixes:
                cured = [finding for fix in fixes for finding in self._pending[fix]]
                trial = Trial(
                    self._base, Batch(fixes), cured, self._last, self._progress, self._is_partial
                )
                self._last = trial
                remaining = self._without_suspects(trial, takes_unsafe)
                if remaining == fixes:
                    self.proven |= {f: fix for fix in fixes for f in self._pending.pop(fix)}
                    return trial
                fixes = remaining
        return None

    def _without_suspects(self, trial: Trial, takes_unsafe: bool) -> list[Fix]:
        """Return the fixes to try next. A lone suspect is refused, and of several, half wait."""
        amended = dict(self._follow_ups(trial))
        doubted: dict[Fix, str] = {}  # Each with the `Difference.doubt` that it raises.
        suspects = list(self._suspects(trial, doubted))
        groups = [group for group, _ in suspects]
        dropped: set[Fix] = set()
        for fix in doubted.keys() - amended.keys():
            # A link to a page needs no ID, so that one may go for more than a suggestion.
            if doubted[fix] != "page" or not any(f.reaches("warning") for f in self._pending[fix]):
                self.unsafe.update(self._pending[fix])
                if not takes_unsafe:
                    dropped.add(fix)
                    del self._pending[fix]
            # Alone, since a fix that rewords a link in the same way would hide the break.
            if is_rewording(fix) and len(doubted) < len(trial.batch.fixes):
                dropped.add(fix)
        explained = dropped | amended.keys()
        guilty = {fix for group in groups if len(group) == 1 for fix in group} - explained
        self._set_back(guilty)
        for group, is_near in suspects:
            if is_near and len(group) > _MANY_SUSPECTS and group.isdisjoint(explained):
                guilty |= self._given_up(group)
        for group in groups:
            if group.isdisjoint(guilty) and group.isdisjoint(explained):
                staying = sorted(group - dropped, key=self._order)
                dropped.update(staying[(len(group) + 1) // 2 :])
        for fix in guilty:
            self.refused.update(self._pending.pop(fix))
        fixes = (fix for fix in trial.batch.fixes if fix not in guilty and fix not in dropped)
        amendments = (
            self._amend(f, *amended[f], takes_unsafe) if f in amended else f for f in fixes
        )
        return list(dict.fromkeys(filter(None, amendments)))

    def _set_back(self, guilty: set[Fix]) -> None:
        """Count a setback for each fix that is as risky as a culprit in its block."""
        culprits = sorted(guilty & self._blocks.keys(), key=self._order, reverse=True)
        for culprit in {id(self._blocks[fix]): fix for fix in culprits}.values():
            for fix in self._blocks[culprit]:
                if self._risk(fix) >= self._risk(culprit):
                    self.setbacks.update(self._pending.get(fix, ()))

    def _given_up(self, block: set[Fix]) -> set[Fix]:
        """Note the suspects of a large block, and return those that get no further trial."""
        for fix in block:
            self._blocks.setdefault(fix, block)
        inner = sorted(block, key=lambda fix: fix[0].span)[_NEIGHBORS:-_NEIGHBORS]
        return {
            fix
            for fix in inner
            if any(self.setbacks[finding] >= _MOST_SETBACKS for finding in self._pending[fix])
        }

    def _order(self, fix: Fix) -> tuple[tuple[bool, int], Span]:
        return self._risk(fix), fix[0].span

    def _risk(self, fix: Fix) -> tuple[bool, int]:
        """Return a key that puts first the fixes that move the least of the rest of their line."""
        span = fix[0].span
        moves = any(len(c.text) != c.span.end - c.span.start for c in fix)
        line = lines_around(span, self._base.survey.project.sources)
        return moves, line.start - span.start

    def _suspects(self, trial: Trial, doubted: dict[Fix, str]) -> Iterator[tuple[set[Fix], bool]]:
        """Yield the fixes that are nearest to each fault, and whether they are in its block."""
        batch, sources = trial.batch, self._base.survey.project.sources

        def at(spans: Iterable[Span]) -> set[Fix]:
            return {fix for span in spans for fix in batch.touching(span)}

        for difference, files in trial.differences():
            near = at(difference.places)
            if difference.doubt == "code":
                around = (lines_around(span, sources, "\n\n") for span in difference.places)
                near = near or at(around) or at(map(Span.whole_file, files))
            if near and difference.doubt:
                doubted |= dict.fromkeys(near, difference.doubt)
            else:
                yield near or at(map(Span.whole_file, files)) or set(batch.fixes), bool(near)
        for finding in trial.new_findings:
            span = trial.origin(finding)
            near = (
                at([span])
                or (set(doubted) if finding.rule.startswith("References.") else None)
                or at([lines_around(span, sources)])
                or at([lines_around(span, sources, "\n\n")])
            )
            yield near or at([Span.whole_file(span.path)]) or set(batch.fixes), bool(near)

    def _follow_ups(self, trial: Trial) -> Iterator[tuple[Fix, tuple[Fix, bool]]]:
        """Yield each fix whose new words a rule rewords again, with the two fixes as one."""
        for finding in trial.new_findings:
            second = trial.result.fixes.get(finding)
            if second and is_rewording(second.changes):
                makers = [trial.batch.maker_of(change.span) for change in second.changes]
                found = [maker for maker in makers if maker and maker[0] == (makers[0] or maker)[0]]
                if len(found) == len(makers) and (joined := _joined(found, second.changes)):
                    yield found[0][0], (joined, second.is_unsafe)

    def _amend(self, fix: Fix, joined: Fix, is_unsafe: bool, takes_unsafe: bool) -> Fix | None:
        findings = self._pending.pop(fix)
        forms = [*self._earlier_forms.get(fix, ()), fix]
        if joined in forms or len(forms) > _MOST_FOLLOW_UPS:
            self.refused.update(findings)
            self.endless.update(findings)
            return None
        if is_unsafe:
            self.unsafe.update(findings)
            if not takes_unsafe:
                return None
        self._earlier_forms[joined] = forms
        self._pending[joined] += findings
        return joined


def _joined(makers: Collection[tuple[Fix, Change, int]], second: Fix) -> Fix | None:
    """Join `second` to the fix that `makers` name for each of its changes, or return None."""
    first = next(iter(makers))[0]
    changes = {change: change for change in first}
    for (_, made, start), change in reversed(list(zip(makers, second, strict=True))):
        end, now = start + change.span.end - change.span.start, changes[made]
        if made.reads_as not in (None, made.text):
            return None  # Its offsets are not those of what readers get.
        reads_as = (
            now.reads_as and now.reads_as[:start] + (change.reads_as or "") + now.reads_as[end:]
        )
        changes[made] = Change(made.span, now.text[:start] + change.text + now.text[end:], reads_as)
    return tuple(changes.values())
