"""Inline markup."""

from dataclasses import replace

from docutils import nodes
from sphinx import addnodes

from docweir.build.exports.pdf.document import Place, content, draw
from docweir.build.exports.pdf.syntax import NOTHING, Code, call, join, label, string
from docweir.build.exports.pdf.text import width_of, words
from docweir.sphinxext.adoc import elements, icons

_STYLES = {
    nodes.emphasis: "emph",
    nodes.title_reference: "emph",
    addnodes.manpage: "emph",
    nodes.strong: "strong",
    nodes.subscript: "sub",
    nodes.superscript: "super",
}
_ROLES = {
    "mark": "highlight",
    "guilabel": "strong",
    "menuselection": "strong",
    "versionmodified": "emph",
    "underline": "underline",
    "overline": "overline",
    "line-through": "strike",
    "strike": "strike",
    "big": "text.with(size:1.2em)",
    "small": "text.with(size:0.85em)",
    "red": 'text.with(fill:rgb("d1242f"))',
    "green": 'text.with(fill:rgb("1a7f37"))',
    "blue": 'text.with(fill:rgb("0b5cad"))',
    "gray": "text.with(fill:muted)",
}


@draw.register(nodes.inline)
def _styled(node: nodes.Element, place: Place) -> Code:
    if "conum" in node["classes"]:
        return call("conum", string(node.astext()))
    code = content(node, place)
    style = next((style for kind, style in _STYLES.items() if isinstance(node, kind)), None)
    return with_roles(node, call(style, code) if style else code)


for _kind in _STYLES:
    draw.register(_kind, _styled)


def with_roles(node: nodes.Element, code: Code) -> Code:
    for role in node["classes"]:
        if role in _ROLES:
            code = call(_ROLES[role], code)
    return code


@draw.register
def _(node: nodes.literal, place: Place) -> Code:
    if place.in_code:
        return content(node, place)
    code = call("mono", content(node, replace(place, in_code=True)))
    text = node.astext()
    if "kbd" in node["classes"]:
        code = call("key", code)
    elif "-" in text and " " not in text and width_of(text, place.size, True) < place.width / 2:
        code = call("box", code)  # At the end of a line, its hyphen would look like the printer's.
    return with_roles(node, code)


@draw.register
def _(node: nodes.abbreviation, place: Place) -> Code:
    explained = f" ({node['explanation']})" if node.get("explanation") else ""
    return join((content(node, place), words(explained, node, place)))


@draw.register
def _(node: elements.icon, place: Place) -> Code:
    width, height = (f"{ems}em" for ems in node["ems"])
    return call("icon", string(icons.svg(node)), string(node["alt"]), width, height)


@draw.register
def _(node: elements.line_break, place: Place) -> Code:
    return "linebreak()"


@draw.register
def _(node: nodes.footnote_reference, place: Place) -> Code:
    document = place.document
    footnote = document.footnotes.get((place.page, node.get("refid", "")))
    if place.is_copy:
        return NOTHING
    if footnote is None:
        return call("super", content(node, place))
    if footnote in document.footnote_labels:
        return call("footnote", label(document.footnote_labels[footnote]))
    name = document.footnote_labels[footnote] = f"footnote {len(document.footnote_labels)}"
    below = Place(document, place.page, document.paper.text_width - 20)
    return f"[#{call('footnote', content(footnote, below))}#{label(name)}]"


@draw.register
def _(node: nodes.footnote, place: Place) -> Code:
    """Draw a footnote in place, unless the text refers to it: it is then at the page's foot."""
    if any((place.page, name) in place.document.footnotes for name in node["ids"]):
        return NOTHING
    return call("block", join((words(f"[{node[0].astext()}] ", node, place), content(node, place))))


@draw.register
def _(node: nodes.label, place: Place) -> Code:
    if isinstance(node.parent, nodes.footnote):
        return NOTHING
    return call("strong", join(('"["', content(node, place), '"] "')))
