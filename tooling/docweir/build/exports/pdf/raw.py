"""Raw text, which is never for Typst. Of HTML, readers get words and tables."""

import html
import re
from html.parser import HTMLParser

from docutils import nodes

from docweir.build.exports.pdf.document import Place, content, draw, report
from docweir.build.exports.pdf.syntax import NOTHING, Code, call
from docweir.sphinxext.adoc import elements

_SHOWN_TAGS = frozenset({"img", "svg", "video", "audio", "iframe", "object", "embed", "canvas"})
_BLOCK_TAGS = re.compile("p|div|li|dt|dd|h[1-6]|pre|summary|caption|table|tr")


@draw.register
def _(node: nodes.raw, place: Place) -> Code:
    formats, markup = node.get("format", "").split(), node.astext()
    if "latex" in formats and markup.strip() in (r"\clearpage", r"\newpage", r"\pagebreak"):
        return "colbreak(weak:true)"
    if "html" not in formats:
        return NOTHING
    code = _from_html(markup, node, place)
    return code if isinstance(node.parent, nodes.TextElement) else call("para", code)


@draw.register
def _(node: elements.passthrough, place: Place) -> Code:
    """Draw a passthrough as a whole, since each of its tags is a node and a table needs all."""
    if not all(isinstance(child, nodes.raw | nodes.Text) for child in node.children):
        return call("para", content(node, place))
    parts = (c.astext() if isinstance(c, nodes.raw) else html.escape(c.astext()) for c in node)
    return call("para", _from_html("".join(parts), node, place))


def _from_html(markup: str, node: nodes.Element, place: Place) -> Code:
    parser = _Html()
    parser.feed(markup)
    parser.close()
    if parser.lost:
        report(node, "html", f"the PDF leaves out the <{parser.lost}> in this HTML")
    parser.top.parent = node  # For the place of a character that no font has.
    return content(parser.top, place)


class _Html(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.top = nodes.inline()
        self.lost: str | None = None
        self._open: nodes.Element = self.top  # Where text goes.
        self._tables: list[tuple[nodes.tbody, nodes.Element]] = []  # With what each is in.
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_hidden = tag in ("script", "style")
        if tag in _SHOWN_TAGS:
            self.lost = self.lost or tag
        elif tag == "br":
            self._open += elements.line_break()
        elif tag in ("td", "th") and self._tables:
            self._start_cell(tag, dict(attrs))
        elif tag == "tr" and self._tables:
            self._tables[-1][0].append(nodes.row())
        elif tag == "table":
            self._tables.append((nodes.tbody(), self._open))
        elif _BLOCK_TAGS.fullmatch(tag):
            self._open += nodes.paragraph()  # An empty one only ends the text before it.

    def _start_cell(self, tag: str, attributes: dict[str, str | None]) -> None:
        body = self._tables[-1][0]
        if not body.children:
            body += nodes.row()
        self._open = nodes.entry(classes=["header"] if tag == "th" else [])
        for name, span in (("morecols", "colspan"), ("morerows", "rowspan")):
            if re.fullmatch("[1-9][0-9]?", attributes.get(span) or ""):
                self._open[name] = int(attributes[span] or 1) - 1
        row = body[-1]
        assert isinstance(row, nodes.row)
        row += self._open

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        if tag == "table" and self._tables:
            body, self._open = self._tables.pop()
            self._open += nodes.table("", nodes.tgroup("", body))
        elif _BLOCK_TAGS.fullmatch(tag):
            self._open += nodes.paragraph()

    def handle_data(self, data: str) -> None:
        starts_line = not self._open.children or not isinstance(self._open[-1], nodes.Text)
        text = data.lstrip() if starts_line else data
        if text and not self._is_hidden:
            self._open += nodes.Text(text)

    def close(self) -> None:
        super().close()
        while self._tables:
            self.handle_endtag("table")
