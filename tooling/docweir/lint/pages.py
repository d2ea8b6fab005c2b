"""Checks one page in one variant, which is the unit of work and of the cache."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct

from docweir.checks import PageInVariant, Summary
from docweir.checks.broken_link import can_be_checked
from docweir.checks.rule import NameValues
from docweir.formats import FORMATS
from docweir.lint.cache import PageEntry
from docweir.lint.reuse import ReusableReading
from docweir.lint.rules import RuleSet
from docweir.model import Problem, Prose, Reading
from docweir.project import Page, Project
from docweir.prose.detached import Match
from docweir.source import Facts, Span

_Result = TypeVar("_Result")


class Job(NamedTuple):
    page: Page
    variant: str
    # "alone" is a file that no book reaches; "hidden" is text that no variant shows.
    role: Literal["page", "alone", "hidden"] = "page"
    forced: tuple[Span, ...] = ()

    @property
    def key(self) -> str:
        forced = ",".join(str(directive.start) for directive in self.forced)
        return f"{self.role}:{self.variant}:{self.page.format}:{forced}:{self.page.path}"


def by_page(jobs: Iterable[Job]) -> list[list[Job]]:
    """Group the jobs that differ only in their variant, as `PageChecker` takes them."""
    page = attrgetter("page", "role", "forced")
    return [list(group) for _, group in groupby(sorted(jobs, key=page), key=page)]


# Adds to a page's entry while the reading is in memory.
Review = Callable[[Job, PageInVariant, PageEntry], None]
Checked = tuple[PageEntry, list[Prose]]  # With the prose for Vale, which has no positions.


class PageChecker(Struct, frozen=True):
    project: Project
    rules: RuleSet
    name_values: NameValues
    review: Review | None = None

    def check(self, jobs: Sequence[Job]) -> list[Checked]:
        """Check one page in several variants."""
        results = self._map_readings(jobs, self._checked)
        return [results[job] for job in jobs]

    def place(
        self, jobs: Sequence[Job], matches: Mapping[Job, Sequence[Match]]
    ) -> dict[Job, list[Problem]]:
        """Read one page again, to find where Vale's matches in it are typed."""
        placed = self.rules.styles.placed
        return self._map_readings(jobs, lambda job, reading, _: placed(matches[job], reading.prose))

    def _map_readings(
        self, jobs: Sequence[Job], use: Callable[[Job, Reading, Facts], _Result]
    ) -> dict[Job, _Result]:
        """Call `use` with each job's reading and facts. Several jobs may get the same reading."""
        project, variants = self.project, self.project.settings.variants
        results: dict[Job, _Result] = {}
        for job in (job for job in jobs if job not in results):
            variant, alone = variants[job.variant], job.role != "page"
            with project.sources.recording() as facts:
                reading = project.read(job.page, variant, alone=alone, forced=frozenset(job.forced))
            reusable = ReusableReading(project, job.page, variant, reading)
            results[job] = use(job, reading, facts)
            for other in jobs:
                if other not in results and reusable.suits(own := variants[other.variant]):
                    results[other] = use(other, reusable.for_variant(own), facts)
            del reading, reusable  # The next one gets its memory, which the processor has cached.
        return results

    def _checked(self, job: Job, reading: Reading, facts: Facts) -> Checked:
        with self.project.sources.recording() as more_facts:  # A rule may look at files too.
            summary = self.summary(job, reading)
        entry = PageEntry(facts if more_facts <= facts else facts | more_facts, summary)
        if self.review:
            self.review(job, self._page(job, reading), entry)
        return entry, self.rules.styles.for_vale(reading.prose)

    def summary(self, job: Job, reading: Reading) -> Summary:
        """Run the rules that need one page, and return what lint keeps of the reading."""
        site = self.project.settings.variants[job.variant].site
        page = self._page(job, reading)
        problems = self.rules.check_page(page, only_wording=job.role == "hidden")
        return Summary(
            problems=list(dict.fromkeys([*reading.problems, *problems])),
            anchors=reading.anchors,
            references=[
                reference
                for reference in reading.references
                if reference.kind != "link" or can_be_checked(site, reference.target)
            ],
            hidden_references=reading.hidden_references,
            inclusions=reading.inclusions,
            comments=reading.comments,
            shown=sorted(reading.shown),
            permalink=reading.permalink,
            name_values=self._name_values(reading),
            media=reading.media,
            untitled=reading.untitled,
        )

    def _page(self, job: Job, reading: Reading) -> PageInVariant:
        project, page = self.project, job.page
        variant, is_published = project.settings.variants[job.variant], job.role == "page"
        return PageInVariant(
            page, variant, reading, FORMATS[page.format], project, is_published, self.name_values
        )

    def _name_values(self, reading: Reading) -> list[tuple[str, str]]:
        if not (names := self.project.settings.name_attributes):
            return []
        snapshots = {id(prose.attributes): prose.attributes for prose in reading.prose}.values()
        return sorted({(n, text.string) for s in snapshots for n in names if (text := s.get(n))})
