"""A parsed text, in its place in the source."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.digest import Digest
from docweir.formats.asciidoc.inline.nesting import nest, plain_text
from docweir.formats.asciidoc.inline.origins import Origins, Splice, Traced
from docweir.formats.asciidoc.inline.run import SYMBOLS, Ends, Run, pattern
from docweir.formats.asciidoc.inline.state import Missing
from docweir.formats.asciidoc.inline.values import Undefined
from docweir.model import Mark, Prose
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


class Use(NamedTuple):
    """An element that lint may need to know of, and where it is typed."""

    element: e.Placed
    span: Span


class Parsed(Struct, eq=False, gc=False):
    """All that parsing gives. It holds no positions, so equal texts share it."""

    run: Run
    digest: Digest
    splices: Sequence[Splice]
    missing: Sequence[Missing]
    carries_undefined: bool  # Some value in it has a reference that was not defined.
    weight: int  # The characters that were handled, with those of values.
    has_effects: bool  # It steps a counter or sets an attribute.


class Deferred(Text):
    """Prose that was told without parsing its text."""

    __slots__ = ()

    def in_full(self) -> "Inline":
        raise NotImplementedError


class Inline(Struct, eq=False, gc=False):
    """A text after its substitutions. `prose` is what a reader gets, without the markup."""

    source: Text
    prose: Text
    # A function where the text is its own prose, and None where its prose is `Deferred`.
    parsed: Parsed | Callable[[], Parsed] | None
    digest: Digest | None = None
    origins: Origins | None = None
    marks: Sequence[Mark] = ()
    asides: Sequence[Aside] = ()
    undefined: Sequence[Undefined] = ()
    uses: Sequence[Use] = ()
    recorded: Sequence[Prose] = ()  # What lint has of it, if it is prose, and then of its asides.

    @classmethod
    def placed(cls, parsed: Parsed, origins: Origins) -> "Inline":
        digest = parsed.digest
        run = digest.main.run
        prose = Traced(run.string, run.origins, origins)
        inline = cls(origins.text, prose, parsed, digest, origins, digest.main.marks)
        if parsed.missing or parsed.carries_undefined:
            inline.undefined = undefined_in(parsed.missing, origins)
        if digest.asides:
            inline.asides = [
                Aside(kind, Traced(flat.run.string, flat.run.origins, origins), flat.marks)
                for kind, flat in digest.asides
            ]
        if digest.notable:
            inline.uses = [
                Use(element, span)
                for element in digest.notable
                if (span := inline.span(element.at))
            ]
        return inline

    def in_full(self) -> "Inline":
        return self.prose.in_full() if isinstance(self.prose, Deferred) else self

    def _parse(self) -> Parsed:
        parsed = self.in_full().parsed
        assert parsed
        return parsed() if callable(parsed) else parsed

    def nodes(self) -> list[e.Node | str]:
        parsed = self._parse()
        return nest(parsed.run, parsed.digest.elements)

    @property
    def _is_as_prose(self) -> bool:
        return self.parsed is None and "'" not in self.prose.string

    @property
    def plain(self) -> str:
        if self._is_as_prose:
            return self.prose.string
        string = self._parse().run.string
        return string if string.isascii() else plain_text(self.nodes())

    @property
    def id_text(self) -> str:
        """Return what a section's ID is made from: neither markup nor replacements count."""
        if self._is_as_prose:
            return self.prose.string
        parsed = self._parse()
        string = pattern(f"[{SYMBOLS}]").sub("", parsed.run.string)
        return plain_text(nest(Run(string, parsed.run.origins), parsed.digest.elements))

    def span(self, at: Ends) -> Span | None:
        """Return where the element with these ends is typed."""
        origins = self.in_full().origins
        return (origins and origins.span(at)) or self.source.span(0, 1)

    def __repr__(self) -> str:
        return f"Inline({self.source.string!r})"


def undefined_in(missing: Sequence[Missing], origins: Origins) -> list[Undefined]:
    """Return the text's own missing references, and those that its values carry."""
    found = [Undefined(name, origins.span(at)) for name, at in missing]
    for splice in origins.splices:
        if value := origins.used[splice.names[0]]:
            found += value.undefined
    return found and list(dict.fromkeys(found))
