"""Reading a page with translations in the place of its texts. It keeps its structure and IDs."""

import re
from typing import Protocol

from msgspec.structs import astuple

from docweir.formats.asciidoc.blocks.parser import Parser, ProseKind
from docweir.formats.asciidoc.blocks.precedence import choose
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.parse import parse_inline
from docweir.formats.asciidoc.inline.references import USE
from docweir.formats.asciidoc.inline.subs import REFTEXT, Subs
from docweir.formats.asciidoc.inline.values import Value
from docweir.formats.asciidoc.options import Options
from docweir.formats.asciidoc.reading import parse_with
from docweir.formats.asciidoc.state import Mode
from docweir.formats.asciidoc.tree import Document
from docweir.source import Span, StandIn, Text

_SOFT_BREAK = re.compile(r"(?<! \+)\n")
_COUNTER = re.compile(r"\{counter(2?):([\w-]+)(?::[^}]*)?\}")


class Catalog(Protocol):
    def translate(self, text: str, place: Span) -> str | None:
        """Return the translation of a text as it is typed, with its markup and references."""

    def note(self, original: Inline, translation: Inline, place: Span) -> None: ...


def parse_translated(path: str, options: Options, catalog: Catalog) -> Document:
    return parse_with(_Translator(path, options, catalog))


class _Translation(Inline, kw_only=True):
    original: Inline

    @property
    def id_text(self) -> str:
        return self.original.id_text


class _Translator(Parser):
    """A parser that reads each text for its anchors and faults, and returns its translation."""

    def __init__(self, path: str, options: Options, catalog: Catalog) -> None:
        super().__init__(path, options, Mode(), choose)
        self._catalog = catalog

    def inline(self, text: Text, subs: Subs, **how: bool) -> Inline:
        inline = super().inline(text, subs, **how)
        return self._translated(inline, subs, how) if subs == REFTEXT else inline

    def prose(self, text: Text, subs: Subs, kind: ProseKind, **how: bool) -> Inline:
        inline = super().prose(text, subs, kind, **how)
        return inline if subs == REFTEXT else self._translated(inline, subs, how)

    def macro_text(self, text: Text) -> Text:
        return self._in_language(text) or text

    def _in_language(self, text: Text) -> Text | None:
        place = text.span(0, 1)
        translation = place and self._catalog.translate(text.string, place)
        return StandIn(translation, place) if translation else None

    def _translate_templates(self, original: Inline) -> dict[str, Value]:
        """Return the translations of the inline templates that put words of their own in a text."""
        found, digest, origins = {}, original.digest, original.origins
        for splice in digest.splices if digest else ():
            if digest and origins and ":" in (key := splice.names[-1]):
                template, prose = origins.value(splice).text, digest.main.run
                own = range(splice.first, splice.first + len(template.string))
                letters = zip(prose.string, prose.origins, strict=True)
                has_words = any(letter.isalpha() and origin in own for letter, origin in letters)
                if has_words and (translation := self._in_language(template)):
                    found[key] = Value(translation)
        return found

    def _translated(self, original: Inline, subs: Subs, how: dict[str, bool]) -> Inline:
        typed = original.source
        place = typed.span(0, 1) if original.prose.string.strip() else None
        if place is None:
            return original
        templates = self._translate_templates(original) if self.options.macros else {}
        # A verse is in a quotation. Elsewhere, where a line ends is no part of the message.
        keeps_lines = how.get("hardbreaks") or "quote" in self.within
        if self.macro_line and USE.fullmatch(typed.string):  # It only passes an argument on.
            translation = None
        elif keeps_lines or self.store.get("hardbreaks-option") is not None:
            translation = self._catalog.translate(typed.string, place)
        else:
            translation = self._catalog.translate(_SOFT_BREAK.sub(" ", typed.string), place)
        if translation is None and not templates:
            return original
        translation = translation or typed.string
        # The original has already counted.
        translation = _COUNTER.sub(lambda use: "" if use[1] else f"{{{use[2]}}}", translation)
        with self.store.binding(templates):
            inline = parse_inline(StandIn(translation, place), subs, self.store, **how)
        for element, span in inline.uses:
            if isinstance(element, e.Image):
                self.find_media(element.uri, span, target=element.target)
        self._catalog.note(original, inline, place)
        inline.recorded = original.recorded
        return _Translation(*astuple(inline), original=original)
