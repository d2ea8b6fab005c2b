"""The proof of a rewording on its own block, made while the block's page is in memory."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from msgspec import structs
from msgspec.structs import replace

from docweir.checks import PageInVariant
from docweir.checks.duplicate_content import paragraph_digests
from docweir.comparison.catalogs import Catalogs
from docweir.comparison.nodes import describe, replaced
from docweir.formats.protocol import Context, Format
from docweir.lint.cache import PageEntry
from docweir.lint.pages import Job
from docweir.lint.proof.batch import Batch, compatible, is_rewording, lines_around
from docweir.lint.proof.compare import Rewordings, differences
from docweir.lint.rules import RuleSet
from docweir.lint.verdicts import BlockVerdict, Fix
from docweir.model import Block, Change, Problem, Prose, Reading
from docweir.project import Project
from docweir.source import Expansion, Joined, Sources, Span, StandIn, Text

_NAME = re.compile(r"\w[\w-]*")
# Words and punctuation. With other signs, a line may mean something else in its list or its page.
_PLAIN = re.compile(r"(?:[^\W_]|[ ,.?'\"‘’“”()/-])*")
_UNDERLINE = re.compile(r"\n(([^\w\s])\2+) *(?:\n|$)")
_Place = tuple[str, int, str]  # The file, the offset and the rule of a problem.
_Read = tuple[str, tuple[object, ...]]  # The text and the marks of some prose.


def block_prover(project: Project, rules: RuleSet) -> "BlockProver | None":
    """Return a prover, unless plugins, Vale or translations need the whole of each page."""
    catalogs = (
        Catalogs(project, variant).folders for variant in project.settings.variants.values()
    )
    needs_pages = project.settings.plugins or rules.styles.needs_vale or any(catalogs)
    return None if needs_pages else BlockProver(rules)


class BlockProver:
    """Gives each page's entry a verdict on every block in which its rules reword something."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._excerpts: dict[object, list[tuple[_Read, _Read]]] = {}  # Variants share most.
        self._fixes: dict[_Place, Fix] = {}

    def __call__(self, job: Job, page: PageInVariant, entry: PageEntry) -> None:
        entry.blocks, problems = [], [] if job.role == "hidden" else entry.summary.problems
        entry.paragraphs = paragraph_digests(page.reading)
        known = {_place(p): _fix_of(p) for p in sorted(problems, key=_place)}
        # A fix on which two readings disagree is never offered.
        agreed = (fix for place, fix in known.items() if self._fixes.setdefault(place, fix) == fix)
        pending = dict.fromkeys(filter(is_rewording, agreed))
        while batch := compatible(pending):  # As the trials will have them.
            entry.blocks += self._verdicts(page, batch, known)
            for fix in batch:
                del pending[fix]

    def _verdicts(
        self, page: PageInVariant, batch: Sequence[Fix], known: Mapping[_Place, Fix]
    ) -> list[BlockVerdict]:
        """Run the rules on the page with its blocks reworded. `known` has its problems' fixes."""

        def are_known(found: Iterable[Problem], made: Collection[Fix]) -> bool:
            return all(_place(p) in known and known[_place(p)] not in made for p in found)

        verdicts = []
        with ExitStack() as stack:
            for block, prose, fixes in _reworded_blocks(page.reading, batch):
                old = structs.replace(prose)
                if stack.enter_context(_reworded(block, prose, fixes, page.project.sources)):
                    alone = structs.replace(page, reading=Reading(prose=[prose]))
                    is_proven = are_known(self._rules.check_page(alone), fixes)
                    is_proven = is_proven and self._reads_alone(page, old, prose, fixes)
                    verdicts.append(BlockVerdict(fixes, is_proven))
            return verdicts if are_known(self._rules.check_across_blocks(page), {*batch}) else []

    def _reads_alone(
        self, page: PageInVariant, old: Prose, new: Prose, fixes: Sequence[Fix]
    ) -> bool:
        """Tell whether the block's lines, read alone, are `old` as typed and `new` once fixed."""
        sources, changes = page.project.sources, [change for fix in fixes for change in fix]
        span = old.source and old.source.span()
        if not (span and _can_be_read_alone(old, changes, page.format, sources)):
            return False
        lines, text = lines_around(span, sources), sources.read(span.path).text
        start = lines.start + (text[lines.start] == "\n")
        indent = re.compile(f"(?m)^ {{0,{_indent_of(text[start : lines.end])}}}")
        beside = sources.locate(page.page.path).path
        path = f"{beside}.excerpt{posixpath.splitext(page.page.path)[1]}"

        def moved(change: Change) -> Change:
            at = len(indent.sub("", text[start : change.span.start]))
            length = change.span.end - change.span.start
            return structs.replace(change, span=Span(path, at, at + length))

        excerpt, fix = indent.sub("", text[start : lines.end]) + "\n", tuple(map(moved, changes))
        named = {*_NAME.findall(" ".join((excerpt, *(change.text for change in fix))).lower())}
        is_setting = page.format.is_built_in_condition
        values = {n: v for n, v in old.attributes.items() if n.lower() in named or is_setting(n)}
        key = (
            excerpt,
            fix,
            page.project.conf(page.variant),
            *((n, values[n].string) for n in values),
        )
        if key not in self._excerpts:
            self._excerpts[key] = _read_excerpt(page, excerpt, fix, values)
        return (_as_read(old), _as_read(new)) in self._excerpts[key]


