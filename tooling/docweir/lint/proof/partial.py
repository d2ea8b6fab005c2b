"""Getting a trial's entries for the fixed pages, by reading only what the fixes can reach."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from docweir.checks import Summary
from docweir.checks.duplicate_content import paragraph_digests
from docweir.formats import FORMATS
from docweir.lint.cache import Contents, PageEntry
from docweir.lint.pages import Job, PageChecker, by_page
from docweir.lint.proof.batch import Batch, is_rewording
from docweir.lint.run import Result
from docweir.lint.verdicts import Difference, Fix
from docweir.model import Outline, Reading, RuleName
from docweir.parallel import map_forked
from docweir.project import Project
from docweir.source import Span

_Item = TypeVar("_Item", bound=Struct)
# Files to read again, each with whether a fix there may run on into what follows the file.
_Files = Mapping[str, bool]
Compare = Callable[[Job, Reading, Reading], tuple[Difference, ...]]


class PartialReadings:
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
            if whole.summary.records or self._fixed.sources.are_current(
                cached.pages[job.key].facts
            ):
                continue
            unproven = self._unproven(job, whole)
            if unproven == {}:
                entries[job.key] = self._entry(whole, self._moved_summary(whole.summary))
            elif unproven and job.role == "page" and FORMATS[job.page.format].has_books:
                books[job] = unproven
        return entries | self._abridged(books, compare) if books else entries

    def _unproven(self, job: Job, entry: PageEntry) -> _Files | None:
        """Return the files that must be read again, or None if that is the whole page."""
        summary, files = entry.summary, {}
        for path in self._by_path.keys() & entry.facts.texts:
            outline = self._base.survey.outlines[path]
            uses = [own.is_markup for own in summary.inclusions if own.path == path]
            uses += [True] * (path == self._file_of(job))
            if not (uses and all(uses)):
                return None  # It is read as code or as data.
            for fix in self._by_path[path]:
                around = (b.directive for b in outline.branches if b.body.contains(fix[0].span))
                if self._rewords and not all(directive in summary.shown for directive in around):
                    continue
                verdicts = [block for block in entry.blocks or () if fix in block.fixes]
                if len(verdicts) != len(uses):
                    if outline.includes or outline.problems:
                        return None
                    files[path] = True
                # A verdict is on all the fixes of a block together.
                elif not all(own.is_proven and self._all.issuperset(own.fixes) for own in verdicts):
                    files.setdefault(path, False)
        return files

    def _file_of(self, job: Job) -> str:
        return self._fixed.sources.locate(job.page.path).path

    def _abridged(self, books: Mapping[Job, _Files], compare: Compare) -> dict[str, PageEntry]:
        """Read each book without most of its modules, before and after the fixes."""
        base, empty = self._base, dict.fromkeys(self._omitted(books), b"")
        sides = base.survey.project, self._fixed
        projects = [side.with_unsaved({**side.sources.unsaved, **empty}) for side in sides]
        checkers = [PageChecker(p, base.rules, base.contents.name_values or ()) for p in projects]

        def read(job: Job) -> PageEntry | None:
            whole, variant = (
                base.contents.pages[job.key],
                base.survey.settings.variants[job.variant],
            )
            old, new = (project.read(job.page, variant) for project in projects)
            # An omitted module may have a new paragraph already, or use a changed attribute.
            twins = (paragraph_digests(new) - paragraph_digests(old)) & whole.paragraphs
            sets_values = any(books[job].values()) and _values(old) != _values(new)
            if twins or sets_values or not _keeps_targets(whole.summary, old, new):
                return None
            differences, after = compare(job, old, new), checkers[1].summary(job, new)
            # After a repair, an omitted module may still have the words or the code that it took.
            if not self._rewords and differences:
                return None
            known = {(problem.rule, problem.span) for problem in whole.summary.problems}
            found = {p: (p.rule, self._batch.origin(p.span)) for p in after.problems}
            if not known.issuperset(found.values()):
                # What the old text has only when it is abridged comes of the omissions.
                spurious = {
                    (p.rule, p.span) for p in checkers[0].summary(job, old).problems
                } - known
                if any(span.path in books[job] for _, span in spurious):
                    return None
                after.problems = [problem for problem, own in found.items() if own not in spurious]
            return self._entry(
                whole, self._joined(whole.summary, old, after, books[job]), differences
            )

        def read_variants(jobs: list[Job]) -> dict[str, PageEntry]:
            return {job.key: entry for job in jobs if (entry := read(job))}

        found = map_forked(read_variants, by_page(books)) if empty else ()
        return {key: entry for entries in found for key, entry in entries.items()}

    def _omitted(self, books: Mapping[Job, _Files]) -> set[str]:
        """Return the titled files that no fix reaches, and that set nothing for those it does."""
        outlines, titled, kept = self._base.survey.outlines, set(), set()
        for job, paths in books.items():
            summary = self._base.contents.pages[job.key].summary
            titled |= (own := {anchor.span.path for anchor in summary.anchors if anchor.title})
            kept |= {self._file_of(job), *paths}
            kept.update(i.path for i in summary.inclusions if i.directive.path in paths)
            order, end = [i.path for i in summary.inclusions if i.path in own or i.path in paths], 0
            for index in (index for index, path in enumerate(order) if path in paths):
                end = index + 1 + paths[order[index]]
                kept.update(order[index:end])
            kept.update(path for path in order[:end] if not _is_self_contained(outlines.get(path)))
        return titled - kept

    def _joined(self, whole: Summary, old: Reading, after: Summary, paths: _Files) -> Summary:
        """Return the whole book's summary, with what the abridged one has for these files."""
        moved, read = self._moved_summary(whole), dict(zip(old.anchors, after.anchors, strict=True))

        def joined(name: str, place: Callable[[Any], Span]) -> list[Any]:
            others = [item for item in getattr(moved, name) if place(item).path not in paths]
            return others + [item for item in getattr(after, name) if place(item).path in paths]

        return replace(
            moved,
            problems=after.problems + [p for p in moved.problems if p.span.path not in paths],
            anchors=list(map(read.get, whole.anchors, moved.anchors)),
            references=joined("references", attrgetter("span")),
            comments=joined("comments", attrgetter("span")),
            inclusions=joined("inclusions", attrgetter("directive")),
            media=joined("media", attrgetter("directive")),
            shown=joined("shown", lambda span: span),
        )

    def _moved_summary(self, summary: Summary) -> Summary:
        """Return a summary with its places as the fixed files have them, and few problems."""
        placed = "anchors", "references", "hidden_references", "inclusions", "comments", "media"
        moved = {name: list(map(self._moved, getattr(summary, name))) for name in placed}
        # A missing file excuses dead links. No other problem bears on the rules about all pages.
        missing = [self._moved(p) for p in summary.problems if p.rule == RuleName.MISSING_FILE]
        return replace(
            summary, problems=missing, shown=list(map(self._batch.moved, summary.shown)), **moved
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
    """List the attributes in force outside tables, each time that they have changed."""
    snapshots = {id(p.attributes): p.attributes for p in reading.prose if "table" not in p.within}
    values = ({name: value.string for name, value in own.items()} for own in snapshots.values())
    return [own for own, _ in groupby(values)]


def _keeps_targets(whole: Summary, old: Reading, new: Reading) -> bool:
    """Tell whether neither abridging a book nor fixing it has changed where its links lead."""
    targets = [[(a.name, a.kind, a.title) for a in own.anchors] for own in (old, new)]
    links = {reference for reference in old.references if reference.kind != "link"}
    return (
        targets[0] == targets[1]
        and {*old.anchors} <= {*whole.anchors}
        and links <= {*whole.references}
    )
