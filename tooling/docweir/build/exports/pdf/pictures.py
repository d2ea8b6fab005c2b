"""Images and formulas."""

import hashlib
import re
from pathlib import Path

from docutils import nodes
from sphinx.util.images import get_image_size

from docweir.build.exports.pdf.document import Place, content, draw, report
from docweir.build.exports.pdf.syntax import Code, call, join, points, string
from docweir.build.exports.pdf.text import words
from docweir.sphinxext.adoc import elements

_PIXEL = 0.75
_UNITS = {"": _PIXEL, "px": _PIXEL, "pt": 1, "pc": 12, "in": 72, "cm": 28.35, "mm": 2.835}
_MEASURE = re.compile(r"([0-9]*\.?[0-9]+) *([a-z%]*)")
_TALLEST = 0.85  # Of the page's text, so that a caption fits too.


@draw.register
def _(node: nodes.image, place: Place) -> Code:
    env = place.document.env
    file = Path(env.srcdir, node["uri"])
    if node["uri"] not in env.images and not file.is_relative_to(env.doctreedir):
        return _absent(node.get("alt") or node["uri"], node, place)
    try:
        data = file.read_bytes()
    except OSError:  # Sphinx has reported it.
        return _absent(node.get("alt") or node["uri"], node, place)
    name = _add(data, file.suffix, node, place)
    width = _width(node, get_image_size(file), place)
    alt = node.get("alt") or file.name
    picture = call("picture", name, string(alt), points(width) if width else "auto")
    if isinstance(node.parent, nodes.TextElement) and not _is_linked_block(node):
        return call("box", picture, baseline="20%")
    side = node.get("align")
    return call("block", call("align", side, picture) if side in ("center", "right") else picture)


def _is_linked_block(node: nodes.image) -> bool:
    link = node.parent
    return isinstance(link, nodes.reference) and not isinstance(link.parent, nodes.TextElement)


def _add(data: bytes, suffix: str, node: nodes.Element, place: Place) -> Code:
    """Copy a picture to where Typst can read it, and return the code that names the copy."""
    name = f"file{hashlib.sha256(data).hexdigest()[:16]}"
    file = place.document.typesetter.folder / name
    # Without a suffix that it knows, Typst tells the format by the bytes, as browsers do.
    file = file.with_suffix(suffix.lower() if suffix.lower() in (".svg", ".svgz") else ".bin")
    if not file.exists():
        file.write_bytes(data)
    place.document.pictures[file.name].append(node)
    return call("files.at", string(file.name))


def _width(node: nodes.image, pixels: tuple[int, int] | None, place: Place) -> float | None:
    width, height = (_length(node.get(side, ""), place) for side in ("width", "height"))
    if not pixels or min(pixels) <= 0:
        return width and min(width, place.width)
    shape = pixels[0] / pixels[1]
    wanted = (width or (height and height * shape) or pixels[0] * _PIXEL) * node.get("scale", 100)
    return float(
        min(wanted / 100, place.width, place.document.paper.text_height * _TALLEST * shape)
    )


def _length(measure: object, place: Place) -> float | None:
    match = _MEASURE.fullmatch(str(measure))
    units = {**_UNITS, "%": place.width / 100, "em": place.size, "ex": place.size / 2}
    return float(match[1]) * units[match[2]] if match and match[2] in units else None


def _absent(text: str, node: nodes.Element, place: Place) -> Code:
    return call("absent", words(text, node, place))


@draw.register
def _(node: elements.absent_image, place: Place) -> Code:
    return _absent(node.astext(), node, place)


@draw.register
def _(node: nodes.figure, place: Place) -> Code:
    is_centred = node.get("align") == "center" or "text-center" in node["classes"]
    body = content(node, place)
    is_short = not any(isinstance(child, nodes.legend | nodes.literal_block) for child in node)
    body = call("align", "center", body) if is_centred else body
    return call("block", body, width="100%", breakable="false" if is_short else None)


@draw.register
def _(node: nodes.math | nodes.math_block, place: Place) -> Code:
    if isinstance(node, nodes.math):
        return _formula(node.astext(), node, place)
    # Sphinx sets each part in an environment that aligns its lines.
    parts = [part for part in node.astext().split("\n\n") if part.strip()]
    aligned = [
        rf"\begin{{align*}}{part}\end{{align*}}"
        if r"\\" in part and r"\begin" not in part
        else part
        for part in parts
    ]
    number = string(f"({node['number']})") if node.get("number") else "none"
    return call("equation", number, join(call("block", _formula(p, node, place)) for p in aligned))


def _formula(latex: str, node: nodes.Element, place: Place) -> Code:
    """Draw a formula as SVG. In Typst's own notation, a writer's text would become code."""
    from ziamath.zmath import Latex

    try:
        formula = Latex(latex, size=place.size, inline=isinstance(node, nodes.math))
        if unknown := re.search(r"<m[io]>(\\[A-Za-z]+)", formula.mathmlstr()):
            raise ValueError(f"{unknown[1]} is unknown")
        svg = formula.svg()
    except Exception as error:  # ziamath's errors have no common class.
        cause = str(error) or type(error).__name__
        report(node, "unsupported", f"the PDF has this formula as typed: {cause}")
        return call("mono", words(latex, node, place))
    box = re.search(r'viewBox="\S+ (\S+) (\S+) ([^"]+)"', svg)
    assert box
    width, depth = min(float(box[2]), place.width), float(box[1]) + float(box[3])
    picture = call("picture", _add(svg.encode(), ".svg", node, place), string(latex), points(width))
    return call("box", picture, baseline=points(depth))