def _reworded_blocks(
    reading: Reading, fixes: Sequence[Fix]
) -> Iterator[tuple[Block, Prose, tuple[Fix, ...]]]:
    """Yield each block, apart from the headings, with the rewordings that are typed in it."""
    by_path: dict[str, set[Fix]] = defaultdict(set)
    for fix in fixes:
        by_path[fix[0].span.path].add(fix)
    for block in reading.blocks:
        prose = block.prose
        span = prose and prose.kind != "heading" and (prose.source or prose.text).span()
        if prose and span and span.path in by_path:
            own = [fix for fix in by_path[span.path] if span.contains(fix[-1].span)]
            if own:
                yield block, prose, tuple(sorted(own, key=lambda fix: fix[0].span))


@contextmanager
def _reworded(block: Block, prose: Prose, fixes: Sequence[Fix], sources: Sources) -> Iterator[bool]:
    """Give a block the text that the fixes mean for a while, if they lie in that text."""
    text, marks, node = prose.text, prose.marks, describe(block)[0]
    found = Rewordings(fixes, sources).in_text(text)
    if len(found) != sum(map(len, fixes)):
        yield False
        return
    parts: list[Text] = []
    done = len(text.string)
    for start, (span, old, new, typed) in reversed(found):
        value = _value_for(new, typed, prose.attributes)
        words = Expansion(value, StandIn(typed, span)) if value else StandIn(new, span)
        parts += text.slice(start + len(old), done), words
        node, done = replaced(node, start, start + len(old), new), start
    block.text = Joined([text.slice(0, done), *reversed(parts)])
    prose.set_text(block.text, node.marks)
    try:
        yield True
    finally:
        block.text = text
        prose.set_text(text, marks)


def _value_for(reads_as: str, typed: str, attributes: Mapping[str, Text]) -> Text | None:
    """Return the attribute's value that `typed` refers to, if readers get that for it."""
    name = _NAME.search(typed) if typed != reads_as else None
    value = name and (attributes.get(name[0]) or attributes.get(name[0].lower()))
    return value if value and value.string == reads_as else None


def _can_be_read_alone(
    prose: Prose, changes: Sequence[Change], format: Format, sources: Sources
) -> bool:
    """Tell whether the changes leave alone all that the text around a block gives a meaning."""
    if not prose.stands_alone or prose.kind not in ("paragraph", "item") or "table" in prose.within:
        return False
    whole, text = (prose.source or prose.text).span(), sources.read(changes[0].span.path).text
    assert whole
    for change in changes:
        span, reads_as = change.span, change.reads_as or ""
        line = lines_around(span, sources)
        before, after = text[line.start : span.start], text[span.end : line.end]
        value = _value_for(reads_as, change.text, prose.attributes)
        first_word = (before + reads_as + after).lstrip().partition(" ")[0]
        underline = _UNDERLINE.match(text, line.end)
        if (
            not _PLAIN.fullmatch(text[span.start : span.end] + reads_as)
            or not (reads_as == change.text or (value and _is_plain(value, sources)))
            or not reads_as.strip()  # Its neighbours would meet.
            or (
                format.has_named_links
                and _may_name_a_link(prose, span, text[whole.start : span.start])
            )
            # In a list, a later line that starts like an item is one.
            or (
                line.start > whole.start and " " not in before.lstrip() and not first_word.isalpha()
            )
            # The line may come to fit the delimiter below it as a title does.
            or (underline and line.start <= whole.start and _may_fit(line, changes, underline[1]))
        ):
            return False
    return True


def _may_name_a_link(prose: Prose, span: Span, typed_before: str) -> bool:
    links = (prose.text.span(start, end) for kind, start, end in prose.marks if kind == "link")
    is_in_brackets = typed_before.count("[") != typed_before.count("]")
    return is_in_brackets or any(
        own and own.start < span.end and span.start < own.end for own in links
    )


def _may_fit(line: Span, changes: Sequence[Change], underline: str) -> bool:
    growth = sum(len(change.text) - (change.span.end - change.span.start) for change in changes)
    return line.end - line.start + growth <= len(underline) + 2


def _is_plain(value: Text, sources: Sources) -> bool:
    """Tell whether a value is all that its definition spells, and so has no markup."""
    if (span := value.typed_span()) is None:
        return False
    text, line = sources.read(span.path).text, lines_around(span, sources)
    around = text[line.start : span.start].rstrip()[-1:] + text[span.end : line.end].strip()[:1]
    return around in (":", '""', "''")


def _read_excerpt(
    page: PageInVariant, excerpt: str, fix: Fix, values: Mapping[str, Text]
) -> list[tuple[_Read, _Read]]:
    """Pair the prose of some lines before and after a fix, unless that does more than it means."""
    project, path = page.project, fix[0].span.path
    settings = replace(project.settings, attribute_files=())
    variant, conf = replace(page.variant, attributes=values), project.conf(page.variant)

    def read(sources: Sources) -> Reading:
        context = Context(sources, project.layout, settings, variant, lambda: conf, lambda: values)
        options = page.format.options(context)
        return page.format.read(path, options, alone=False, forced=frozenset(), recover=True)

    sources = Sources(project.sources.base, {path: excerpt.encode()})
    old, new = read(sources), read(Sources(sources.base, Batch([fix]).applied(sources)))
    faults = [[(problem.rule, problem.message) for problem in own.problems] for own in (old, new)]
    if faults[0] != faults[1] or any(differences(old, new, Rewordings([fix], sources))):
        return []
    return list(zip(map(_as_read, old.prose), map(_as_read, new.prose), strict=False))


def _as_read(prose: Prose) -> _Read:
    return prose.text.string, tuple(prose.marks)


def _indent_of(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


def _fix_of(problem: Problem) -> Fix:
    return tuple(sorted(problem.fix, key=lambda change: change.span)) if problem.fix else ()


def _place(problem: Problem) -> _Place:
    return problem.span.path, problem.span.start, problem.rule
