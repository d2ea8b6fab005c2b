"""What readers get from an inline element, beyond its prose and its marks."""

from collections.abc import Iterator, Mapping, Sequence

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.nesting import nest, plain_text

# The tree has these elsewhere: as an anchor, or as a reference.
_PLACES = ("id", "link", "xref")
MARKED = ("strong", "emphasis", "monospaced", "span")  # Marks and roles tell all of these.
STRAIGHT = ("'", '"')  # What the prose has for the curly quotes that markup asks for.

Pairs = Iterator[tuple[str, str]]


def of_element(element: e.Element, elements: Sequence[e.Element]) -> Pairs:
    """Yield the name and value of each of its details."""
    match element:
        case e.Styled():
            if element.style not in MARKED:
                yield element.style, ""
            yield from _given(role=" ".join(element.roles))
        case e.Link():
            roles, relations = " ".join(element.roles), " ".join(element.relations)
            yield from _given(role=roles, title=element.title, window=element.window, rel=relations)
        case e.Xref():
            style = None if element.has_text else element.style
            yield from _given(role=" ".join(element.roles), xrefstyle=style)
        case e.Image():
            yield "image", ""
        case e.Icon():
            yield "icon", plain_text(nest(element.alt, elements))
            if element.mode == "font":
                yield "drawn", element.name if element.alt_is_typed else ""
            yield from of_attributes(element.attributes)
        case e.Footnote():
            yield "footnote", element.id or ""
        case e.Callout():
            yield "callout", str(element.number)
        case e.IndexTerm():
            yield "index", ", ".join(element.terms)
        case e.Math():
            yield "math", element.notation
        case e.Html():
            yield "html", element.markup
        case e.Symbol() if element.shown not in STRAIGHT:
            yield "curly", ""
        case e.Keys():
            yield "keys", ""
        case e.Menu():
            yield "menu", ""
        case e.LineBreak():
            yield "line break", ""


def labels_of(element: e.Element) -> list[tuple[str, bool]]:
    """Return the strings that readers get with it, each with whether it is a name and not words."""
    words: Sequence[str | None] = ()
    names: Sequence[str | None] = ()
    match element:
        case e.Styled() | e.Xref():
            names = element.roles
        case e.Link():
            words, names = [element.title], [element.window, *element.roles]
        case e.Target():
            words = [element.reftext]
        case e.Image() | e.Icon():
            is_prose = isinstance(element, e.Image) and element.alt_is_typed
            tooltip = element.attributes.get("title") if isinstance(element, e.Icon) else None
            words = () if is_prose else [element.alt.string, tooltip]
            names = [element.attributes.get(name) for name in ("link", "window", "role")]
        case e.IndexTerm():
            words = element.terms
    return [(word, False) for word in words if word] + [(name, True) for name in names if name]


def of_attributes(attributes: Mapping[str, str]) -> Pairs:
    """Yield the details of an inline image or an icon."""
    return (pair for pair in sorted(attributes.items()) if pair[0] not in _PLACES)


def _given(**values: str | None) -> Pairs:
    return ((name, value) for name, value in values.items() if value)
