"""Paragraphs, lists and boxes."""

from dataclasses import replace

from docutils import nodes
from sphinx import addnodes
from sphinx.locale import admonitionlabels

from docweir.build.exports.pdf.document import Place, anchors, content, draw, write
from docweir.build.exports.pdf.inlines import with_roles
from docweir.build.exports.pdf.syntax import NOTHING, Code, call, join, string
from docweir.build.exports.pdf.text import words
from docweir.sphinxext.adoc import elements

# How much narrower each makes its content, as template.typ draws them.
_INDENT, _BOX = 18, 20
_NUMBERINGS = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_UNMARKED = {"checklist", "none", "no-bullet", "unstyled", "unnumbered"}
_ALARMS = {"warning", "danger", "error"}
_CAUTIONS = {"caution", "important", "attention"}


@draw.register(nodes.Invisible)
@draw.register(nodes.system_message)
@draw.register(nodes.meta)
@draw.register(nodes.classifier)  # It is drawn beside its term.
@draw.register(addnodes.tabular_col_spec)
@draw.register(addnodes.highlightlang)
def _(node: nodes.Element, place: Place) -> Code:  # type: ignore[misc]
    return content(node, place) if isinstance(node, nodes.target) else NOTHING


@draw.register
def _(node: nodes.paragraph | nodes.line | addnodes.centered, place: Place) -> Code:
    text = with_roles(node, content(node, place))
    if isinstance(node, nodes.line):
        return join((text, "linebreak()"))
    if isinstance(node.parent[0], nodes.label) and node.parent[1] is node:
        return join((text, "parbreak()"))  # It follows the mark of a footnote or a citation.
    return call("para", _aligned(node, text))


def _aligned(node: nodes.Element, code: Code) -> Code:
    if "text-center" in node["classes"] or isinstance(node, addnodes.centered):
        return call("align", "center", code)
    return call("align", "right", code) if "text-right" in node["classes"] else code


@draw.register
def _(node: nodes.line_block, place: Place) -> Code:
    if isinstance(node.parent, nodes.line_block):
        return call("indented", content(node, place.narrowed(_INDENT)))
    return call("block", content(node, place))


@draw.register
def _(node: nodes.title | nodes.subtitle | nodes.rubric | nodes.caption, place: Place) -> Code:
    if isinstance(node, nodes.rubric) and node.astext() == "Footnotes":
        return NOTHING  # Sphinx's convention: the heading of notes that now are elsewhere.
    text = join((_figure_number(node.parent, place), content(node, place)))
    if "discrete" in node["classes"]:
        level = str(node.get("heading-level", 2) - 1 or 1)
        return call("heading", NOTHING, level=level, outlined="false", supplement=f"[#({text})]")
    return call("below" if isinstance(node.parent, nodes.figure) else "block-title", text)


def _figure_number(node: nodes.Element, place: Place) -> Code:
    """Return what `numfig` puts before the caption of a figure, a table or a listing."""
    env = place.document.env
    if not (env.config.numfig and node["ids"]):
        return NOTHING
    kind = env.domains.standard_domain.get_enumerable_node_type(node) or ""
    number = env.toc_fignumbers.get(place.page, {}).get(kind, {}).get(node["ids"][0])
    if not number or kind not in env.config.numfig_format:
        return NOTHING
    return words(env.config.numfig_format[kind] % ".".join(map(str, number)) + " ", node, place)


@draw.register
def _(node: nodes.transition, place: Place) -> Code:
    return NOTHING if "footnotes" in node["classes"] else "rule"


@draw.register
def _(node: nodes.container | nodes.compound | nodes.legend, place: Place) -> Code:
    if isinstance(node, elements.collapsible) or {"exampleblock", "sd-card"} & set(node["classes"]):
        return call("framed", content(node, place.narrowed(_BOX)))
    return join(("parbreak()", content(node, place), "parbreak()"))


@draw.register
def _(node: nodes.sidebar | nodes.topic, place: Place) -> Code:
    return call("framed", content(node, place.narrowed(_BOX)), fill="tint")


