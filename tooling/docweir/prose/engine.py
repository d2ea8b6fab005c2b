"""Running the pattern rules over prose and over whole files."""

from collections.abc import Iterator, Sequence

from docweir.model import Problem, Prose
from docweir.prose.fixes import fix_in_file, fix_in_prose
from docweir.prose.matching import Pattern, Prefilter
from docweir.prose.pattern_rules import Exceptions, Hit, PatternRule
from docweir.prose.rulefile import PatternKeys, RuleFile
from docweir.prose.scopes import Tags, Unit, bold_lead, in_code, masked, stretches, tags_of
from docweir.prose.vocabulary import Vocabulary
from docweir.source import SourceFile, Span

_MOST_KNOWN = 50_000  # Texts. An editor sends a new one with every keystroke.


class _RuleSet:
    """Rules that share one prefilter."""

    def __init__(self, rules: Sequence[PatternRule]) -> None:
        self._pairs = [(rule, pattern) for rule in rules for pattern in rule.patterns]
        self._prefilter = Prefilter([pattern for _, pattern in self._pairs])

    def candidates(self, text: str) -> dict[PatternRule, list[Pattern]]:
        found: dict[PatternRule, list[Pattern]] = {}
        for index in self._prefilter.candidates(text):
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
        self._for_prose = _RuleSet([rule for rule in rules if not rule.file.scope.is_raw])
        self._for_files = _RuleSet([rule for rule in rules if rule.file.scope.names("raw")])
        self._by_format = any(rule.file.scope.by_format for rule in rules)
        self._units: dict[tuple[PatternRule, Tags], tuple[Unit, ...]] = {}
        # Variants and books share most of their text.
        self._hits: dict[tuple[object, ...], tuple[Hit, ...]] = {}

    def check(self, blocks: Sequence[Prose]) -> Iterator[Problem]:
        for prose in blocks:
            place = tags_of(prose, True) if self._by_format else prose.within
            key = (prose.text.string, prose.kind, prose.level, prose.before, place, *prose.marks)
            hits = self._hits.get(key)
            if hits is None:
                if len(self._hits) >= _MOST_KNOWN:
                    self._hits.clear()
                hits = self._hits[key] = tuple(self._find(prose))
            for hit in hits:
                if span := prose.text.span(hit.start, hit.end):
                    fix = fix_in_prose(prose, hit)
                    yield Problem(hit.rule.name, span, hit.message, fix, hit.is_unsafe)

    def check_raw(self, file: SourceFile) -> Iterator[Problem]:
        for rule, patterns in self._for_files.candidates(file.text).items():
            if rule.file.scope.takes_file(file.path):
                for hit in rule.hits(file.text, file.text, patterns):
                    span = Span(file.path, hit.start, hit.end)
                    fix = fix_in_file(file, hit)
                    yield Problem(hit.rule.name, span, hit.message, fix, hit.is_unsafe)

    def _find(self, prose: Prose) -> Iterator[Hit]:
        text = masked(prose)
        candidates = self._for_prose.candidates(text)
        tags = tags_of(prose, self._by_format) if candidates else frozenset()
        for rule, patterns in candidates.items():
            for start, end in self._stretches(rule, prose, text, tags):
                for hit in rule.hits(text[start:end], prose.text.string[start:end], patterns):
                    moved = hit._replace(start=hit.start + start, end=hit.end + start)
                    if not in_code(prose, moved.start, moved.end):
                        yield moved

    def _stretches(
        self, rule: PatternRule, prose: Prose, text: str, tags: Tags
    ) -> Sequence[tuple[int, int]]:
        units = self._units.get((rule, tags))
        if units is None:
            units = self._units[rule, tags] = rule.file.scope.units(tags)
        notes = rule.file.notes
        if not units or (notes.before and notes.before != prose.before):
            return ()
        if notes.bold_lead and prose.kind == "item":
            return list(bold_lead(prose))
        return [stretch for unit in units for stretch in stretches(prose, text, unit)]
