"""The proof of a rewording on its own block, made while the block's page is in memory."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from docweir.checks import PageInVariant
from docweir.checks.duplicate_content import paragraph_digests
from docweir.comparison.catalogs import Catalogs
from docweir.lint.cache import PageEntry
from docweir.lint.pages import Job
from docweir.lint.proof.batch import compatible, is_rewording, lines_around
from docweir.lint.proof.compare import located, rewordings_in
from docweir.lint.proof.words import are_only_words
from docweir.lint.rules import RuleSet
from docweir.lint.verdicts import BlockVerdict, Fix
from docweir.model import Block, Mark, Problem, Prose, Reading
from docweir.project import Project
from docweir.source import Expansion, Joined, Sources, Span, StandIn, Text

_NAME = re.compile(r"\w[\w-]*")
_Place = tuple[str, int, str]  # The file, the offset and the rule of a problem.


def block_prover(project: Project, rules: RuleSet) -> "BlockProver | None":
    """Return a prover, unless plugins, Vale or translations need the whole of each page."""
    catalogs = (
        Catalogs(project, variant).folders for variant in project.settings.variants.values()
    )
    needs_pages = project.settings.plugins or rules.styles.needs_vale or any(catalogs)
    return None if needs_pages else BlockProver(rules)


class _Wording(NamedTuple):
    text: Text
    marks: Sequence[Mark]


class BlockProver:
    """Gives each page's entry a verdict on the blocks in which its rules change only words."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._fixes: dict[_Place, Fix] = {}

    def __call__(self, job: Job, page: PageInVariant, entry: PageEntry) -> None:
        entry.blocks, problems = [], [] if job.role == "hidden" else entry.summary.problems
        entry.paragraphs = paragraph_digests(page.reading)
        known = {_place(p): _fix_of(p) for p in sorted(problems, key=_place)}
        # A fix on which two readings disagree is never offered.
        agreed = (fix for place, fix in known.items() if self._fixes.setdefault(place, fix) == fix)
        pending = dict.fromkeys(filter(is_rewording, agreed))
        blocks = _blocks_with(page.reading, list(pending))
        while batch := set(compatible(pending)):  # As the trials will have them.
            verdicts = self._verdicts(page, [(b, s, f & batch) for b, s, f in blocks], known)
            entry.blocks += verdicts
            for fix in batch:
                del pending[fix]
            for _, fixes, brought in verdicts:
                # Once the culprits are refused, the rest of their block is tried again.
                rest = [f for f in fixes if not any(_meets(f, p.span) for p in brought)]
                pending |= dict.fromkeys(rest if len(rest) < len(fixes) else ())

    def _verdicts(
        self,
        page: PageInVariant,
        blocks: Sequence[tuple[Block, Span, frozenset[Fix]]],
        known: Mapping[_Place, Fix],
    ) -> list[BlockVerdict]:
        """Run the rules on the page with its blocks reworded. `known` has its problems' fixes."""
        verdicts, olds = [], {}
        try:
            for block, span, fixes in blocks:
                if fixes and block.prose and (new := _reworded(page, block.prose, span, fixes)):
                    olds[block] = _exchange(block, new)
                    if (
                        brought := self._brought(page, block.prose, span, fixes, known)
                    ) is not None:
                        verdicts.append(BlockVerdict(span, fixes, brought))
            made = {fix for _, _, fixes in blocks for fix in fixes}
            found = self._rules.check_across_blocks(page) if verdicts else ()
            are_known = all(_place(p) in known and known[_place(p)] not in made for p in found)
            return verdicts if are_known else []
        finally:
            for block, old in olds.items():
                _exchange(block, old)

    def _brought(
        self,
        page: PageInVariant,
        prose: Prose,
        place: Span,
        fixes: frozenset[Fix],
        known: Mapping[_Place, Fix],
    ) -> tuple[Problem, ...] | None:
        """Return the new problems of a reworded block, or None if a trial must read it for them."""
        found = self._rules.check_page(replace(page, reading=Reading(prose=[prose])))
        brought = tuple(p for p in found if _place(p) not in known or known[_place(p)] in fixes)
        for problem in brought:
            # It may be fixed in its turn, or be an old one that starts further on now.
            lines = lines_around(place, page.project.sources)
            near = (rule for path, at, rule in known if lines.contains(Span(path, at, at)))
            if self._rules.styles.may_fix(problem.rule) or problem.rule in near:
                return None
        return brought


