"""Lists of every kind."""

import re

from docutils import nodes

from docweir.formats.asciidoc.tree import ListBlock, ListItem
from docweir.sphinxext.adoc import elements
from docweir.sphinxext.adoc.converter import Converter

_NUMBERINGS = ("arabic", "loweralpha", "upperalpha", "lowerroman", "upperroman")


def convert(converter: Converter, block: ListBlock) -> nodes.Element:
    if block.context == "dlist":
        return _descriptions(converter, block)
    node = nodes.bullet_list(bullet="*") if block.context == "ulist" else _numbered(block)
    kind = nodes.list_item
    if block.context == "colist" and converter.page.callouts_are_icons:
        node, kind = elements.callout_list(**node.attributes), elements.callout_item
    if block.style and block.style not in _NUMBERINGS:
        node["classes"].append(block.style)
    if any(item.checked is not None for item in block.items):
        node["classes"].append("checklist")
    for item in block.items:
        node += converter.page.finish(kind("", *content(converter, item)), item)
    return node


def _numbered(block: ListBlock) -> nodes.Element:
    numbering = block.style if block.style in _NUMBERINGS else "arabic"
    kind = elements.countdown if "reversed" in block.options else nodes.enumerated_list
    node = kind(enumtype=numbering, prefix="", suffix=".")
    if re.fullmatch("-?[0-9]{1,9}", block.attributes.get("start", "")):
        node["start"] = int(block.attributes["start"])
    if block.context == "colist":
        node["classes"].append("callouts")
    return node


def content(converter: Converter, item: ListItem) -> list[nodes.Node]:
    made: list[nodes.Node] = []
    if item.text and (text := converter.inline(item.text)):
        if item.checked is not None:
            text.insert(0, nodes.Text("✓ " if item.checked else "❏ "))
        made.append(converter.page.place(nodes.paragraph("", "", *text), item.span))
    return made + converter.blocks(item.blocks)


def _descriptions(converter: Converter, block: ListBlock) -> nodes.Element:
    if block.style == "qanda":
        return _questions(converter, block)
    if block.style == "horizontal":
        return _side_by_side(converter, block)
    node = nodes.definition_list(classes=[block.style] if block.style else [])
    for item in block.items:
        terms = [nodes.term("", "", *converter.inline(term)) for term in item.terms]
        definition = nodes.definition("", *content(converter, item))
        node += converter.page.place(nodes.definition_list_item("", *terms, definition), item.span)
    return node


def _questions(converter: Converter, block: ListBlock) -> nodes.Element:
    node = nodes.enumerated_list(enumtype="arabic", prefix="", suffix=".", classes=["qanda"])
    for item in block.items:
        questions = [
            nodes.paragraph("", "", nodes.emphasis("", "", *converter.inline(term)))
            for term in item.terms
        ]
        node += nodes.list_item("", *questions, *content(converter, item))
    return node


def _side_by_side(converter: Converter, block: ListBlock) -> nodes.Element:
    body = nodes.tbody()
    for item in block.items:
        terms: list[nodes.Node] = []
        for term in item.terms:
            terms += elements.line_break(), nodes.Text("\n"), *converter.inline(term)
        label = nodes.entry("", nodes.paragraph("", "", *terms[2:]))
        body += nodes.row("", label, nodes.entry("", *content(converter, item)))
    group = nodes.tgroup("", *(nodes.colspec(colwidth=width) for width in (25, 75)), body, cols=2)
    return nodes.table("", group, classes=["colwidths-auto", "horizontal"])
