"""A product's name, typed out where an attribute should give it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from docweir.checks.phrases import any_of, plain, spellings
from docweir.checks.rule import NameValues, PageInVariant, PageRule
from docweir.checks.spelling import as_spelled
from docweir.formats.protocol import Format
from docweir.memo import Memo
from docweir.model import Change, Problem, Prose
from docweir.source import Sources

_WORD = re.compile(r"\S+")
# A name inside a file name, an address or an identifier is not the product's name.
_START, _END = r"(?<![\w@\\])(?<!\w\.)", r"(?![\w@]|\.[a-z]{2,4}\b)"


class HardcodedName(PageRule, frozen=True):
    name = "Attributes.HardcodedName"
    severity = "error"
    summary = "A value that one of the `name-attributes` has in any variant, typed out in prose."
    explanation = (
        "A typed name is the same in every variant, and stays behind when the product is renamed. "
        "Code, attribute values and the longer phrases in `allowed-names` are passed by. "
        "The fix puts the attribute in its place, but only where no variant's text changes."
    )
    bad = "Log in to Acme Cloud.\n"
    good = "Log in to {product}.\n"
    example_context = {
        "docweir.toml": ('name-attributes = ["product"]\n\n[attributes]\nproduct = "Acme Cloud"\n')
    }
    about_wording = True
    judges_blocks_apart = True
    follows_conditionals = "never"

    def check(self, page: PageInVariant) -> Iterable[Problem]:
        names = _names(
            page.name_values,
            page.project.settings.name_attributes,
            page.project.settings.allowed_names,
        )
        return names.check(page.reading.prose, page.format, page.project.sources)


class Names:
    """A search for the `values` that each name attribute takes in any variant."""

    def __init__(self, values: Mapping[str, Sequence[str]], allowed: Sequence[str]) -> None:
        self._holders: dict[str, list[str]] = {}
        for name, own in values.items():
            for value in dict.fromkeys(filter(None, map(plain, own))):
                self._holders.setdefault(value, []).append(name)
        self._first_words = {w for value in self._holders for w in spellings(value.split()[0])}
        self._names = re.compile(_START + any_of(self._holders) + _END)
        self._allowed = re.compile(rf"{any_of(allowed)}(?:e?s)?(?!\w)")
        self._found: Memo[str, list[tuple[int, int]]] = Memo(lambda t: list(self._search(t)))

    def check(
        self, prose: Sequence[Prose], format: Format, sources: Sources | None = None
    ) -> Iterable[Problem]:
        for block in prose:
            text, string = block.text, block.text.string
            for word in self._first_words:
                if word in string and text.may_have_typed(word):
                    break
            else:
                continue
            for whole in self._found[string]:
                for start, end in self._typed_parts(block, *whole):
                    yield from self._report(block, start, end, format, sources)

    def _search(self, text: str) -> Iterator[tuple[int, int]]:
        allowed: list[tuple[int, int]] = []  # They may overlap.
        while match := self._allowed.search(text, allowed[-1][0] + 1 if allowed else 0):
            allowed.append(match.span())
        first = min(index for index in map(text.find, self._first_words) if index >= 0)
        for name in self._names.finditer(text, first):
            start, end = name.span()
            overlapping = [(a, b) for a, b in allowed if a < end and start < b]
            # A phrase that is only a part of the name does not excuse it.
            if all(start <= a and b <= end and b - a < end - start for a, b in overlapping):
                yield start, end

    def _typed_parts(self, block: Prose, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Yield the name if it is typed, or else the shorter names that are typed within it."""
        if block.code_in(start, end):
            return
        text = block.text
        are_values = [bool(piece.references) for piece in text.pieces(start, end)]
        if not any(are_values):
            yield start, end
        if len(set(are_values)) < 2:
            return
        words = [word.span() for word in _WORD.finditer(text.string, start, end)]
        # Word by word, because "Red{nbsp}Hat" is typed although its space is a value.
        for is_value, group in groupby(words, lambda word: text.touches_value(*word)):
            if not is_value:
                run = list(group)
                yield from (
                    m.span() for m in self._names.finditer(text.string, run[0][0], run[-1][1])
                )

    def _report(
        self, block: Prose, start: int, end: int, format: Format, sources: Sources | None
    ) -> Iterator[Problem]:
        typed = block.text.string[start:end]
        holders = self._holders[meant := plain(typed)]
        in_force = {name: value.string for name in holders if (value := block.attributes.get(name))}
        name = next((n for n, v in in_force.items() if plain(v) == meant), None)
        holder = name or holders[0]
        spelled = as_spelled(holder, block.attributes.get(holder), sources) if sources else holder
        markup = format.reference_to(spelled)
        message = (
            f"'{meant}' is typed out, so it cannot follow the variant. Use {markup}, "
            "or add the longer phrase to 'allowed-names'."
        )
        fix: tuple[Change, ...] = ()
        if name and in_force[name] == typed.replace("\n", " "):
            fix = block.fix(start, end, markup, reads_as=in_force[name])
        if span := block.text.span(start, end):
            yield Problem(HardcodedName.name, span, message, fix)


@lru_cache(maxsize=1)
def _names(values: NameValues, attributes: tuple[str, ...], allowed: tuple[str, ...]) -> Names:
    return Names({a: [value for name, value in values if name == a] for a in attributes}, allowed)
