"""Giving prose to the real Vale, and placing its alerts in the source.

Vale places an alert by searching its input for the matched text, which is slow and often wrong in
a long file. So a rule that reads one block at a time gets each distinct block as a file of its own.
"""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import msgpack

from docweir.memo import Memo
from docweir.model import Problem, Prose
from docweir.prose.detached import Match
from docweir.prose.markdown import markdown_block
from docweir.prose.rulefile import RuleFile
from docweir.prose.scopes import Tags, Unit, in_code, masked, stretches, tags_of
from docweir.prose.vale_setup import Alert, Job, Setup, Use
from docweir.source import SourceFile, Span

_KINDS_THAT_READ_A_PAGE = ("conditional", "consistency", "metric", "readability")
Results = dict[Job, list[Alert]]


def check(
    setup: Setup,
    pages: Sequence[Sequence[Prose]],
    files: Sequence[SourceFile],
    answers: dict[bytes, bytes],
) -> tuple[list[list[Match]], list[list[Problem]]]:
    router = _Router(list(setup.rules.values()))
    block_jobs = [
        [(prose, *part) for prose in page for part in router.block_jobs(prose)] for page in pages
    ]
    page_jobs = [router.page_job(page) for page in pages]
    file_jobs = [router.file_job(file) for file in files]
    every_job = (*page_jobs, *file_jobs, *(job for page in block_jobs for _, _, job in page))
    jobs = [job for job in dict.fromkeys(every_job) if job.uses and job.text.strip()]
    results = _ask(setup, jobs, answers)
    by_page = [
        _in_reading_order(page, [*_in_blocks(own, results), *_in_page(page, results.get(job, []))])
        for page, own, job in zip(pages, block_jobs, page_jobs, strict=True)
    ]
    by_file = [
        [_in_file(file, alert) for alert in results.get(job, [])]
        for file, job in zip(files, file_jobs, strict=True)
    ]
    return by_page, by_file


def _ask(setup: Setup, jobs: Sequence[Job], answers: dict[bytes, bytes]) -> Results:
    """Run only the jobs that `answers` lacks, and add theirs to it."""
    keys = {job: hashlib.blake2b(msgpack.encode(job), digest_size=12).digest() for job in jobs}
    if new := [job for job in jobs if keys[job] not in answers]:
        for job, alerts in zip(new, setup.run(new), strict=True):
            answers[keys[job]] = msgpack.encode(alerts)
    decode = msgpack.Decoder(list[Alert]).decode
    return {job: decode(answers[key]) for job, key in keys.items()}


class _Router:
    """A table of which text each rule gets."""

    def __init__(self, rules: Sequence[RuleFile]) -> None:
        self._rules = rules
        for_prose = [rule for rule in rules if not rule.scope.is_raw]
        self._for_blocks = [rule for rule in for_prose if not _reads_a_page(rule)]
        self._for_pages = tuple(Use(rule.name, None) for rule in for_prose if _reads_a_page(rule))
        self._by_format = any(rule.scope.by_format for rule in rules)
        self._routes = Memo(self._route)

    def block_jobs(self, prose: Prose) -> Iterator[tuple[int, Job]]:
        """Yield each job for a block, after the offset at which its text starts."""
        for unit, uses in self._routes[tags_of(prose, self._by_format), prose.before].items():
            text = masked(prose).replace("\n", " ")
            if unit == "sentence":
                # Vale splits sentences itself, and loses the last one unless a newline follows.
                yield 0, Job(text + "\n", ".txt", uses)
            else:
                for start, end in stretches(prose, text, unit):
                    yield start, Job(text[start:end], ".txt", uses)

    def page_job(self, page: Sequence[Prose]) -> Job:
        text = "".join(map(markdown_block, page)) if self._for_pages else ""
        return Job(text, ".md", self._for_pages)

    def file_job(self, file: SourceFile) -> Job:
        uses = (Use(rule.name, "raw") for rule in self._rules if rule.scope.takes_file(file.path))
        return Job(file.text, ".txt", tuple(uses))

    def _route(self, block: tuple[Tags, str | None]) -> dict[Unit, tuple[Use, ...]]:
        routes: dict[Unit, tuple[Use, ...]] = {}
        for rule in self._for_blocks:
            for unit in rule.units(*block):
                part: Unit = "sentence" if rule.keys.extends == "sequence" else unit
                use = Use(rule.name, "sentence" if part == "sentence" else "raw")
                routes[part] = (*routes.get(part, ()), use)
        return routes


def _reads_a_page(rule: RuleFile) -> bool:
    return rule.keys.extends in _KINDS_THAT_READ_A_PAGE or rule.scope.names("summary")


Placed = tuple[Prose, int, int, Alert]


def _in_blocks(jobs: Sequence[tuple[Prose, int, Job]], results: Results) -> Iterator[Placed]:
    for prose, offset, job in jobs:
        for alert in results.get(job, ()):
            start, end = _locate(job.text, alert, alert.span[0] - 1)
            yield prose, offset + start, offset + end, alert


def _in_page(page: Sequence[Prose], alerts: Sequence[Alert]) -> Iterator[Placed]:
    if not alerts:
        return
    written = [markdown_block(prose) for prose in page]
    first_lines = list(accumulate((block.count("\n") for block in written), initial=1))
    for alert in alerts:
        index = min(bisect_right(first_lines, alert.line), len(page)) - 1
        text = masked(page[index]).replace("\n", " ")
        line = written[index].split("\n")[alert.line - first_lines[index]]
        # Markdown's own characters shift the column, and leave the order of the matches as it is.
        earlier = line[: alert.span[0] - 1].replace("\\", "").count(alert.match)
        places = [match.start() for match in re.finditer(re.escape(alert.match), text)]
        column = places[min(earlier, len(places) - 1)] if places else 0
        yield page[index], *_locate(text, alert, column), alert


def _locate(text: str, alert: Alert, column: int) -> tuple[int, int]:
    """Return the match nearest to `column`, or all the text if the alert has no match."""
    if alert.match and text.startswith(alert.match, column):
        return column, column + len(alert.match)
    places = [match.span() for match in re.finditer(re.escape(alert.match), text) if match[0]]
    return min(places, key=lambda place: abs(place[0] - column), default=(0, len(text)))


def _in_reading_order(page: Sequence[Prose], placed: Sequence[Placed]) -> list[Match]:
    order = {id(prose): index for index, prose in enumerate(page)}
    return [
        Match(alert.check, order[id(prose)], start, end, alert.message.strip())
        for prose, start, end, alert in sorted(placed, key=lambda p: (order[id(p[0])], p[1]))
        if not (alert.match and in_code(prose, start, end))
    ]


def _in_file(file: SourceFile, alert: Alert) -> Problem:
    line = file.line_span(min(max(alert.line, 1), len(file.lines)) - 1)
    start = line.start + alert.span[0] - 1
    if alert.match and file.text.startswith(alert.match, start):
        end = start + len(alert.match)
    else:
        offsets = _locate(file.text[line.start : line.end], alert, alert.span[0] - 1)
        start, end = (line.start + offset for offset in offsets)
    return Problem(alert.check, Span(file.path, start, end), alert.message.strip())
