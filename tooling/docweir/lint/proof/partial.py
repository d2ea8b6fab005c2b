"""Getting a trial's entries for the fixed pages, by reading only what the fixes can reach."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import filterfalse, groupby
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from docweir.checks import Summary
from docweir.checks.duplicate_content import paragraph_digests
from docweir.formats import FORMATS
from docweir.lint.cache import Contents, PageEntry
from docweir.lint.pages import Job, PageChecker, by_page
from docweir.lint.proof.batch import Batch, is_rewording
from docweir.lint.run import Result
from docweir.lint.verdicts import BlockVerdict, Difference, Fix
from docweir.model import Outline, Problem, Reading, RuleName
from docweir.parallel import map_forked
from docweir.project import Project
from docweir.source import Span

_Item = TypeVar("_Item", bound=Struct)
# Files to read again, each with whether a fix there may run on into what follows the file.
_Files = dict[str, bool]
_LISTS = "references", "comments", "inclusions", "media"  # Of a summary.
Compare = Callable[[Job, Reading, Reading], tuple[Difference, ...]]
# Each book with all the rewordings of one of its files, if a trial has found no fault in that.
Cleared = set[tuple[Job, frozenset[Fix]]]


class _Book(NamedTuple):
    summary: Summary  # As far as it is known without reading.
    paths: _Files


class PartialReadings:
    """Makes the entries that serve to judge a batch. They lack the problems of what is not read.

    A page whose fixes are all proven on their blocks is not read at all. A book whose other fixes
    stay in their modules is read with the rest of its modules empty.
    """

    def __init__(self, base: Result, batch: Batch, fixed: Project, cleared: Cleared) -> None:
        self._base, self._batch, self._fixed, self._cleared = base, batch, fixed, cleared
        self._rewords = is_rewording(batch.fixes[0])
        self._by_path = {p: frozenset(batch.touching(Span.whole_file(p))) for p in batch.paths}

    def entries(self, cached: Contents, compare: Compare) -> dict[str, PageEntry]:
        """Return entries for as many as possible of the pages that `cached` has in another form."""
        survey, entries, books = self._base.survey, {}, {}
        jobs = [Job(page, name) for name, pages in survey.pages.items() for page in pages]
        jobs += (Job(page, name, "alone") for name, pages in survey.alone.items() for page in pages)
        for job in jobs:
            whole = self._base.contents.pages[job.key]
            if self._by_path.keys().isdisjoint(whole.facts.texts):
                entries[job.key] = PageEntry(whole.facts, _without_problems(whole.summary))
                continue
            is_current = self._fixed.sources.are_current(cached.pages[job.key].facts)
            if is_current:
                continue
            verdicts = [v for v in whole.blocks or () if v.fixes == {*self._batch.touching(v.span)}]
            if (unproven := self._unproven(job, whole, verdicts)) is None:
                continue
            summary = self._moved_summary(whole.summary)
            brought = (p for v in verdicts if v.span.path not in unproven for p in v.problems or ())
            summary.problems += map(self._moved, brought)
            if not unproven:
                entries[job.key] = self._entry(whole, summary)
            elif job.role == "page" and FORMATS[job.page.format].has_books:
                books[job] = _Book(summary, unproven)
        return entries | self._abridged(books, compare) if books else entries

    def _unproven(self, job: Job, entry: PageEntry, verdicts: list[BlockVerdict]) -> _Files | None:
        """Return the files that must be read again, or None if that is the whole page."""
        summary, files = entry.summary, dict[str, bool]()
        proofs = Counter(fix for v in verdicts if v.problems is not None for fix in v.fixes)
        in_prose = {fix for verdict in entry.blocks or () for fix in verdict.fixes}
        for path in self._by_path.keys() & entry.facts.texts:
            outline, fixes = self._base.survey.outlines[path], self._by_path[path]
            uses = [own.is_markup for own in summary.inclusions if own.path == path]
            uses += [True] * (path == self._file_of(job))
            if not (uses and all(uses)):
                return None  # It is read as code or as data.
            for fix in () if (job, fixes) in self._cleared else fixes:
                around = (b.directive for b in outline.branches if b.body.contains(fix[0].span))
                if proofs[fix] == len(uses) or (
                    self._rewords and not all(directive in summary.shown for directive in around)
                ):
                    continue
                files[path] = files.get(path) or fix not in in_prose
            if files.get(path) and (outline.includes or outline.problems):
                return None
        return files

    def _file_of(self, job: Job) -> str:
        return self._fixed.sources.locate(job.page.path).path

    def _abridged(self, books: Mapping[Job, _Book], compare: Compare) -> dict[str, PageEntry]:
        """Read each book without most of its modules, before and after the fixes."""
        base, empty = self._base, dict.fromkeys(self._omitted(books), b"")
        sides = base.survey.project, self._fixed
        projects = [side.with_unsaved({**side.sources.unsaved, **empty}) for side in sides]
        checkers = [PageChecker(p, base.rules, base.contents.name_values or ()) for p in projects]

        def read(job: Job) -> PageEntry | None:
            whole, paths = base.contents.pages[job.key], books[job].paths
            variant = base.survey.settings.variants[job.variant]
            old, new = (project.read(job.page, variant) for project in projects)
            # An omitted module may have a new paragraph already, or use a changed attribute.
            twins = (paragraph_digests(new) - paragraph_digests(old)) & whole.paragraphs
            if twins or _values(old) != _values(new) or not _keeps_targets(whole.summary, old, new):
                return None
            differences, after = compare(job, old, new), checkers[1].summary(job, new)
            # After a repair, an omitted module may still have the words or the code that it took.
            if not self._rewords and differences:
                return None
            known = {(problem.rule, problem.span) for problem in whole.summary.problems}
            found = {p: self._origin(p) for p in after.problems}
            if not known.issuperset(found.values()):
                # What the old text has only when it is abridged comes of the omissions.
                before = checkers[0].summary(job, old).problems
                spurious = {(problem.rule, problem.span) for problem in before} - known
                if any(span.path in paths for _, span in spurious):
                    return None
                after.problems = [problem for problem, own in found.items() if own not in spurious]
            return self._entry(whole, _joined(books[job], whole.summary, old, after), differences)

        def read_variants(jobs: list[Job]) -> dict[Job, PageEntry]:
            return {job: entry for job in jobs if (entry := read(job))}

        found = map_forked(read_variants, by_page(books)) if empty else ()
        entries = {job: entry for own in found for job, entry in own.items()}
        for job, entry in entries.items():
            if self._rewords and self._is_faultless(job, books[job], entry):
                self._cleared.update((job, self._by_path[path]) for path in books[job].paths)
        return {job.key: entry for job, entry in entries.items()}

    def _is_faultless(self, job: Job, book: _Book, entry: PageEntry) -> bool:
        """Tell whether reading a book has shown nothing that its summary did not say before."""
        expected = set(map(self._origin, book.summary.problems))
        for problem in self._base.contents.pages[job.key].summary.problems:
            if not (problem.fix and any(self._batch.touching(problem.fix[0].span))):
                expected.add((problem.rule, problem.span))
        found = map(self._origin, entry.summary.problems)
        is_same = all(
            {*getattr(book.summary, name)} == {*getattr(entry.summary, name)}
            for name in ("anchors", *_LISTS)
        )
        return is_same and not entry.differences and expected.issuperset(found)

    def _origin(self, problem: Problem) -> tuple[str, Span]:
        return problem.rule, self._batch.origin(problem.span)

    def _omitted(self, books: Mapping[Job, _Book]) -> set[str]:
        """Return the titled files that no fix reaches, and that set nothing for those it does."""
        outlines, titled, kept = self._base.survey.outlines, set(), set()
        for job, (summary, paths) in books.items():
            titled |= (own := {anchor.span.path for anchor in summary.anchors if anchor.title})
            kept |= {self._file_of(job), *paths}
            kept.update(i.path for i in summary.inclusions if i.directive.path in paths)
            order, end = [i.path for i in summary.inclusions if i.path in own or i.path in paths], 0
            for index in (index for index, path in enumerate(order) if path in paths):
                end = index + 1 + paths[order[index]]
                kept.update(order[index:end])
            kept.update(path for path in order[:end] if not _is_self_contained(outlines.get(path)))
        return titled - kept

    def _moved_summary(self, summary: Summary) -> Summary:
        """Return a summary with its places as the fixed files have them, and few problems."""
        summary = _without_problems(summary)
        placed = ("problems", "anchors", "hidden_references", *_LISTS)
        moved = {name: list(map(self._moved, getattr(summary, name))) for name in placed}
        return replace(summary, shown=list(map(self._batch.moved, summary.shown)), **moved)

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


def _without_problems(summary: Summary) -> Summary:
    # A missing file excuses dead links. No other problem bears on the rules about all pages.
    missing = [problem for problem in summary.problems if problem.rule == RuleName.MISSING_FILE]
    return replace(summary, problems=missing)


def _joined(book: _Book, whole: Summary, old: Reading, after: Summary) -> Summary:
    """Return the whole book's summary, with what the abridged one has for the files it is for."""
    (moved, paths), read = book, dict(zip(old.anchors, after.anchors, strict=True))

    def is_read(item: Any) -> bool:
        return getattr(item, "span", getattr(item, "directive", item)).path in paths

    def joined(name: str) -> list[Any]:
        return [*filterfalse(is_read, getattr(moved, name)), *filter(is_read, getattr(after, name))]

    return replace(
        moved,
        problems=after.problems + [p for p in moved.problems if p.span.path not in paths],
        anchors=list(map(read.get, whole.anchors, moved.anchors)),
        **{name: joined(name) for name in ("shown", *_LISTS)},
    )