@draw.register
def _(node: nodes.block_quote, place: Place) -> Code:
    return call("quoted", content(node, place.narrowed(_BOX)))


@draw.register
def _(node: nodes.attribution, place: Place) -> Code:
    return call("para", call("text", join(('"— "', content(node, place))), fill="muted"))


@draw.register(nodes.Admonition)
def _(node: nodes.Element, place: Place) -> Code:  # type: ignore[misc]
    if isinstance(node, addnodes.desc):
        return content(node, place)
    inside, children = place.narrowed(_BOX), node.children
    if children and isinstance(children[0], nodes.title):
        title, children = content(children[0], inside), children[1:]
    elif node.tagname in admonitionlabels:
        title = words(str(admonitionlabels[node.tagname]), node, inside)
    else:  # Such as "versionadded", whose text says what it is.
        return content(node, place)
    names = {node.tagname, *node["classes"]}
    colour = "alarm" if names & _ALARMS else "caution" if names & _CAUTIONS else "accent"
    colour = "advice" if names & {"tip", "hint"} else colour
    return call("admonition", colour, title, join([write(child, inside) for child in children]))


@draw.register
def _(node: nodes.bullet_list, place: Place) -> Code:
    marker = NOTHING if _UNMARKED & set(node["classes"]) else None
    return _list("list", node, place, marker=marker)


@draw.register
def _(node: nodes.enumerated_list, place: Place) -> Code:
    if _UNMARKED & set(node["classes"]):
        return _list("list", node, place, marker=NOTHING)
    if "callouts" in node["classes"]:
        return _list("enum", node, place, numbering="conum")
    step = -1 if isinstance(node, elements.countdown) else 1
    start = int(node.get("start", len(node) if step < 0 else 1))
    form = (
        node.get("prefix", ""),
        _NUMBERINGS.get(node.get("enumtype"), "1"),
        node.get("suffix", "."),
    )
    numbering = call("counting", *map(string, form), str(start), str(step))
    return _list("enum", node, place, numbering=numbering)


def _list(function: str, node: nodes.Element, place: Place, **options: Code | None) -> Code:
    inside = place.narrowed(_INDENT + 4)
    items = [write(item, inside) for item in node.children]
    is_tight = all(len(item.children) < 2 for item in node.children)
    return call(function, *items, tight="false", spacing="0.8em" if is_tight else None, **options)


@draw.register
def _(node: nodes.list_item | nodes.definition_list_item, place: Place) -> Code:
    return content(node, place)


@draw.register
def _(node: nodes.term | nodes.field_name, place: Place) -> Code:
    parts, following = [content(node, place)], node.parent[node.parent.index(node) + 1 :]
    for sibling in following:
        if not isinstance(sibling, nodes.classifier):
            break
        parts += '" : "', call("emph", content(sibling, place))
    return call("block-title", join(parts))


@draw.register
def _(
    node: nodes.definition | nodes.field_body | nodes.description | addnodes.desc_content,
    place: Place,
) -> Code:
    body = content(node, place.narrowed(_INDENT))
    return NOTHING if body == NOTHING else call("indented", body)


@draw.register
def _(node: nodes.option_group | addnodes.desc_signature, place: Place) -> Code:
    """Draw a signature from its text, since its nodes lack the brackets and commas."""
    lines: list[nodes.Node] = [
        line for line in node.children if isinstance(line, addnodes.desc_signature_line)
    ]
    inside = replace(place, in_code=True)
    texts = [join((words(line.astext(), node, inside), "linebreak()")) for line in lines or [node]]
    within = [anchors(part, place) for part in node.findall(nodes.Element)]
    return call("block-title", call("mono", join((*within, *texts))))


@draw.register
def _(node: addnodes.hlist, place: Place) -> Code:
    count = max(len(node), 1)
    inside = replace(place, width=place.width / count)
    return call("grid", *(content(column, inside) for column in node), columns=f"(1fr,)*{count}")
