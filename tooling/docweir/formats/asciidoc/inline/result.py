"""A parsed text, in its place in the source."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.digest import Digest
from docweir.formats.asciidoc.inline.nesting import nest, plain_text
from docweir.formats.asciidoc.inline.origins import Origins, Traced
from docweir.formats.asciidoc.inline.run import SYMBOLS, Ends, Run, pattern
from docweir.formats.asciidoc.inline.values import Undefined
from docweir.model import Detail, Mark, Prose
from docweir.source import Span, Text


class Substituted(NamedTuple):
    text: Text
    undefined: Sequence[Undefined] = ()
    dropped: bool = False  # A missing attribute took its line with it.


class Aside(Struct, gc=False):
    """Prose that is not read in the line where it is typed."""

    kind: Literal["footnote", "alt"]
    text: Text
    marks: Sequence[Mark]
    details: tuple[Detail, ...]


class Use(NamedTuple):
    """An element that lint may need to know of, and where it is typed."""

    element: e.Placed
    span: Span


class Inline(Struct, eq=False, gc=False):
    """A text after its substitutions. `prose` is what a reader gets, without the markup."""

    source: Text
    prose: Text
    marks: Sequence[Mark] = ()
    parse: Callable[[], "Inline"] | None = None  # Where the prose was told without parsing.
    is_simple: bool = False  # It was told by `parse_simple`, and not for lack of any markup.
    digest: Digest | None = None
    origins: Origins | None = None
    asides: Sequence[Aside] = ()
    undefined: Sequence[Undefined] = ()
    uses: Sequence[Use] = ()
    recorded: Sequence[Prose] = ()  # What lint has of it, if it is prose, and then of its asides.

    @classmethod
    def placed(cls, digest: Digest, origins: Origins) -> "Inline":
        run = digest.main.run
        prose = Traced(run.string, run.origins, origins)
        inline = cls(origins.text, prose, digest.main.marks, None, False, digest, origins)
        if digest.missing or digest.splices:
            inline.undefined = undefined_in(digest.missing, origins)
        if digest.asides:
            inline.asides = [
                Aside(kind, Traced(f.run.string, f.run.origins, origins), f.marks, f.details)
                for kind, f in digest.asides
            ]
        if digest.notable:
            inline.uses = [
                Use(element, span)
                for element in digest.notable
                if (span := inline.span(element.at))
            ]
        return inline

    def in_full(self) -> "Inline":
        """Return the text as it would be without the shortcut for simple ones."""
        return self.parse() if self.parse and self.is_simple else self

    def _digest(self) -> Digest:
        digest = self.parse()._digest() if self.parse else self.digest
        assert digest
        return digest

    def nodes(self) -> list[e.Node | str]:
        digest = self._digest()
        return nest(digest.run, digest.elements)

    @property
    def plain(self) -> str:
        if self.is_simple and "'" not in self.prose.string:
            return self.prose.string
        return plain_text(self.nodes())

    @property
    def id_text(self) -> str:
        """Return what a section's ID is made from: neither markup nor replacements count."""
        if self.is_simple and "'" not in self.prose.string:
            return self.prose.string
        digest = self._digest()
        string = pattern(f"[{SYMBOLS}]").sub("", digest.run.string)
        # A font icon has no text in Asciidoctor's HTML.
        elements = [
            e.Element() if isinstance(own, e.Icon) and own.mode == "font" else own
            for own in digest.elements
        ]
        return plain_text(nest(Run(string, digest.run.origins), elements))

    def span(self, at: Ends) -> Span | None:
        """Return where the element with these ends is typed."""
        if self.parse:
            return self.parse().span(at)
        return (self.origins and self.origins.span(at)) or self.source.span(0, 1)

    def __repr__(self) -> str:
        return f"Inline({self.source.string!r})"


def undefined_in(missing: Sequence[tuple[str, Ends]], origins: Origins) -> list[Undefined]:
    """Return the text's own missing references, and those that its values carry."""
    found = [Undefined(name, origins.span(at)) for name, at in missing]
    for splice in origins.splices:
        if value := origins.used[splice.names[0]]:
            found += value.undefined
    return found and list(dict.fromkeys(found))
