"""The ways into the inline level: whole texts, attribute values, and bare references."""

from collections.abc import Hashable, Mapping

from msgspec.structs import replace

from docweir import limits
from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline import pipeline
from docweir.formats.asciidoc.inline.digest import Digest
from docweir.formats.asciidoc.inline.origins import Origins, Traced
from docweir.formats.asciidoc.inline.passthroughs import SUBS_LIST
from docweir.formats.asciidoc.inline.references import substitute_references
from docweir.formats.asciidoc.inline.result import Inline, Substituted, undefined_in
from docweir.formats.asciidoc.inline.run import RESERVED, TOKENS_PER_KIND, Run, any_of, pattern
from docweir.formats.asciidoc.inline.state import InlineState, TextTooLarge
from docweir.formats.asciidoc.inline.subs import BASIC, HEADER, NORMAL, VERBATIM, Subs, macro_subs
from docweir.formats.asciidoc.inline.values import Attributes, Recipe, Value
from docweir.source import StandIn, Text

# Without one of these, a text is its own prose, in which even "--" and "(C)" stay as typed.
_MARKUP = pipeline.SIGNS - {"(C)", "(R)", "(TM)", "--", "...", "'", "\n"} | {"\\", "$"}
_SIGNS_OF_MARKUP = {NORMAL: any_of(_MARKUP) + r"|'(?<!\w')", VERBATIM: r">$", BASIC: r"(?!)"}
_HOLDERS = {e.Footnote, e.Image, e.Icon}  # Each has a run of its own.
_PASS_VALUE = rf"(?s)pass:{SUBS_LIST}\[(?P<content>.*)\]"

# Variants and books share most of their text. Each entry has the attributes that it depended on.
_Known = tuple[list[tuple[str, Hashable]], Digest]
_known: dict[tuple[str, Subs, bool, bool], list[_Known]] = {}
_MOST_KNOWN = 30_000
_MOST_READINGS = 8
_LONGEST_KNOWN = 4_000


class FixedAttributes:
    """Attributes that no text changes."""

    def __init__(self, values: Mapping[str, Value | None]) -> None:
        self.lookup = values.get

    def counter(self, name: str, seed: str | None) -> str:
        return seed or "1"

    def assign(self, name: str, value: Value | None) -> None:
        pass


_NONE = FixedAttributes({})


def parse_inline(
    text: Text,
    subs: Subs,
    attributes: Attributes,
    *,
    hardbreaks: bool = False,
    bibliography: bool = False,
) -> Inline:
    """Substitute `text` with the attributes that are now in force.

    `bibliography` is for the entries of one, which start with an anchor in three brackets.
    """
    if "\n" in text.string and "post_replacements" in subs and not hardbreaks:
        hardbreaks = has_hardbreaks(attributes)
    # A longer text could be over a limit, which must show now.
    signs = _SIGNS_OF_MARKUP.get(subs) if len(text.string) < TOKENS_PER_KIND else None
    if signs and not pattern(signs).search(text.string):
        return Inline(text, text, (), lambda: Inline.placed(*_parse(text, subs, _NONE, hardbreaks)))
    return Inline.placed(*_parse(text, subs, attributes, hardbreaks, bibliography))


def has_hardbreaks(attributes: Attributes) -> bool:
    return bool(attributes.lookup("hardbreaks-option") or attributes.lookup("hardbreaks"))


def _parse(
    text: Text,
    subs: Subs,
    attributes: Attributes,
    hardbreaks: bool = False,
    bibliography: bool = False,
    character_limit: int = limits.PAGE_CHARACTERS,
) -> tuple[Digest, Origins]:
    """Parse a text, or return the result for an equal one that looked up equal values."""
    key = (text.string, subs, hardbreaks, bibliography)
    for depends, parsed in _known.get(key, ()):
        used = {}
        for name, expected in depends:
            value = used[name] = attributes.lookup(name)
            if (value and value.key) != expected:
                break
        else:
            return parsed, Origins(text, parsed.splices, used)
    space = workspace(text, attributes)
    space.hardbreaks, space.bibliography = hardbreaks, bibliography
    space.character_limit = character_limit
    parsed = parse_in(space, subs)
    if not parsed.has_effects and parsed.weight <= _LONGEST_KNOWN:
        if len(_known) >= _MOST_KNOWN:
            _known.clear()
        depends = [(name, value and value.key) for name, value in space.used.items()]
        _known[key] = [(depends, parsed), *_known.get(key, ())][:_MOST_READINGS]
    return parsed, Origins(text, space.splices, space.used)


def workspace(text: Text, attributes: Attributes) -> InlineState:
    return InlineState(text, attributes, pipeline.substitute, len(text.string), len(text.string))


def parse_in(space: InlineState, subs: Subs) -> Digest:
    shielded = space.apply(Run.numbered(space.text.string, 0), subs)
    run = pipeline.finish(shielded, space)
    if not _HOLDERS.isdisjoint(map(type, space.elements)):
        _finish_held(space)
    return Digest(run, shielded, space)


def _finish_held(space: InlineState) -> None:
    for index, element in enumerate(space.elements):
        if isinstance(element, e.Footnote) and element.text:
            space.elements[index] = replace(element, text=pipeline.finish(element.text, space))
        elif isinstance(element, e.Image | e.Icon):
            space.elements[index] = replace(element, alt=pipeline.finish(element.alt, space))


def define_value(text: Text, attributes: Attributes) -> Value:
    """Return the value of an attribute entry whose text, after the name, is `text`."""
    subs = HEADER
    if text.string.startswith("pass:") and (macro := pattern(_PASS_VALUE).fullmatch(text.string)):
        text, subs = text.slice(*macro.span("content")), macro_subs(macro["subs"])
    elif "{" not in text.string and len(text.string) <= limits.VALUE_CHARACTERS:
        return Value(text)
    if len(text.string) > limits.VALUE_CHARACTERS:
        raise TextTooLarge(text.span(0, 1), "characters in one attribute", limits.VALUE_CHARACTERS)
    parsed, origins = _parse(text, subs, attributes, character_limit=limits.VALUE_CHARACTERS)
    flat = parsed.main.run
    shown: Text = Traced(flat.string, flat.origins, origins)
    depth = 1 + max((origins.value(splice).depth for splice in parsed.splices), default=0)
    if depth > limits.NESTING:  # An entry that adds to itself, again and again.
        value = Value(StandIn(shown.string, text.span()))
    else:
        has_markup = pattern(RESERVED).search(parsed.shielded.string) and not parsed.has_effects
        value = Value(shown, recipe=Recipe(text, subs, origins.used) if has_markup else None)
        value.depth = depth
    if value.recipe:
        value.weight = parsed.weight
    if undefined := undefined_in(parsed.missing, origins):
        value.carry(undefined)
    return value


def substitute_attributes(
    text: Text, attributes: Attributes, missing: str | None = None
) -> Substituted:
    """Replace only the references, for a target, an attribute list or a condition.

    `missing` overrides `attribute-missing`.
    """
    if "{" not in text.string:
        return Substituted(text)
    space = workspace(text, attributes)
    space.markup, space.when_missing = False, missing
    run = substitute_references(Run.numbered(text.string, 0), space)
    origins = Origins(text, space.splices, space.used, markup=False)
    undefined = undefined_in(space.missing, origins)
    return Substituted(Traced(run.string, run.origins, origins), undefined, space.dropped_line)