def _blocks_with(
    reading: Reading, fixes: Sequence[Fix]
) -> list[tuple[Block, Span, frozenset[Fix]]]:
    """Return each block in which some of the fixes are typed, with its place and those fixes."""
    by_path: dict[str, list[Fix]] = defaultdict(list)
    for fix in fixes:
        by_path[fix[0].span.path].append(fix)
    found = []
    for block in reading.blocks if fixes else ():
        span = block.prose and block.prose.source and block.prose.source.span()
        if span and span.path in by_path:
            own = frozenset(fix for fix in by_path[span.path] if span.contains(fix[-1].span))
            if own:
                found.append((block, span, own))
    return found


def _reworded(
    page: PageInVariant, prose: Prose, place: Span, fixes: frozenset[Fix]
) -> _Wording | None:
    """Return the prose as the fixes leave it, or None if only a parser can tell."""
    sources, text, marks = page.project.sources, prose.text, prose.marks
    meant, file = list(rewordings_in(fixes, sources)), sources.read(place.path).text
    typed, found = located(meant, prose.source or text), located(meant, text)
    if not len(typed) == len(found) == sum(map(len, fixes)):
        return None
    if not are_only_words(prose, typed, place, file, page.format):
        return None
    parts: list[Text] = []
    done = len(text.string)
    for start, (span, old, new, spelled) in reversed(found):
        end, growth = start + len(old), len(new) - len(old)
        around = {kind for kind, low, high in prose.marks if low < end and start < high}
        value = _plain_value(spelled, new, prose.attributes, sources)
        # In rST, markup does not nest, so a reference in bold text is none.
        is_expanded = value and not (around and spelled.startswith("|"))
        if "code" in around or not (spelled == new or is_expanded):
            return None
        if "link" in around and page.format.has_named_links:
            return None
        words = Expansion(value, StandIn(spelled, span)) if value else StandIn(new, span)
        parts += text.slice(end, done), words
        done = start
        marks = [Mark(k, a + growth * (a >= end), b + growth * (b >= end)) for k, a, b in marks]
    return _Wording(Joined([text.slice(0, done), *reversed(parts)]), marks)


def _exchange(block: Block, new: _Wording) -> _Wording:
    """Give a block other words, and return those that it had."""
    assert block.prose
    old, block.text = _Wording(block.prose.text, block.prose.marks), new.text
    block.prose.set_text(*new)
    return old


def _plain_value(
    reference: str, reads_as: str, attributes: Mapping[str, Text], sources: Sources
) -> Text | None:
    """Return the value that is referred to, if it reads so and its definition has nothing else."""
    name = _NAME.search(reference) if reference != reads_as else None
    value = name and (attributes.get(name[0]) or attributes.get(name[0].lower()))
    if not (value and value.string == reads_as and (span := value.typed_span())):
        return None
    text, line = sources.read(span.path).text, lines_around(span, sources)
    around = text[line.start : span.start].rstrip()[-1:] + text[span.end : line.end].strip()[:1]
    return value if around in (":", '""', "''") else None


def _meets(fix: Fix, span: Span) -> bool:
    return any(own.span.start <= span.end and span.start <= own.span.end for own in fix)


def _fix_of(problem: Problem) -> Fix:
    return tuple(sorted(problem.fix, key=lambda change: change.span)) if problem.fix else ()


def _place(problem: Problem) -> _Place:
    return problem.span.path, problem.span.start, problem.rule
