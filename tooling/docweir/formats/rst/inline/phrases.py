"""Text with inline markup, read for one page: its substitutions, its links and its faults."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence

from docutils.parsers.rst.directives import unicode_code

from docweir import limits
from docweir.formats.rst.inline import garbled
from docweir.formats.rst.inline.rendering import HAS_MARKUP, Slot, render
from docweir.formats.rst_myst import attributes, files, references, tree
from docweir.formats.rst_myst.details import of_options
from docweir.formats.rst_myst.lines import LONGEST_LINE
from docweir.formats.rst_myst.phrases import Phrase, Phrases
from docweir.formats.rst_myst.roles import LINK_ROLES
from docweir.formats.rst_myst.state import PageState
from docweir.formats.rst_myst.texts import spliced
from docweir.model import Block, Detail, Label, Mark, Prose, prose_block
from docweir.source import Expansion, Rewritten, StandIn, Text

_Mover = Callable[[int, int], tuple[int, int]]
_TITLED_ROLE = re.compile(r":([\w.+-]++):`[^`<]*+<([^`>]++)>`")


class RstPhrases(Phrases):
    def __init__(self, page: PageState) -> None:
        super().__init__(page)
        self._expanding: list[str] = []
        self._inner_expansions = 0

    def section_name(self, title: str) -> str:
        return render(title, self.default_role).string.replace("|", "")

    def check_parsed_literal(self, code: Text) -> None:
        garbled.in_parsed_literal(self.page, code)

    def read(self, source: Text) -> Phrase:
        if not HAS_MARKUP.search(source.string):
            return source, ()
        rendering = render(source.string, self.default_role)
        first = len(self.details)
        self.details += rendering.details
        for start, end, action in rendering.actions:
            action(self, source.slice(start, end))
        for slip in rendering.slips.found:
            self.report(slip, source)
        # Readers may see the targets of index entries, and those of extensions' roles.
        for role in _TITLED_ROLE.finditer(source.string) if ">`" in source.string else ():
            if role[1] not in LINK_ROLES or role[1] == "download":
                self.page.labels.append(Label(source.slice(*role.span(2)), role[1] != "index"))
        text = Rewritten(rendering.string, source, rendering.runs)
        if not rendering.slots:
            return text, rendering.marks
        return self._fill(text, rendering.marks, rendering.slots, first)

    def expand_code(self, code: Text) -> Text:
        return attributes.expand_attributes(self.page, code, self._plain_value)

    def _plain_value(self, name: str, reference: Text) -> Text | None:
        value = self._substitution(name, reference)
        self.finish(Block("markup"))  # Code has only the characters.
        return value[0] if value else None

    def _fill(self, text: Text, marks: Sequence[Mark], slots: Sequence[Slot], first: int) -> Phrase:
        """Put in the slots' values. The text's own details are those from `first` on."""
        last = len(self.details)
        values: dict[tuple[int, int], Text] = {}
        added: list[Mark] = []
        shifts = {}  # How far the text after each slot moves, by the slot's end.
        shift = 0
        for slot in slots:
            count = len(self.details)
            value, inner = self._value(slot, text)
            start = slot.start + shift
            if len(self.details) > count:
                self.details[count:] = _moved(self.details[count:], _mover({0: start}))
            added += [Mark(kind, low + start, high + start) for kind, low, high in inner]
            values[slot.start, slot.end] = value
            shift = shifts[slot.end] = shift + len(value.string) - (slot.end - slot.start)
        move = _mover(shifts)
        moved = [Mark(kind, *move(start, end)) for kind, start, end in marks]
        self.details[first:last] = _moved(self.details[first:last], move)
        all_marks = sorted((m for m in moved + added if m.start < m.end), key=lambda m: m.start)
        return spliced(text, values), all_marks

    def _value(self, slot: Slot, text: Text) -> Phrase:
        page, name, reference = self.page, slot.name, text.slice(slot.start, slot.end)
        if value := attributes.attribute(page, name, reference):
            is_address = attributes.ADDRESS.fullmatch(value.string) and slot.place == "plain"
            if is_address:
                page.refer("link", reference, value.string)
            return value, (Mark("code", 0, len(value.string)),) if is_address else ()
        if slot.place == "plain":
            if phrase := self._substitution(name, reference):
                return phrase
            attributes.report_undefined(page, name, reference)
        elif slot.place == "markup" and attributes.stands_alone(text.string, slot.start, slot.end):
            attributes.report_typed(page, name, reference)
        return reference, (Mark("code", 0, len(reference.string)),)

    def _substitution(self, name: str, reference: Text) -> Phrase | None:
        page = self.page
        directive = page.substitution(name)
        if directive or name in attributes.BUILT_IN:
            page.substituted.append(reference)
        if directive is None:
            conf = page.options.conf
            built_in = {"version": conf.version, "release": conf.release, "today": "today"}
            if name not in attributes.BUILT_IN:
                return None
            return Expansion(StandIn(built_in.get(name, "")), reference), ()
        if directive.name == "replace" and directive.body:
            text, marks = self._replacement(name, directive.body, reference)
            return Expansion(text, reference), marks
        characters = _characters(directive.argument) if directive.name == "unicode" else ""
        if directive.kind.family == "image":
            self._image(directive)
        elif directive.name != "unicode":
            self._other_substitution(directive)
        elif directive.options:
            self.details += of_options(page, directive)
        return Expansion(StandIn(characters or ""), reference), ()

    def _image(self, directive: tree.Directive) -> None:
        """Note a use of an image. Its definition is where it is checked."""
        page, address = self.page, files.image_address(directive.argument)
        image = Block("image", address, at=directive.at, details=of_options(page, directive))
        if alt := directive.options.get("alt"):
            text = attributes.expand_known(page, alt.value)
            image.children.append(prose_block(Prose(text, "alt")))
        if link := directive.options.get("target"):
            self.links.use(image, [(references.destination(page, link.value), link.value)])
        self._images.append(image)
        self.details.append(Detail("image", "", (0, 0)))

    def _other_substitution(self, directive: tree.Directive) -> None:
        typed = " ".join(text.string for text in (directive.argument, directive.body) if text)
        self.details.append(Detail(directive.name, typed, (0, 0)))
        if path := files.find(self.page, directive.option("file") or "."):
            self.details.append(Detail("file", path, (0, 0)))

    def _replacement(self, name: str, source: Text, reference: Text) -> Phrase:
        page = self.page
        if name in self._expanding:
            message = f"|{name}| is defined through itself, so readers get an error. End the loop."
            page.report("MalformedSubstitution", reference, message)
            return StandIn(""), ()
        page.check_limit(len(self._expanding) + 1, "levels of nesting", limits.NESTING)
        self._inner_expansions += bool(self._expanding)
        what = "substitutions inside substitutions in one page"
        page.check_limit(self._inner_expansions, what, limits.INCLUDES_PER_PAGE)
        page.count_characters(len(source.string))
        self._expanding.append(name)
        if HAS_MARKUP.search(source.string) and not source.span():
            source = StandIn(source.string, reference.span())  # From conf.py: report its use.
        phrase = self.read(source)
        self._expanding.pop()
        page.check_limit(len(phrase[0].string), f"characters in |{name}|", limits.VALUE_CHARACTERS)
        if len(phrase[0].string) > LONGEST_LINE:
            message = f"|{name}| has over {LONGEST_LINE:,} characters, so Sphinx rejects it."
            page.report(
                "MalformedSubstitution", source, f"{message} Use 'include' for so long a text."
            )
        return phrase

    def check_definition(self, definition: tree.Definition) -> None:
        page, directive, body = self.page, definition.directive, definition.directive.body
        if directive.name == "unicode" and _characters(directive.argument) is None:
            message = "This code is no Unicode character, so Sphinx rejects it. Write it as U+2014."
            page.report("MalformedSubstitution", directive.at, message)
        elif directive.name == "replace" and body and "|" in body.string:
            self._replacement(definition.name, body, directive.at)
            self.finish(Block("markup"))


def _characters(codes: Text | None) -> str | None:
    try:
        parts = map(unicode_code, (codes.string if codes else "").partition(".. ")[0].split())
        # A lone surrogate could not be written to any report.
        return "".join(parts).encode(errors="replace").decode()
    except (ValueError, OverflowError):
        return None


def _mover(shifts: dict[int, int]) -> _Mover:
    """Return what moves a stretch of text. `shifts` say how far, from each offset on."""
    starts, amounts = list(shifts), [0, *shifts.values()]
    return lambda low, high: (
        low + amounts[bisect_right(starts, low)],
        high + amounts[bisect_right(starts, high)],
    )


def _moved(details: Iterable[Detail], move: _Mover) -> list[Detail]:
    return [Detail(d.name, d.value, move(*d.at)) if d.at else d for d in details]
