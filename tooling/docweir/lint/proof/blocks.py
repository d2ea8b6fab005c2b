"""The proof of a rewording on its own block, made while the block's page is in memory."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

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
_Wording = tuple[Text, Sequence[Mark]]
_Blocks = list[tuple[Block, BlockVerdict]]


def block_prover(project: Project, rules: RuleSet) -> "BlockProver | None":
    """Return a prover, unless plugins, Vale or translations need the whole of each page."""
    catalogs = (
        Catalogs(project, variant).folders for variant in project.settings.variants.values()
    )
    needs_pages = project.settings.plugins or rules.styles.needs_vale or any(catalogs)
    return None if needs_pages else BlockProver(rules)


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
        blocks = _blocks_with(page.reading, pending)
        while batch := set(compatible(pending)):  # As the trials will have them.
            own = [(b, BlockVerdict(v.span, v.fixes & batch)) for b, v in blocks if v.fixes & batch]
            pending = {fix: None for fix in pending if fix not in batch}
            for verdict in self._verdicts(page, own, known):
                entry.blocks.append(verdict)
                # Once the culprits are refused, the rest of their block is tried again.
                rest = [f for f in verdict.fixes if not _meets(f, verdict.problems or ())]
                pending |= dict.fromkeys(rest if len(rest) < len(verdict.fixes) else ())

    def _verdicts(
        self, page: PageInVariant, blocks: _Blocks, known: Mapping[_Place, Fix]
    ) -> Iterator[BlockVerdict]:
        """Run the rules on the page with its blocks reworded. `known` has its problems' fixes."""
        made = {fix for _, verdict in blocks for fix in verdict.fixes}

        def new(found: Iterable[Problem]) -> list[Problem]:
            return [p for p in found if _place(p) not in known or known[_place(p)] in made]

        wordings = {b: own for b, v in blocks if b.prose and (own := _reworded(page, b.prose, v))}
        olds = {block: _exchange(block, wording) for block, wording in wordings.items()}
        alone = replace(page, reading=Reading(prose=[b.prose for b in wordings if b.prose]))
        brought = new(self._rules.check_page(alone))
        reaches_further = bool(olds and new(self._rules.check_across_blocks(page)))
        for block, wording in olds.items():
            _exchange(block, wording)
        places = [verdict.span for block, verdict in blocks if block in wordings]
        reaches_further |= not all(any(own.contains(p.span) for own in places) for p in brought)
        for block, verdict in blocks:
            problems = tuple(problem for problem in brought if verdict.span.contains(problem.span))
            is_known = all(self._is_plain(p.rule, verdict.span, page, known) for p in problems)
            is_proven = block in wordings and is_known and not reaches_further
            yield verdict._replace(problems=problems) if is_proven else verdict

    def _is_plain(
        self, rule: str, block: Span, page: PageInVariant, known: Iterable[_Place]
    ) -> bool:
        """Tell whether a rule's new problem is surely no old one that moved, and has no fix."""
        lines, styles = lines_around(block, page.project.sources), self._rules.styles
        near = (other for path, at, other in known if lines.contains(Span(path, at, at)))
        return not (styles.may_fix(rule) or styles.is_limited(rule) or rule in near)


def _blocks_with(reading: Reading, fixes: Iterable[Fix]) -> _Blocks:
    """Return each block in which some of the fixes are typed, with an open verdict on those."""
    by_path: dict[str, list[Fix]] = defaultdict(list)
    for fix in fixes:
        by_path[fix[0].span.path].append(fix)
    found = []
    for block in reading.blocks if by_path else ():
        span = block.prose and block.prose.source and block.prose.source.span()
        if span and (own := [f for f in by_path.get(span.path, ()) if span.contains(f[-1].span)]):
            found.append((block, BlockVerdict(span, frozenset(own))))
    return found


def _reworded(page: PageInVariant, prose: Prose, verdict: BlockVerdict) -> _Wording | None:
    """Return the prose as the fixes leave it, or None if only a parser can tell."""
    sources, text, marks = page.project.sources, prose.text, prose.marks
    place, fixes, _ = verdict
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
    return Joined([text.slice(0, done), *reversed(parts)]), marks


def _exchange(block: Block, new: _Wording) -> _Wording:
    """Give a block other words, and return those that it had."""
    assert block.prose
    old, block.text = (block.prose.text, block.prose.marks), new[0]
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


def _meets(fix: Fix, problems: Iterable[Problem]) -> bool:
    spans = (problem.span for problem in problems)
    return any(c.span.start <= s.end and s.start <= c.span.end for s in spans for c in fix)


def _fix_of(problem: Problem) -> Fix:
    return tuple(sorted(problem.fix, key=lambda change: change.span)) if problem.fix else ()


def _place(problem: Problem) -> _Place:
    return problem.span.path, problem.span.start, problem.rule
