"""Inline markup as docutils nodes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from docutils import nodes
from sphinx import addnodes

from docweir.formats.asciidoc.icons import shape_of
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.nesting import plain_text
from docweir.layout import Unresolved
from docweir.sphinxext.adoc import elements, icons, labels, media, resources
from docweir.sphinxext.adoc.conversion import Conversion
from docweir.sphinxext.adoc.footnotes import Footnotes

_Children = list[e.Node | str]
_ONCE_A_PAGE = (e.Target, e.Footnote, e.IndexTerm)
_STYLES: Mapping[str, tuple[type[nodes.TextElement], tuple[str, ...]]] = {
    "strong": (nodes.strong, ()),
    "emphasis": (nodes.emphasis, ()),
    "monospaced": (nodes.literal, ()),
    "superscript": (nodes.superscript, ()),
    "subscript": (nodes.subscript, ()),
    "mark": (nodes.inline, ("mark",)),
    "button": (nodes.inline, ("guilabel",)),
    "span": (nodes.inline, ()),
}


@dataclass(frozen=True, slots=True)
class Inlines:
    """The converter of one text's nodes."""

    page: Conversion
    footnotes: Footnotes
    text: Inline
    in_link: bool = False  # Links do not nest.
    is_copy: bool = False  # A title, repeated as the text of a reference to it.

    def convert(self, children: Iterable[e.Node | str]) -> list[nodes.Node]:
        converted: list[nodes.Node] = []
        for child in children:
            if isinstance(child, str):
                converted.append(nodes.Text(child))
            elif not (self.is_copy and isinstance(child.element, _ONCE_A_PAGE)):
                converted += self._element(child.element, child.children)
        return converted

    def _element(self, element: e.Element, children: _Children) -> list[nodes.Node]:
        match element:
            case e.Styled():
                kind, classes = _STYLES[element.style]
                node = kind("", "", *self.convert(children), classes=[*classes, *element.roles])
                return self._named(element.id, node)
            case e.Link():
                return self._link(element, children)
            case e.Xref():
                return self._xref(element, children)
            case e.Target():
                return [self.page.identify(nodes.target(), element.id)]
            case e.Image():
                return self._image(element, children)
            case e.Icon():
                return self._icon(element, children)
            case e.Footnote() if element.text is None or self.footnotes.has(element.id):
                return [self.footnotes.again(element.id)]
            case e.Footnote():
                content = replace(self, in_link=False).convert(children)
                return [self.footnotes.add(element.id, content, self.text.span(element.at))]
            case e.Callout():
                kind = elements.callout if self.page.callouts_are_icons else nodes.inline
                return [kind("", str(element.number), classes=["conum"])]
            case e.Keys():
                return _keys(element)
            case e.Menu():
                return [nodes.inline("", "", *self.convert(children), classes=["menuselection"])]
            case e.MenuArrow():
                return [nodes.Text("\u00a0› ")]
            case e.IndexTerm() if element.terms:
                return self._index_term(element)
            case e.Math():
                formula = plain_text(children)
                if element.notation == "latexmath":
                    return [nodes.math(formula, formula)]
                return [nodes.literal(formula, formula, classes=["asciimath"])]
            case e.LineBreak():
                return [elements.line_break()]
            case e.Html():
                return [nodes.raw("", element.markup, format="html")]
        return []  # A comment, or an index term without words.

    def _named(self, name: str | None, node: nodes.Node) -> list[nodes.Node]:
        if name and not self.is_copy:
            return [self.page.identify(nodes.target(), name), node]
        return [node]

    def _link(self, element: e.Link, children: _Children) -> list[nodes.Node]:
        if self.in_link:
            return self.convert(children)
        content = replace(self, in_link=True).convert(children)
        node = nodes.reference("", "", *content, refuri=element.url)
        if element.is_xref and self.page.conventions.resource_ids:
            node = resources.to_file(self.page, element.url, content)
        node["classes"] += element.roles
        extras = {
            "reftitle": element.title,
            "target": element.window,
            "rel": " ".join(element.relations),
        }
        node.attributes.update(item for item in extras.items() if item[1])
        return self._named(element.id, self.page.place(node, self.text.span(element.at)))

    def _xref(self, element: e.Xref, children: _Children) -> list[nodes.Node]:
        page, inside = self.page, replace(self, in_link=True)
        other = page.book.page_of(element)
        if isinstance(other, Unresolved) or (other and page.conventions.resource_ids):
            return self._resource(element, other, children)
        found = None if other else page.targets.xref(element.target, page.name)
        name = found[1].name if found else None
        if element.has_text:
            content = inside.convert(children)
        elif found and not self.is_copy:
            content = labels.reference_text(page, found[1], element.style, self._copied)
        else:
            title = found[1].title if found else None
            content = [nodes.Text(title or labels.fallback_text(page, element, other))]
        if self.in_link:
            return content
        if page.conventions.resource_ids and not name:
            return [resources.dead_link(page, element.target, content, self.text.span(element.at))]
        if name or not (other or element.target):
            name = name or labels.top_id(page)
            return [nodes.reference("", "", *content, refid=name, classes=list(element.roles))]
        pending = page.pending(element, other, *content)
        return [page.place(pending, self.text.span(element.at))]

    def _resource(
        self, element: e.Xref, other: str | Unresolved, children: _Children
    ) -> list[nodes.Node]:
        typed = resources.typed_id(element)
        content = replace(self, in_link=True).convert(children if element.has_text else [typed])
        if self.in_link:
            return content
        return [resources.to_page(self.page, element, other, content, self.text.span(element.at))]

    def _copied(self, title: Inline) -> list[nodes.Node]:
        return replace(self, text=title, in_link=True, is_copy=True).convert(title.nodes())

    def _image(self, element: e.Image, children: _Children) -> list[nodes.Node]:
        span, attributes = self.text.span(element.at), element.attributes
        options = attributes.get("opts", attributes.get("options", "")).split(",")
        alt = plain_text(children)
        if self.page.conventions.resource_ids and not element.alt_is_typed:
            alt = alt.rpartition(":")[2].rpartition("@")[2]
        node = media.image(self.page, element.uri, alt, attributes, options, span)
        node["classes"] += ["inline-image", *attributes.get("role", "").split()]
        if attributes.get("float") in ("left", "right"):
            node["align"] = attributes["float"]
        return self._named(
            attributes.get("id"),
            node if self.in_link else media.linked(self.page, node, attributes),
        )

    def _icon(self, element: e.Icon, children: _Children) -> list[nodes.Node]:
        attributes, alt = element.attributes, plain_text(children)
        node = nodes.inline("", f"[{alt}]")
        if element.mode == "font" and (shape := shape_of(element.name, attributes.get("set", ""))):
            name = alt if element.alt_is_typed else attributes.get("title") or alt
            node = icons.icon(shape, name, attributes)
        shown = node if self.in_link else media.linked(self.page, node, attributes)
        classes = ["icon", *attributes.get("role", "").split()]
        return self._named(attributes.get("id"), nodes.inline("", "", shown, classes=classes))

    def _index_term(self, element: e.IndexTerm) -> list[nodes.Node]:
        terms = [term.replace(";", ",") for term in element.terms]
        target = self.page.identify(nodes.target())
        # Sphinx's index has two levels.
        entry = "; ".join(filter(None, (terms[0], ", ".join(terms[1:]))))
        return [addnodes.index(entries=[("single", entry, target["ids"][0], "", None)]), target]


def _keys(element: e.Keys) -> list[nodes.Node]:
    sequence: list[nodes.Node] = []
    for key in element.keys:
        sequence += nodes.Text("+"), nodes.literal("", key, classes=["kbd"])
    return sequence[1:]
