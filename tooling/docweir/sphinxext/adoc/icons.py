"""Font icons as drawings inside the page, so that a site has no font and only the icons it uses."""

import re
from collections.abc import Mapping
from html import escape

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator

from docweir.formats.asciidoc.icons import Shape
from docweir.sphinxext.adoc import elements

_CREDIT = "<!-- Font Awesome, CC BY 4.0, fontawesome.com/license -->"
_SIZES = {"2xs": 0.625, "xs": 0.75, "sm": 0.875, "lg": 1.33, "xl": 1.5, "2xl": 2}
_SIZES |= {f"{factor}x": factor for factor in range(1, 11)}
_FLIPS = {"horizontal": "-1 1", "vertical": "1 -1", "both": "-1 -1"}
_FIXED_WIDTH = 1.25


def icon(shape: Shape, name: str, attributes: Mapping[str, str]) -> elements.icon:
    """Make the node of an icon that is called `name`, for whoever cannot see it."""
    words = re.findall(r"(?:fa-)?(\w+)", attributes.get("size", ""))
    size = next((_SIZES[word] for word in words if word in _SIZES), 1)
    width, height, transform = shape.width, shape.height, ""
    if (flip := attributes.get("flip")) in _FLIPS:  # As in Asciidoctor, it wins over `rotate`.
        transform = f"scale({_FLIPS[flip]})"
    elif (angle := attributes.get("rotate")) in ("90", "180", "270"):
        transform = f"rotate({angle})"
        width, height = (width, height) if angle == "180" else (height, width)
    if "fw" in words:
        width = max(width, round(shape.height * _FIXED_WIDTH))
    centred = f"{transform} translate({-shape.width / 2:g} {-shape.height / 2:g})".lstrip()
    node = elements.icon("", f"[{name}]", alt=name, tooltip=attributes.get("title", ""))
    node["box"] = f"{-width / 2:g} {-height / 2:g} {width} {height}"
    node["drawing"] = f'<path fill="currentColor" transform="{centred}" d="{shape.path}"/>'
    node["ems"] = tuple(round(size * side / shape.height, 3) for side in (width, height))
    return node


def svg(node: nodes.Element, attributes: str = "") -> str:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{node["box"]}"{attributes}>'
    return f"{opening}{_CREDIT}{node['drawing']}</svg>"


def visit(writer: HTML5Translator, node: nodes.Element) -> None:
    if writer.builder.name.startswith("epub"):  # Its manifest would have to list each such page.
        writer.body.append(escape(node.astext()))
        raise nodes.SkipNode
    width, height = node["ems"]
    drawing = svg(node, f' style="width:{width}em;height:{height}em" aria-hidden="true"')
    tooltip = f' title="{escape(node["tooltip"])}"' if node["tooltip"] else ""
    name = f'<span class="icon-name">{escape(node["alt"])}</span>'
    writer.body.append(f'<span class="font-icon"{tooltip}>{drawing}{name}</span>')
    raise nodes.SkipNode