def _is_self_contained(outline: Outline | None) -> bool:
    """Tell whether a file includes nothing, and sets no attribute but its content type."""
    if outline is None or outline.includes or outline.problems:
        return False
    return len(outline.defines) <= outline.is_module


def _values(reading: Reading) -> list[dict[str, str]]:
    """List the attributes in force outside tables, each time that they have changed."""
    snapshots = {id(p.attributes): p.attributes for p in reading.prose if "table" not in p.within}
    values = ({name: value.string for name, value in own.items()} for own in snapshots.values())
    return [own for own, _ in groupby(values)]


def _keeps_targets(whole: Summary, old: Reading, new: Reading) -> bool:
    """Tell whether neither abridging a book nor fixing it has changed where its links lead."""
    if [(a.name, a.kind) for a in old.anchors] != [(a.name, a.kind) for a in new.anchors]:
        return False
    # A link in an omitted module may name its target by the title.
    pairs = zip(old.anchors, new.anchors, strict=True)
    retitled = {n for a, b in pairs if a.title != b.title for n in (a.name, a.title, b.title)}
    links = {reference for reference in old.references if reference.kind != "link"}
    return (
        {*old.anchors} <= {*whole.anchors}
        and links <= {*whole.references}
        and retitled.isdisjoint(link.target for link in {*whole.references} - links)
    )
