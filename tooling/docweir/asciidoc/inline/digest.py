"""What lint needs from a finished run: its prose, and the elements that are really in it."""

from array import array
from collections.abc import Sequence
from typing import Literal, NamedTuple

from docweir.asciidoc.inline import elements as e
from docweir.asciidoc.inline.run import CLOSE, OPEN, TOKEN, Run, kind_of, number_of, pattern
from docweir.model import Mark

_Kinds = tuple[Literal["strong", "emphasis", "code", "link"], ...]
_STYLE_MARKS: dict[str, _Kinds] = {
    "strong": ("strong",),
    "button": ("strong",),
    "emphasis": ("emphasis",),
    "monospaced": ("code",),
}
_CODE_TAG = r"(?i)<(/?)(?:code|kbd|pre|samp|tt)\b"


class Flat(NamedTuple):
    """Prose without markup."""

    run: Run
    marks: tuple[Mark, ...]


class Digest:
    """The prose of a run, that of its footnotes and images, and their elements in order."""

    def __init__(self, run: Run, shielded: Run, elements: Sequence[e.Element]) -> None:
        self.shielded = shielded  # The run before its passthroughs were put back.
        self.elements = elements
        self.asides: list[tuple[Literal["footnote", "alt"], Flat]] = []
        self.notable: list[e.Placed] = []  # All but mere styles.
        self.main = self.flattened(run)

    def flattened(self, run: Run) -> Flat:
        return Flat(run, ()) if run.string.isascii() else _Flattener(self).flatten(run)


class _Flattener:
    def __init__(self, digest: Digest) -> None:
        self.digest = digest
        self.parts: list[str] = []
        self.origins = array("I")
        self.marks: list[Mark] = []
        self.opened: dict[int, int] = {}
        self.code_tag: int | None = None

    def flatten(self, run: Run) -> Flat:
        self._walk(run)
        if len(self.marks) > 1:
            self.marks.sort(key=lambda mark: (mark.start, -mark.end))
        return Flat(Run("".join(self.parts), self.origins), tuple(self.marks))

    def _walk(self, run: Run) -> None:
        string, origins, done = run.string, run.origins, 0
        for match in pattern(TOKEN).finditer(string):
            index, token = match.start(), match[0]
            self.parts.append(string[done:index])
            self.origins += origins[done:index]
            done = index + 1
            kind, number = kind_of(token), number_of(token)
            element = self.digest.elements[number]
            if kind == CLOSE:
                self._mark(_marks(element), self.opened.pop(number, len(self.origins)))
            elif kind == OPEN:
                self.opened[number] = len(self.origins)
                is_mere_style = isinstance(element, e.Styled) and not element.id
                if not is_mere_style and isinstance(element, e.Placed):
                    self.digest.notable.append(element)
            else:
                self._leaf(element, origins[index])
        self.parts.append(string[done:])
        self.origins += origins[done:]

    def _mark(self, kinds: _Kinds, start: int) -> None:
        if start < len(self.origins):
            self.marks += [Mark(kind, start, len(self.origins)) for kind in kinds]

    def _stand_in(self, string: str, origin: int) -> None:
        self.parts.append(string)
        self.origins.extend([origin] * len(string))

    def _leaf(self, element: e.Element, origin: int) -> None:
        if isinstance(element, e.Symbol):
            if isinstance(element.prose, Run):
                self._walk(element.prose)
            else:
                self._stand_in(element.prose, origin)
            return
        if isinstance(element, e.Placed):
            self.digest.notable.append(element)
        if isinstance(element, e.Footnote) and element.text:
            self._aside("footnote", element.text)
        elif isinstance(element, e.Image | e.Icon):
            # It has a place in the sentence, so the words on its two sides are not neighbours.
            start = len(self.origins)
            self._stand_in("image", origin)
            self._mark(("code",), start)
            if isinstance(element, e.Image) and element.alt_is_typed:
                self._aside("alt", element.alt)
        elif isinstance(element, e.MenuArrow):
            self._stand_in(" > ", origin)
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
            self._stand_in("\n", origin)

    def _aside(self, kind: Literal["footnote", "alt"], run: Run) -> None:
        self.digest.asides.append((kind, self.digest.flattened(run)))


def _marks(element: e.Element) -> _Kinds:
    if isinstance(element, e.Styled):
        return _STYLE_MARKS.get(element.style, ())
    if isinstance(element, e.Link):
        return ("link", "code") if element.bare else ("link",)
    if isinstance(element, e.Xref):
        return ("link",) if element.has_text else ("link", "code")
    return ("strong",) if isinstance(element, e.Menu) else ("code",)
