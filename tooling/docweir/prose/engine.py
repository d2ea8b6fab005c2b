"""Running the pattern rules over prose and over whole files."""

from collections.abc import Container, Iterator, Sequence, Set
from typing import NamedTuple

from docweir.model import Problem, Prose
from docweir.prose.fixes import fix_in_file, fix_in_prose
from docweir.prose.matching import Pattern, Prefilter
from docweir.prose.pattern_rules import Exceptions, Hit, PatternRule
from docweir.prose.rulefile import PatternKeys, RuleFile
from docweir.prose.scopes import Unit, bold_lead, in_code, masked, stretches, tags_of
from docweir.prose.vocabulary import Vocabulary
from docweir.source import SourceFile, Span

_MOST_KNOWN = 50_000  # Texts. An editor sends a new one with every keystroke.


class _RuleGroup:
    """Rules that share one prefilter."""

    def __init__(self, rules: Sequence[PatternRule]) -> None:
        self.rules = rules
        self._pairs = [(rule, pattern) for rule in rules for pattern in rule.patterns]
        self._prefilter = Prefilter([pattern for _, pattern in self._pairs])

    def patterns_of(self, rules: Container[PatternRule]) -> frozenset[int]:
        return frozenset(index for index, (rule, _) in enumerate(self._pairs) if rule in rules)

    def candidates(
        self, text: str, among: Set[int] | None = None
    ) -> dict[PatternRule, list[Pattern]]:
        found: dict[PatternRule, list[Pattern]] = {}
        for index in self._prefilter.candidates(text, among):
            rule, pattern = self._pairs[index]
            found.setdefault(rule, []).append(pattern)
        return found


class _Scope(NamedTuple):
    """What applies to one kind of block."""

    units: dict[PatternRule, tuple[Unit, ...]]
    patterns: frozenset[int]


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
        self._scopes: dict[tuple[object, ...], _Scope] = {}
        # Variants and books share most of their text.
        self._hits: dict[tuple[object, ...], tuple[Hit, ...]] = {}

    def check(self, blocks: Sequence[Prose]) -> Iterator[Problem]:
        known = self._hits
        for prose in blocks:
            place = tags_of(prose, True) if self._by_format else prose.within
            marks = tuple(prose.marks)
            key = (prose.text.string, marks, prose.kind, prose.level, prose.before, place)
            hits = known.get(key)
            if hits is None:
                if len(known) >= _MOST_KNOWN:
                    known.clear()
                scope = self._scopes.get(key[2:]) or self._add_scope(key[2:], prose)
                hits = known[key] = self._find(prose, scope)
            for hit in hits:
                if span := prose.text.span(hit.start, hit.end):
                    yield Problem(hit.rule.name, span, hit.message, *fix_in_prose(prose, hit))

    def check_raw(self, file: SourceFile) -> Iterator[Problem]:
        for rule, patterns in self._for_files.candidates(file.text).items():
            if rule.file.scope.takes_file(file.path):
                for hit in rule.hits(file.text, file.text, patterns):
                    span = Span(file.path, hit.start, hit.end)
                    yield Problem(hit.rule.name, span, hit.message, *fix_in_file(file, hit))

    def _add_scope(self, key: tuple[object, ...], prose: Prose) -> _Scope:
        tags = tags_of(prose, self._by_format)
        units = {r: own for r in self._for_prose.rules if (own := r.file.units(tags, prose.before))}
        self._scopes[key] = _Scope(units, self._for_prose.patterns_of(units))
        return self._scopes[key]

    def _find(self, prose: Prose, scope: _Scope) -> tuple[Hit, ...]:
        text = masked(prose)
        found: list[Hit] = []
        parts: dict[tuple[Unit, ...], list[tuple[int, int]]] = {}
        for rule, patterns in self._for_prose.candidates(text, scope.patterns).items():
            if (units := scope.units[rule]) not in parts:
                parts[units] = [part for unit in units for part in stretches(prose, text, unit)]
            reads_lead = rule.file.notes.bold_lead and prose.kind == "item"
            for start, end in bold_lead(prose) if reads_lead else parts[units]:
                for hit in rule.hits(text[start:end], prose.text.string[start:end], patterns):
                    moved = hit._replace(start=hit.start + start, end=hit.end + start)
                    if not in_code(prose, moved.start, moved.end):
                        found.append(moved)
        return tuple(found)
