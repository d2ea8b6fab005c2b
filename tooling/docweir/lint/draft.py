"""A quick first answer after an edit, for an editor to show until the exact one is ready.

An exact lint rereads each long book that includes the edited file. This reads those books with
their other modules blanked out, and takes all that is not in the edited file from the last lint.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from docweir.checks import Summary
from docweir.lint.cache import PageEntry
from docweir.lint.pages import Job, PageChecker, by_page
from docweir.lint.run import Result, examine
from docweir.model import Finding
from docweir.project import Project, reachable
from docweir.source import Span

_Item = TypeVar("_Item")
_FEWEST_BLANKED = 10  # With fewer, the exact lint is about as quick.


def draft_findings(last: Result, project: Project, path: str) -> list[Finding] | None:
    """The findings in the one file that `project` has changed, or None if that saves no time."""
    survey, rules = last.survey, last.rules
    books = {
        Job(page, variant): summary
        for variant, pages in survey.pages.items()
        for page, summary in pages.items()
        if any(inclusion.path == path for inclusion in summary.inclusions)
    }
    blanked = _unrelated(last, path, list(books.values()))
    if len(blanked) < _FEWEST_BLANKED or rules.styles.needs_vale:
        return None
    alone = project.with_unsaved({**project.sources.unsaved, **dict.fromkeys(blanked, b"")})
    checker = PageChecker(alone, rules, last.contents.name_values or (), None)
    # Without facts, an entry holds whatever has changed.
    pages = {
        key: PageEntry({}, _without_others(entry.summary, path))
        for key, entry in last.contents.pages.items()
        if not key.endswith(f":{path}")
    }
    for jobs in by_page(books):
        for job, (entry, _) in zip(jobs, checker.check(jobs), strict=True):
            summary = _spliced(books[job], entry.summary, path)
            pages[job.key] = PageEntry({}, _without_others(summary, path))
    result = examine(project, rules, replace(last.contents, pages=pages), only=path)
    return result.findings


def _unrelated(last: Result, path: str, books: Sequence[Summary]) -> set[str]:
    """The modules of these books that hardly bear on how `path` is read."""
    above: dict[str, set[str]] = defaultdict(set)
    below: dict[str, set[str]] = defaultdict(set)
    kept = {path}
    for book in books:
        for number, inclusion in enumerate(book.inclusions):
            above[inclusion.path].add(inclusion.directive.path)
            below[inclusion.directive.path].add(inclusion.path)
            if inclusion.path == path:  # A list or a level of headings may run on from these.
                kept.update(
                    other.path for other in book.inclusions[max(number - 1, 0) : number + 2]
                )
    kept = reachable(kept, below.__getitem__)
    outlines, text = last.survey.outlines, last.survey.project.sources.read
    kept.update(p for p in above if p not in outlines or len(outlines[p].defines) > 3 or below[p])
    words = "".join(text(p).text for p in kept if p in outlines).lower()
    kept.update(
        p
        for p in above
        if p in outlines
        and any(f"{{{n}}}" in words or f"::{n}" in words for n in outlines[p].defines)
    )
    return above.keys() - reachable(kept, lambda child: above.get(child, ()))


def _without_others(summary: Summary, path: str) -> Summary:
    """Only the edited file's links are checked. Toctrees stay, since they decide the pages."""
    own = [r for r in summary.references if r.span.path == path or r.kind in ("toctree", "glob")]
    return replace(summary, references=own, media=[])


def _spliced(old: Summary, new: Summary, path: str) -> Summary:
    def splice(
        before: list[_Item], now: list[_Item], place: Callable[[_Item], Span]
    ) -> list[_Item]:
        others = [item for item in before if place(item).path != path]
        first = next((n for n, item in enumerate(before) if place(item).path == path), len(before))
        return [
            *others[:first],
            *(item for item in now if place(item).path == path),
            *others[first:],
        ]

    return replace(
        old,
        problems=splice(old.problems, new.problems, lambda problem: problem.span),
        anchors=splice(old.anchors, new.anchors, lambda anchor: anchor.span),
        references=splice(old.references, new.references, lambda reference: reference.span),
        inclusions=splice(old.inclusions, new.inclusions, lambda inclusion: inclusion.directive),
        comments=splice(old.comments, new.comments, lambda comment: comment.span),
        shown=splice(old.shown, new.shown, lambda span: span),
    )
