"""Running the pattern rules over prose and over whole files."""

from collections.abc import Iterator, Sequence, Set

from docweir.memo import Memo
from docweir.model import Problem, Prose
from docweir.prose.fixes import fix_in_file, fix_in_prose
from docweir.prose.matching import Pattern, Prefilter
from docweir.prose.pattern_rules import Exceptions, Hit, PatternRule
from docweir.prose.rulefile import PatternKeys, RuleFile
from docweir.prose.scopes import Tags, Unit, bold_lead, in_code, masked, stretches, tags_of
from docweir.prose.vocabulary import Vocabulary
from docweir.source import SourceFile, Span

_MOST_KNOWN = 50_000  # Texts. An editor sends a new one with every keystroke.
# For one kind of block: the parts of it that each rule reads, and the numbers of their patterns.
_Scope = tuple[dict[PatternRule, tuple[Unit, ...]], frozenset[int]]


class _RuleGroup:
    """Rules that share one prefilter."""

    def __init__(self, rules: Sequence[PatternRule]) -> None:
        self._rules = rules
        self._pairs = [(rule, pattern) for rule in rules for pattern in rule.patterns]
        self._prefilter = Prefilter([pattern for _, pattern in self._pairs])
        self.scopes = Memo(self._scope)  # By a block's tags, and by what comes right after it.

    def _scope(self, block: tuple[Tags, str | None]) -> _Scope:
        units = {rule: own for rule in self._rules if (own := rule.file.units(*block))}
        return units, frozenset(n for n, (rule, _) in enumerate(self._pairs) if rule in units)

    def candidates(
        self, text: str, among: Set[int] | None = None
    ) -> dict[PatternRule, list[Pattern]]:
        found: dict[PatternRule, list[Pattern]] = {}
        for index in self._prefilter.candidates(text, among):
            rule, pattern = self._pairs[index]
            found.setdefault(rule, []).append(pattern)
        return found


class Engine:
    def __init__(self, files: Sequence[RuleFile], vocabulary: Vocabulary) -> None:
        accepted = Exceptions(vocabulary.accepted)
        rules = [
            PatternRule(file, file.keys, vocabulary, accepted)
            for file in files
            if isinstance(file.keys, PatternKeys)
        ]
        self._for_prose = _RuleGroup([rule for rule in rules if not rule.file.scope.is_raw])
        self._for_files = _RuleGroup([rule for rule in rules if rule.file.scope.names("raw")])
        self._by_format = any(rule.file.scope.by_format for rule in rules)
        self._not_under = {
            rule.file.name: Pattern(source, rule.file.path, source)
            for rule in rules
            if (source := rule.file.notes.not_under)
        }
        # Variants and books share most of their text.
        self._hits: dict[tuple[object, ...], tuple[Hit, ...]] = {}

    def check(self, blocks: Sequence[Prose]) -> Iterator[Problem]:
        known = self._hits
        around: list[Prose] = []  # The headings of the sections that hold the block.
        for prose in blocks:
            if prose.kind == "heading":
                around = [*(above for above in around if above.level < prose.level), prose]
            place = tags_of(prose, True) if self._by_format else prose.within
            marks = tuple(prose.marks)
            key = (prose.text.string, marks, prose.kind, prose.level, prose.before, place)
            hits = known.get(key)
            if hits is None:
                if len(known) >= _MOST_KNOWN:
                    known.clear()
                hits = known[key] = self._find(prose)
            for hit in hits:
                exempt = self._not_under.get(hit.rule.name)
                if exempt and any(exempt.search(h.text.string) for h in around if h is not prose):
                    continue
                if span := prose.text.span(hit.start, hit.end):
                    yield Problem(hit.rule.name, span, hit.message, *fix_in_prose(prose, hit))

    def check_raw(self, file: SourceFile) -> Iterator[Problem]:
        for rule, patterns in self._for_files.candidates(file.text).items():
            if rule.file.scope.takes_file(file.path):
                for hit in rule.hits(file.text, file.text, patterns):
                    span = Span(file.path, hit.start, hit.end)
                    yield Problem(hit.rule.name, span, hit.message, *fix_in_file(file, hit))

    def _find(self, prose: Prose) -> tuple[Hit, ...]:
        units_of, numbers = self._for_prose.scopes[tags_of(prose, self._by_format), prose.before]
        text = masked(prose)
        found: list[Hit] = []
        parts: dict[tuple[Unit, ...], list[tuple[int, int]]] = {}
        for rule, patterns in self._for_prose.candidates(text, numbers).items():
            if (units := units_of[rule]) not in parts:
                parts[units] = [part for unit in units for part in stretches(prose, text, unit)]
            reads_lead = rule.file.notes.bold_lead and prose.kind == "item"
            for start, end in bold_lead(prose) if reads_lead else parts[units]:
                for hit in rule.hits(text[start:end], prose.text.string[start:end], patterns):
                    moved = hit._replace(start=hit.start + start, end=hit.end + start)
                    if not in_code(prose, moved.start, moved.end):
                        found.append(moved)
        return tuple(found)
