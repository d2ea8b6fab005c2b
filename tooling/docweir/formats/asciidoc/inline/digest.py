"""What lint needs from a finished run: its prose, and the elements that are really in it."""

from array import array
from typing import Literal

from msgspec import Struct

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.details import MARKED, STRAIGHT, labels_of, of_element
from docweir.formats.asciidoc.inline.run import (
    CLOSE,
    LEAF,
    OPEN,
    TOKEN,
    TOKENS_PER_KIND,
    Run,
    pattern,
)
from docweir.formats.asciidoc.inline.state import InlineState
from docweir.model import Detail, Mark

_Kinds = tuple[Literal["strong", "emphasis", "code", "link"], ...]
_STYLE_MARKS: dict[str, _Kinds] = {
    "strong": ("strong",),
    "button": ("strong",),
    "emphasis": ("emphasis",),
    "monospaced": ("code",),
}
_CODE_TAG = r"(?i)<(/?)(?:code|kbd|pre|samp|tt)\b"


class Flat(Struct, gc=False):
    """Prose without markup."""

    run: Run
    marks: tuple[Mark, ...] = ()
    details: tuple[Detail, ...] = ()


class Digest:
    """All that parsing gives: the run, its prose, that of its footnotes and images, its elements.

    It holds no positions, so equal texts share it.
    """

    def __init__(self, run: Run, shielded: Run, space: InlineState) -> None:
        self.run = run
        self.shielded = shielded  # The run before its passthroughs were put back.
        self.elements, self.splices, self.missing = space.elements, space.splices, space.missing
        self.weight = space.weight
        self.has_effects = bool(space.effects)  # It steps a counter or sets an attribute.
        self.asides: list[tuple[Literal["footnote", "alt"], Flat]] = []
        self.notable: list[e.Placed] = []  # All but mere styles.
        self.labels: list[tuple[str, bool]] = []  # As `labels_of` gives them.
        self.main = _Flattener(self, array("I")).flatten(run) if self.elements else Flat(run)


class _Flattener(Struct, gc=False):
    digest: Digest
    origins: "array[int]"
    parts: list[str] = []
    marks: list[Mark] = []
    details: list[Detail] = []
    opened: dict[int, int] = {}
    code_tag: int | None = None

    def flatten(self, run: Run) -> Flat:
        self._walk(run)
        if len(self.marks) > 1:
            self.marks.sort(key=lambda mark: (mark.start, -mark.end))
        flat = Run("".join(self.parts), self.origins)
        return Flat(flat, tuple(self.marks), tuple(self.details))

    def _walk(self, run: Run) -> None:
        origins, kept, elements = run.origins, self.origins, self.digest.elements
        texts = pattern(TOKEN).split(run.string)
        done = 0
        for text in texts[:-1]:
            index = done + len(text)
            self.parts.append(text)
            kept += origins[done:index]
            done = index + 1
            token = ord(run.string[index])
            if token < CLOSE:
                element = elements[token - OPEN]
                self.opened[token - OPEN] = len(kept)
                if (type(element) is not e.Styled or element.id) and isinstance(element, e.Placed):
                    self.digest.notable.append(element)
            elif token < LEAF:
                start = self.opened.pop(token - CLOSE, len(kept))
                element = elements[token - CLOSE]
                self._mark(_marks(element), start)
                if type(element) is not e.Styled or element.roles or element.style not in MARKED:
                    self._describe(element, start)
            else:
                element, start = elements[token % TOKENS_PER_KIND], len(kept)
                self._leaf(element, origins[index])
                if type(element) is not e.Symbol or element.prose in STRAIGHT:
                    self._describe(element, start)
        self.parts.append(texts[-1])
        kept += origins[done:]

    def _mark(self, kinds: _Kinds, start: int) -> None:
        for kind in kinds if start < len(self.origins) else ():
            self.marks.append(Mark(kind, start, len(self.origins)))

    def _describe(self, element: e.Element, start: int) -> None:
        self.digest.labels += labels_of(element)
        for name, value in of_element(element, self.digest.elements):
            self.details.append(Detail(name, value, (start, len(self.origins))))

    def _add_untyped(self, string: str, origin: int) -> None:
        self.parts.append(string)
        self.origins.extend([origin] * len(string))

    def _leaf(self, element: e.Element, origin: int) -> None:
        if isinstance(element, e.Symbol):
            if isinstance(element.prose, Run):
                self._walk(element.prose)
            else:
                self._add_untyped(element.prose, origin)
            return
        if isinstance(element, e.Placed):
            self.digest.notable.append(element)
        if isinstance(element, e.Footnote) and element.text:
            self._aside("footnote", element.text)
        elif isinstance(element, e.Image | e.Icon):
            # It has a place in the sentence, so the words on its two sides are not neighbours.
            start = len(self.origins)
            self._add_untyped("image", origin)
            self._mark(("code",), start)
            if isinstance(element, e.Image) and element.alt_is_typed:
                self._aside("alt", element.alt)
        elif isinstance(element, e.MenuArrow):
            self._add_untyped(" > ", origin)
        elif isinstance(element, e.Html):
            self._tag(element.markup, origin)

    def _tag(self, markup: str, origin: int) -> None:
        code = pattern(_CODE_TAG).match(markup)
        if code and not code[1] and self.code_tag is None:
            self.code_tag = len(self.origins)
        elif code and code[1] and self.code_tag is not None:
            self._mark(("code",), self.code_tag)
            self.code_tag = None
        elif pattern(r"(?i)</?(?:br|p|div|li|t[dh]|h\d)\b").match(markup):
            self._add_untyped("\n", origin)

    def _aside(self, kind: Literal["footnote", "alt"], run: Run) -> None:
        self.digest.asides.append((kind, _Flattener(self.digest, array("I")).flatten(run)))


def _marks(element: e.Element) -> _Kinds:
    if isinstance(element, e.Styled):
        return _STYLE_MARKS.get(element.style, ())
    if isinstance(element, e.Link):
        return ("link", "code") if element.bare else ("link",)
    if isinstance(element, e.Xref):
        return ("link",) if element.has_text else ("link", "code")
    return ("strong",) if isinstance(element, e.Menu) else ("code",)
