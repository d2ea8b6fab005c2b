"""Pages, their sections, and the toctrees that put them in order."""

from collections.abc import Iterable
from dataclasses import replace

from docutils import nodes
from sphinx import addnodes
from sphinx.util.nodes import clean_astext

from docweir.build.exports.pdf.document import (
    Document,
    Place,
    anchor,
    anchors,
    content,
    draw,
    take_label,
    write,
)
from docweir.build.exports.pdf.links import to_page
from docweir.build.exports.pdf.syntax import NOTHING, Code, call, join, label, string
from docweir.build.exports.pdf.text import words
from docweir.sphinxext.antora.navigation import MenuItem

_NEW_PAGE = "colbreak(weak:true)"
_HEADING_SCALE = 1.8  # That of the largest, so that its long words are cut in time.


def front_section(document: Document) -> nodes.section | None:
    """Return the section whose title is on the title page."""
    tree = document.trees.get(document.volume.front or "")
    return next((node for node in tree or () if isinstance(node, nodes.section)), None)


def page(name: str, place: Place) -> Code:
    """Write a page and those that it lists, unless it is in another PDF or already written."""
    document = place.document
    if name in document.written or name not in document.trees:
        return NOTHING
    document.written.add(name)
    place = Place(document, name, document.paper.text_width, level=place.level)
    tree = document.trees[name]
    is_titled = any(isinstance(node, nodes.section) for node in tree)
    top = anchor("", place) if name == document.volume.front or not is_titled else NOTHING
    own = _with_following(tree.children, place)
    below = replace(place, level=place.level + (is_titled and name != document.volume.front))
    return join((top, own, *(_listed(toctree, below) for toctree in place.after_page)))


def _with_following(children: list[nodes.Node], place: Place) -> Code:
    place = replace(place, after_section=[])
    own = [write(child, place) for child in children]
    return join((*own, *(_listed(toctree, place) for toctree in place.after_section)))


def _listed(toctree: addnodes.toctree, place: Place) -> Code:
    """Write the pages of a toctree. A caption in the site's navigation is a heading over them."""
    caption = toctree.get("hidden") and toctree.get("caption")
    inside = replace(place, level=place.level + bool(caption))
    pages = join([page(name, inside) for name in toctree["includefiles"]])
    return _group(caption, pages, toctree, place) if caption else pages


def menu_entries(entries: Iterable[MenuItem], place: Place) -> Code:
    """Write the pages of an Antora component, nested as in its navigation."""
    parts: list[Code] = []
    for entry in entries:
        own = page(entry.page, place) if entry.page else NOTHING
        below = menu_entries(entry.children, replace(place, level=place.level + 1))
        parts += (
            (own, below)
            if own != NOTHING
            else [_group(entry.text, below, nodes.Text(entry.text), place)]
        )
    return join(parts)


def _group(title: str, pages: Code, node: nodes.Node, place: Place) -> Code:
    if pages == NOTHING:
        return NOTHING
    text = words(title, node, place)
    heading = call("heading", text, level=str(place.level), supplement=f"[#({text})]")
    return join((_NEW_PAGE if place.level == 1 else NOTHING, heading, pages))


@draw.register
def _(node: nodes.section, place: Place) -> Code:
    title = node[0] if node.children and isinstance(node[0], nodes.title) else None
    if title is None:
        return join((anchors(node, place), content(node, place)))
    if node is front_section(place.document):
        rest = [child for child in node[1:] if not is_byline(child)]
        return join((anchors(node, place), _with_following(rest, place)))
    has_parts = any(isinstance(child, nodes.section) for child in node)
    new_page = _NEW_PAGE if place.level == 1 and has_parts else NOTHING
    heading = _heading(node, title, place)
    return join(
        (new_page, heading, _with_following(node[1:], replace(place, level=place.level + 1)))
    )


def is_byline(node: nodes.Node) -> bool:
    return isinstance(node, nodes.paragraph) and node["classes"] == ["details"]


def _heading(section: nodes.section, title: nodes.title, place: Place) -> Code:
    # In reStructuredText, the ID that a writer chose comes after the one made from the title.
    name = take_label(section["ids"][-1], place) if section["ids"] else None
    others = join((anchor("", place), anchors(section, place), anchors(title, place)))
    large = replace(place, size=place.size * _HEADING_SCALE)
    number = words(_number(section, place), title, large)
    # The contents repeat a heading's body, so links, anchors and footnotes are only in `shown`.
    plain = join((number, content(title, replace(large, in_link=True, is_copy=True))))
    shown = join((others, number, content(title, large)))
    heading = call("heading", plain, level=str(place.level), supplement=f"[#({shown})]")
    return f"[#{heading}#{label(name)}]" if name else heading


def _number(section: nodes.section, place: Place) -> str:
    """Return the number that a toctree with `:numbered:` gives a section."""
    numbers = place.document.env.toc_secnumbers.get(place.page, {})
    number = numbers.get(f"#{section['ids'][0]}", numbers.get("")) if section["ids"] else None
    return f"{'.'.join(map(str, number))}. " if number else ""


@draw.register
def _(node: addnodes.toctree, place: Place) -> Code:
    if node.get("hidden"):  # It belongs to no section, wherever it is typed.
        place.after_page.append(node)
        return NOTHING
    place.after_section.append(node)
    titles, items = place.document.env.titles, []
    for title, target in node["entries"]:
        if target in titles:
            text = words(title or clean_astext(titles[target]), node, place)
            items.append(to_page(target, "", text, place))
        elif "://" in target:
            items.append(call("link", string(target), words(title or target, node, place)))
    caption = node.get("caption")
    above = call("block-title", words(caption, node, place)) if caption and items else NOTHING
    return join((above, call("list", *items) if items else NOTHING))
