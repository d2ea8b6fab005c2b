"""Getting a trial's entries for the fixed pages, by reading only what the fixes can reach."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from docweir.checks import Summary
from docweir.formats import FORMATS
from docweir.lint.cache import Contents, PageEntry
from docweir.lint.pages import Job, PageChecker, by_page
from docweir.lint.proof.batch import Batch, is_rewording
from docweir.lint.run import Result
from docweir.lint.verdicts import Difference, Fix
from docweir.model import Outline, Reading
from docweir.parallel import map_forked
from docweir.project import Project
from docweir.source import Span

_Item = TypeVar("_Item", bound=Struct)
Compare = Callable[[Job, Reading, Reading], tuple[Difference, ...]]


class PartialReader:
    """Makes the entries that serve to judge a batch. They lack the problems of what is not read.

    A page whose fixes are all proven on their blocks is not read at all. A book whose other fixes
    stay in their modules is read with the rest of its modules empty.
    """

    def __init__(self, base: Result, batch: Batch, fixed: Project) -> None:
        self._base, self._batch, self._fixed = base, batch, fixed
        self._rewords, self._all = is_rewording(batch.fixes[0]), set(batch.fixes)
        self._by_path: dict[str, list[Fix]] = defaultdict(list)
        for fix in batch.fixes:
            self._by_path[fix[0].span.path].append(fix)

    def entries(self, cached: Contents, compare: Compare) -> dict[str, PageEntry]:
        """Return entries for as many as possible of the pages that `cached` has in another form."""
        survey, entries, books = self._base.survey, {}, {}
        jobs = [Job(page, name) for name, pages in survey.pages.items() for page in pages]
        jobs += (Job(page, name, "alone") for name, pages in survey.alone.items() for page in pages)
        for job in jobs:
            whole = self._base.contents.pages[job.key]
            if whole.summary.records or self._fixed.sources.still_hold(cached.pages[job.key].facts):
                continue
            unproven = self._unproven(job, whole)
            if unproven == set():
                entries[job.key] = self._entry(whole, self._moved_summary(whole.summary))
            elif unproven and job.role == "page" and FORMATS[job.page.format].has_books:
                books[job] = unproven
        return entries | self._abridged(books, compare) if books else entries

    def _unproven(self, job: Job, entry: PageEntry) -> set[str] | None:
        """Return the files that must be read again, or None if the fixes may reach any other."""
        summary, paths = entry.summary, set()
        verdicts = {fix: block for block in entry.blocks or () for fix in block.fixes}
        for path in self._by_path.keys() & entry.facts.texts:
            outline = self._base.survey.outlines[path]
            uses = [own.is_markup for own in summary.inclusions if own.path == path]
            if uses != ([] if path == job.page.path else [True]):
                return None  # It is read twice, or as code.
            if not self._rewords:
                if outline.includes or outline.problems:
                    return None
                paths.add(path)
                continue
            for fix in self._by_path[path]:
                around = (b.directive for b in outline.branches if b.body.contains(fix[0].span))
                if all(directive in summary.shown for directive in around):
                    if (verdict := verdicts.get(fix)) is None:
                        return None
                    if not (verdict.is_proven and self._all.issuperset(verdict.fixes)):
                        paths.add(path)
        return paths

    def _abridged(self, books: Mapping[Job, Set[str]], compare: Compare) -> dict[str, PageEntry]:
        """Read each book without most of its modules, before and after the fixes."""
        base, omitted = self._base, self._omitted(books)
        projects = [
            project.with_unsaved({**project.sources.unsaved, **dict.fromkeys(omitted, b"")})
            for project in (base.survey.project, self._fixed)
        ]
        checkers = [
            PageChecker(own, base.rules, base.contents.name_values or ()) for own in projects
        ]

        def read(group: list[Job]) -> dict[str, PageEntry]:
            caches: list[dict[Any, Any]] = [{}, {}]
            entries = {}
            for job in group:
                whole, variant = (
                    base.contents.pages[job.key],
                    base.survey.settings.variants[job.variant],
                )
                old, new = (projects[i].read(job.page, variant, cache=caches[i]) for i in (0, 1))
                before, after = checkers[0].summary(job, old), checkers[1].summary(job, new)
                differences = compare(job, old, new)
                # After a repair, an omitted module may still have the words or the code it took.
                is_local = self._rewords or (not differences and _values(old) == _values(new))
                if is_local and _is_faithful(whole.summary, before, after):
                    summary = self._joined(whole.summary, before, after, omitted)
                    entries[job.key] = self._entry(whole, summary, differences)
            return entries

        found = map_forked(read, by_page(books)) if omitted else ()
        return {key: entry for entries in found for key, entry in entries.items()}

    def _omitted(self, books: Mapping[Job, Set[str]]) -> set[str]:
        """Return the titled modules on which nothing depends, and that no fix reaches."""
        outlines, modules, kept = self._base.survey.outlines, set(), set()
        for job, paths in books.items():
            summary = self._base.contents.pages[job.key].summary
            titled = {anchor.span.path for anchor in summary.anchors if anchor.title}
            modules |= (own := {path for path in titled if _is_self_contained(outlines.get(path))})
            kept |= {job.page.path, *paths}
            kept.update(i.path for i in summary.inclusions if i.directive.path in paths)
            order = [i.path for i in summary.inclusions if i.path in own or i.path in paths]
            for index, path in enumerate(order):
                if path in paths and not self._rewords:  # Markup may run on into the next module.
                    kept.update(order[index : index + 2])
        return modules - kept

    def _joined(
        self, whole: Summary, before: Summary, after: Summary, omitted: Set[str]
    ) -> Summary:
        """Return the summary of an abridged book, with what its omitted modules had."""
        moved, read = (
            self._moved_summary(whole),
            dict(zip(before.anchors, after.anchors, strict=True)),
        )
        return replace(
            after,
            anchors=list(map(read.get, whole.anchors, moved.anchors)),
            references=after.references + [r for r in moved.references if r.span.path in omitted],
            comments=after.comments + [c for c in moved.comments if c.span.path in omitted],
            shown=after.shown + [span for span in moved.shown if span.path in omitted],
            media=after.media + [use for use in moved.media if use.directive.path in omitted],
            name_values=whole.name_values,
        )

    def _moved_summary(self, summary: Summary) -> Summary:
        """Return a summary without problems, and with its places as the fixed files have them."""
        placed = "anchors", "references", "hidden_references", "inclusions", "comments", "media"
        moved = {name: list(map(self._moved, getattr(summary, name))) for name in placed}
        return replace(
            summary, problems=[], shown=list(map(self._batch.moved, summary.shown)), **moved
        )

    def _moved(self, item: _Item) -> _Item:
        for name in ("span", "directive", "next_block"):
            span: Span | None = getattr(item, name, None)
            if span and span.path in self._by_path:
                item = replace(item, **{name: self._batch.moved(span)})
        return item

    def _entry(
        self, whole: PageEntry, summary: Summary, differences: tuple[Difference, ...] = ()
    ) -> PageEntry:
        with self._fixed.sources.recording() as facts:
            for path in self._by_path.keys() & whole.facts.texts:
                self._fixed.sources.read(path)
        return PageEntry(whole.facts | facts, summary, differences)


def _is_self_contained(outline: Outline | None) -> bool:
    """Tell whether a file includes nothing, and sets no attribute but its content type."""
    if outline is None or outline.includes or outline.problems:
        return False
    return len(outline.defines) <= outline.is_module


def _values(reading: Reading) -> list[dict[str, str]]:
    """List the attributes in force, wherever they have changed since the prose before."""
    snapshots = {id(prose.attributes): prose.attributes for prose in reading.prose}.values()
    return [{name: value.string for name, value in own.items()} for own in snapshots]


def _is_faithful(whole: Summary, before: Summary, after: Summary) -> bool:
    """Tell whether abridging brought nothing new, and the fixes keep all that links lead to."""
    targets = [[(a.name, a.kind, a.title) for a in own.anchors] for own in (before, after)]
    problems = [{(p.rule, p.span) for p in own.problems} for own in (before, whole)]
    return (
        targets[0] == targets[1]
        and problems[0] <= problems[1]
        and {*before.anchors} <= {*whole.anchors}
        and {*before.references} <= {*whole.references}
    )
