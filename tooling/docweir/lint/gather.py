"""Checks every page and file on all cores, unless the cache has the result."""

from collections.abc import Mapping, Sequence
from functools import partial

import msgspec

from docweir.checks import Summary, Survey
from docweir.checks.rule import NameValues
from docweir.checks.survey import reach
from docweir.formats import FORMATS
from docweir.lint.cache import Contents, FileEntry, PageEntry
from docweir.lint.pages import Job, PageChecker, Review, by_page
from docweir.lint.rules import RuleSet
from docweir.model import Prose
from docweir.parallel import Progress, map_forked
from docweir.project import Page, Project
from docweir.source import Span

# Answers about text that is gone pile up, so start afresh now and then.
_MOST_VALE_ANSWERS = 500_000
_Answer = tuple[list[PageEntry], dict[str, FileEntry]]  # Of a worker, for one page.


class Gatherer(msgspec.Struct):
    """One run's results, which `survey`, `hidden_text` and `finish` add to `contents`."""

    project: Project
    rules: RuleSet
    cached: Contents
    progress: Progress | None
    review: Review | None
    contents: Contents = msgspec.field(default_factory=Contents)
    changed: bool = False
    _for_vale: dict[Job, list[Prose]] = {}
    _new_files: set[str] = set()
    _unchecked: dict[str, Page] = {}  # The sources that still lack an entry.
    _encodings: dict[str, str] = {}  # Those that includes name, by path.

    def __post_init__(self) -> None:
        if len(self.cached.vale_answers) < _MOST_VALE_ANSWERS:
            self.contents.vale_answers = self.cached.vale_answers

    def survey(self) -> Survey:
        project = self.project
        files = [project.as_page(path) for path in project.files]
        self._unchecked = {file.path: file for file in files if not self._reuse_entry(file)}
        pages = self._published()
        reached = reach(project, pages)
        strays = [f for f in files if FORMATS[f.format].has_books and f.path not in reached]
        alone = self._by_variant(
            [Job(file, variant, "alone") for file in strays for variant in pages]
        )
        survey = Survey(project, pages, alone)
        # Pages were read elsewhere, and their positions count in the text of the named encoding.
        for inclusion in {i for _, _, s in survey.summaries() for i in s.inclusions if i.encoding}:
            project.sources.read_as(inclusion.path, inclusion.encoding)
            project.outlines.pop(inclusion.path, None)
            self.contents.files.pop(inclusion.path, None)
            self._new_files.discard(inclusion.path)
            self._encodings[inclusion.path] = inclusion.encoding
        for file in survey.markup_files.values():
            if file.path not in self.contents.files and not self._reuse_entry(file):
                self._add_files({file.path: self._check_file(file)})
        return survey

    def hidden_text(self, survey: Survey) -> list[tuple[Summary, list[Span]]]:
        """Check the text that no variant shows, and return each summary with that text's spans."""
        variant = next(iter(survey.settings.variants))
        regions: dict[Job, list[Span]] = {}
        for path, outline in survey.outlines.items():
            unseen = [b for b in outline.branches if b.directive not in survey.shown]
            if not survey.readers_of(path):
                spans = [Span.whole_file(path)]
            elif not (spans := [b.body for b in unseen if _has_words(survey, path, b.body)]):
                continue
            forced = {b.directive for branch in unseen for b in branch.chain(outline.branches)}
            regions[Job(survey.markup_files[path], variant, "hidden", tuple(sorted(forced)))] = (
                spans
            )
        summaries = self._check_pages(list(regions))
        return [(summaries[job], spans) for job, spans in regions.items()]

    def finish(self) -> None:
        """Run the rules that need Vale, once, over all that was not in the cache."""
        if not self.rules.styles.needs_vale or not (self._for_vale or self._new_files):
            return
        paths = sorted(self._new_files)
        files = list(map(self.project.sources.read, paths))
        pages, answers = list(self._for_vale.values()), self.contents.vale_answers
        found, by_file = self.rules.styles.ask_vale(pages, files, answers)
        matches = {job: own for job, own in zip(self._for_vale, found, strict=True) if own}
        place = partial(self._checker().place, matches=matches)
        for placed in map_forked(place, by_page(matches), self.progress):
            for job, problems in placed.items():
                self.contents.pages[job.key].summary.problems += problems
        for path, problems in zip(paths, by_file, strict=True):
            self.contents.files[path].problems += problems

    def _published(self) -> dict[str, dict[Page, Summary]]:
        project = self.project
        variants = project.settings.variants
        jobs = [
            Job(page, name)
            for name, variant in variants.items()
            for page in (*project.candidate_pages(variant), *project.navigation_of(variant))
        ]
        # HardcodedName needs the values that names have in all books, which only reading them
        # tells. So start from a guess, and read again in the rare case that it was wrong.
        known = self.cached.name_values
        self.contents.name_values = self._declared_names(guess=True) if known is None else known
        pages = self._by_variant(jobs)
        found = {
            v for own in pages.values() for summary in own.values() for v in summary.name_values
        }
        actual = tuple(sorted(found.union(self._declared_names(guess=False))))
        if actual != self.contents.name_values:
            self.contents.name_values, self.cached.pages = actual, {}
            pages = self._by_variant(jobs)
        for name, own in pages.items():
            visible = project.selection(variants[name], own, own).published()
            pages[name] = {page: own[page] for page in visible}
        return pages

    def _declared_names(self, guess: bool) -> NameValues:
        """Return the names' values in the settings and attribute files, or to guess, in any."""
        project = self.project
        names = project.settings.name_attributes
        if not names:
            return ()
        defining = project.files_that_set(names) if guess else []
        values = set()
        for variant in project.settings.variants.values():
            for files in ((), *((path,) for path in defining)):
                attributes = project.attributes(variant, *files)
                values |= {(name, attributes[name].string) for name in names if name in attributes}
        return tuple(sorted(values))

    def _by_variant(self, jobs: Sequence[Job]) -> dict[str, dict[Page, Summary]]:
        pages: dict[str, dict[Page, Summary]] = {v: {} for v in self.project.settings.variants}
        for job, summary in self._check_pages(jobs).items():
            pages[job.variant][job.page] = summary
        return pages

    def _check_pages(self, jobs: Sequence[Job]) -> Mapping[Job, Summary]:
        stale = []
        for job in jobs:
            entry = self.cached.pages.get(job.key)
            if entry and self.project.sources.are_current(entry.facts):
                self.contents.pages[job.key] = entry
            else:
                stale.append(job)
        if stale:
            self._read(stale)
        return {job: self.contents.pages[job.key].summary for job in jobs}

    def _read(self, jobs: list[Job]) -> None:
        self.changed = True
        checker, groups = self._checker(), by_page(jobs)

        def check(group: list[Job]) -> tuple[bytes, list[list[Prose]]]:
            entries, prose = zip(*checker.check(group), strict=True)
            paths = {i.path for entry in entries for i in entry.summary.inclusions}
            # The process that has read a file checks it for little more.
            paths = self._unchecked.keys() & {group[0].page.path, *paths}
            files = {path: self._check_file(self._unchecked.pop(path)) for path in sorted(paths)}
            return msgspec.msgpack.encode((entries, files)), list(prose)

        answers = map_forked(check, groups, self.progress)
        for group, (encoded, prose) in zip(groups, answers, strict=True):
            entries, files = msgspec.msgpack.decode(encoded, type=_Answer)
            self._add_files(files)
            for job, entry, for_vale in zip(group, entries, prose, strict=True):
                self.contents.pages[job.key] = entry
                if for_vale:
                    self._for_vale[job] = for_vale

    def _checker(self) -> PageChecker:
        values = self.contents.name_values or ()
        return PageChecker(self.project, self.rules, values, self.review)

    def _reuse_entry(self, file: Page) -> bool:
        """Take over the file's cached entry if it still holds, and return whether it did."""
        entry, digest = self.cached.files.get(file.path), self._digest(file.path)
        if entry is None or (entry.digest, entry.format) != (digest, file.format):
            return False
        self.project.outlines[file.path] = entry.outline
        self.contents.files[file.path] = entry
        return True

    def _check_file(self, file: Page) -> FileEntry:
        project, path = self.project, file.path
        problems = self.rules.styles.check_raw(project.sources.read(path))
        outline = project.outline(path, file.format)
        return FileEntry(self._digest(path), file.format, outline, problems)

    def _digest(self, path: str) -> str:
        return self.project.sources.digest(path) + self._encodings.get(path, "")

    def _add_files(self, entries: Mapping[str, FileEntry]) -> None:
        for path, entry in entries.items():
            self.project.outlines[path], self.contents.files[path] = entry.outline, entry
            self._unchecked.pop(path, None)
            self._new_files.add(path)
            self.changed = True


def _has_words(survey: Survey, path: str, span: Span) -> bool:
    text = survey.project.sources.read(path).text
    return survey.format_of(path).has_words(text[span.start : span.end])
