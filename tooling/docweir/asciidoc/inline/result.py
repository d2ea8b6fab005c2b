"""A parsed text, in its place in the source."""

from collections.abc import Callable, Container, Sequence
from typing import Literal, NamedTuple

from docweir.asciidoc.inline import elements as e
from docweir.asciidoc.inline.digest import Digest
from docweir.asciidoc.inline.nesting import nest, plain_text
from docweir.asciidoc.inline.origins import Origins, Splice, Traced
from docweir.asciidoc.inline.run import SYMBOLS, Ends, Run, pattern
from docweir.asciidoc.inline.values import Undefined
from docweir.asciidoc.inline.workspace import Missing
from docweir.model import Anchor, Comment, Mark, Reference
from docweir.source import Span, Text

_HTML_ID = r"""\s(?:id|name)=["']([^"']+)"""
_ASCIIMATH = (
    "docweir does not typeset AsciiMath, so readers see this formula as typed. "
    "Write it in LaTeX, with latexmath:[...]."
)
_ICON = (
    "docweir has no icon font, so readers see this icon's name in brackets. "
    "Use an inline image, or say what the icon means with alt=..."
)


class Substituted(NamedTuple):
    text: Text
    undefined: Sequence[Undefined] = ()
    dropped: bool = False  # A missing attribute took its line with it.


class Aside(NamedTuple):
    """Prose that is not read in the line where it is typed."""

    kind: Literal["footnote", "alt"]
    text: Text
    marks: Sequence[Mark]


class XrefUse(NamedTuple):
    span: Span
    xref: e.Xref
    has_text: bool

    def reference(self, page: str, included: Container[str]) -> Reference:
        """As made in the book `page`, which includes the documents `included`."""
        other = self.xref.page(page, included)
        if other is None and not self.xref.target:
            other = page
        return Reference("xref", self.span, self.xref.target, other, self.has_text)


class ImageUse(NamedTuple):
    span: Span
    path: str  # From the book's folder, or a URL.


class CalloutUse(NamedTuple):
    span: Span
    number: int


class Parsed(NamedTuple):
    """All that parsing gives. It holds no positions, so equal texts share it."""

    run: Run
    digest: Digest
    splices: Sequence[Splice]
    missing: Sequence[Missing]


class Inline:
    """A text after its substitutions. `prose` is what a reader gets, without the markup."""

    marks: Sequence[Mark] = ()
    asides: Sequence[Aside] = ()
    anchors: Sequence[Anchor] = ()
    xrefs: Sequence[XrefUse] = ()
    links: Sequence[Reference] = ()
    images: Sequence[ImageUse] = ()
    callouts: Sequence[CalloutUse] = ()
    comments: Sequence[Comment] = ()
    undefined: Sequence[Undefined] = ()
    unsupported: Sequence[tuple[Span, str]] = ()
    _origins: Origins | None = None

    def __init__(self, source: Text, parse: Callable[[str], Parsed | None]) -> None:
        """A text that is its own prose. `parse` gives its dashes and the like, if it has any."""
        self.source = self.prose = source
        self._parse = parse

    @classmethod
    def placed(cls, parsed: Parsed, origins: Origins) -> "Inline":
        inline = cls(origins.text, lambda _: parsed)
        inline._origins = origins
        digest = parsed.digest
        inline.prose = Traced(digest.main.run.string, digest.main.run.origins, origins)
        inline.marks = digest.main.marks
        if parsed.missing or parsed.splices:
            inline.undefined = undefined_in(parsed.missing, origins)
        if digest.asides:
            inline.asides = [
                Aside(kind, Traced(flat.run.string, flat.run.origins, origins), flat.marks)
                for kind, flat in digest.asides
            ]
        for element in digest.notable:
            inline._list(element)
        return inline

    def nodes(self) -> list[e.Node | str]:
        parsed = self._parse(self.source.string)
        if parsed is None:
            return [self.source.string] if self.source.string else []
        return nest(parsed.run, parsed.digest.elements)

    @property
    def plain(self) -> str:
        return plain_text(self.nodes())

    @property
    def id_text(self) -> str:
        """What a section's ID is made from: neither markup nor replacements count."""
        parsed = self._parse(self.source.string)
        if parsed is None:
            return self.source.string
        string = pattern(f"[{SYMBOLS}]").sub("", parsed.run.string)
        return plain_text(nest(Run(string, parsed.run.origins), parsed.digest.elements))

    def span(self, at: Ends) -> Span | None:
        """Where the element with these ends is typed."""
        return (self._origins and self._origins.span(at)) or self.source.span()

    def _list(self, element: e.Element) -> None:
        at = getattr(element, "at", None)
        span = at and self.span(at)
        if not span:
            return
        match element:
            case e.Link(url=url):
                self._add("links", Reference("link", span, url, None, not element.bare))
            case e.Xref():
                self._add("xrefs", XrefUse(span, element, element.has_text))
            case e.Target():
                self._add("anchors", Anchor(element.id, "id", span, element.reftext))
            case e.Image():
                self._add("images", ImageUse(span, element.uri))
            case e.Callout():
                self._add("callouts", CalloutUse(span, element.number))
            case e.HtmlComment(text=text) if "vale" in text or "docweir:" in text:
                self._add("comments", Comment(span, text.strip()))
            case e.Math(notation="asciimath"):
                self._add("unsupported", (span, _ASCIIMATH))
            case e.Icon(wants_picture=True):
                self._add("unsupported", (span, _ICON))
            case e.Html(markup=markup) if named := pattern(_HTML_ID).search(markup):
                self._add("anchors", Anchor(named[1], "fragment", span))
        if isinstance(element, e.Styled | e.Link) and element.id:
            self._add("anchors", Anchor(element.id, "id", span))

    def _add(self, listing: str, entry: object) -> None:
        # Most texts have none of these, and share the empty ones of the class.
        vars(self).setdefault(listing, []).append(entry)

    def __repr__(self) -> str:
        return f"Inline({self.source.string!r})"


def undefined_in(missing: Sequence[Missing], origins: Origins) -> list[Undefined]:
    """The text's own missing references, and those that its values carry."""
    found = [Undefined(name, origins.span(at), in_code) for name, at, in_code in missing]
    for splice in origins.splices:
        if len(splice.names) == 1 and (carried := origins.value(splice).undefined):
            found += [undefined._replace(in_code=splice.in_code) for undefined in carried]
    return list(dict.fromkeys(found)) if found else found
