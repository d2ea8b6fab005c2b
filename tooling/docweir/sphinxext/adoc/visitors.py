"""How the nodes in `elements` are written."""

from html import escape
from posixpath import join
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator
from sphinx.writers.latex import LaTeXTranslator

from docweir.sphinxext.adoc import elements, icons


def setup(app: Sphinx) -> None:
    app.add_node(elements.unshown_title, html=(_visit_unshown_title, None))
    app.add_node(elements.code_block, html=(_visit_code, _close))
    app.add_node(elements.line_break, html=(_visit_break, None), latex=(_visit_latex_break, None))
    app.add_node(elements.icon, html=(icons.visit, None))
    app.add_node(elements.collapsible, html=(_visit_collapsible, _close))
    app.add_node(elements.summary, html=(_visit_summary, _close))
    app.add_node(elements.absent_image, html=(_visit_absent_image, None))
    app.add_node(elements.player, html=(_visit_player, None))
    app.add_node(elements.passthrough, html=(_visit_passthrough, _close))
    app.add_node(elements.drawing, html=(_visit_drawing, None))
    app.add_node(elements.countdown, html=(_visit_countdown, _close))
    app.add_node(elements.callout, html=(_visit_callout, None))
    app.add_node(elements.callout_list, html=(_visit_callout_list, _close))
    app.add_node(elements.callout_item, html=(_visit_callout_item, _close))


def _visit_unshown_title(writer: HTML5Translator, node: nodes.Element) -> None:
    if node.get("for-screen-readers"):
        writer.body.append(f'<h1 class="unshown">{escape(node.astext())}</h1>\n')
    raise nodes.SkipNode


def _close(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(writer.context.pop())


def _visit_code(writer: HTML5Translator, node: nodes.Element) -> None:
    language = node["language"]
    classes = f"highlight-{language} notranslate listing"
    writer.body.append(writer.starttag(node, "div", "", CLASS=classes))
    if node.rawsource != node.astext():  # It has markup, which takes the place of highlighting.
        writer.body.append('<div class="highlight"><pre>')
        writer.context.append("</pre></div></div>\n")
        return
    html = writer.highlighter.highlight_block(
        node.get("code", node.rawsource),
        language,
        opts={**writer.config.highlight_options.get(language, {}), "stripnl": False},
        force=True,
        location=node,
        linenos=node["linenos"] and "inline",
        **node["highlight_args"],
    )
    marks: dict[int, list[int | str]] = node.get("marks", {})
    writer.body += _with_marks(html, marks, node.get("icons", False)), "</div>\n"
    raise nodes.SkipNode


def _with_marks(html: str, marks: dict[int, list[int | str]], as_icons: bool) -> str:
    """Add callouts to the ends of lines. Pygments keeps those, and closes its spans in each."""
    if not marks:
        return html
    code, closing, rest = html.rpartition("</pre>")
    lines = code.split("\n")
    lines += [""] * (max(marks) + 1 - len(lines))
    for index, parts in marks.items():
        lines[index] += "".join(
            escape(part) if isinstance(part, str) else _mark(part, as_icons) for part in parts
        )
    return "\n".join(lines) + closing + rest


def _mark(number: int | str, is_icon: bool, text: str = "({})") -> str:
    """Write a callout's number. The style sheet draws an icon, and hides the text beside it."""
    if not is_icon:
        return f'<span class="conum">{number}</span>'
    icon = f'<i class="conum" data-value="{number}"></i>'
    return f'{icon}<b class="conum-text">{text.format(number)}</b>'


def _visit_callout(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(_mark(node.astext(), True))
    raise nodes.SkipNode


def _visit_callout_list(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(writer.starttag(node, "table", role="presentation"))
    writer.context.append("</table>\n")


def _visit_callout_item(writer: HTML5Translator, node: nodes.Element) -> None:
    number = _mark(node.parent.index(node) + 1, True, "{}")
    writer.body.append(f"{writer.starttag(node, 'tr', '')}<td>{number}</td><td>")
    writer.context.append("</td></tr>\n")


def _visit_break(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append("<br />")
    raise nodes.SkipNode


def _visit_latex_break(writer: LaTeXTranslator, node: nodes.Element) -> None:
    writer.body.append(r"\leavevmode\newline{}")
    raise nodes.SkipNode


def _visit_collapsible(writer: HTML5Translator, node: nodes.Element) -> None:
    attributes = {"open": "open"} if node["open"] else {}
    writer.body.append(writer.starttag(node, "details", "\n", False, **attributes))
    writer.context.append("</details>\n")


def _visit_countdown(writer: HTML5Translator, node: nodes.Element) -> None:
    start = {"start": node["start"]} if "start" in node else {}
    opening = writer.starttag(node, "ol", CLASS=node["enumtype"], reversed="reversed", **start)
    writer.body.append(opening)
    writer.context.append("</ol>\n")


def _visit_summary(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(writer.starttag(node, "summary", ""))
    writer.context.append("</summary>\n")


def _visit_absent_image(writer: HTML5Translator, node: nodes.Element) -> None:
    source = node["uri"].replace(" ", "%20")
    writer.body.append(writer.emptytag(node, "img", "", src=source, alt=node.astext()))
    raise nodes.SkipNode


def _visit_drawing(writer: HTML5Translator, node: nodes.Element) -> None:
    sizes = {side: node[side] for side in ("width", "height") if side in node}
    if "markup" in node:
        style = "".join(f"{s}: {v}{'px' * v[-1].isdigit()};" for s, v in sizes.items())
        opening = writer.starttag(node, "span", "", CLASS="drawing", style=style)
        writer.body.append(f"{opening}{node['markup']}</span>")
    else:
        source, copies = node["uri"], writer.builder.images
        source = join(writer.builder.imgpath, quote(copies[source])) if source in copies else source
        opening = writer.starttag(node, "object", "", type="image/svg+xml", data=source, **sizes)
        writer.body.append(f"{opening}{escape(node['alt'])}</object>")
    raise nodes.SkipNode


def _visit_player(writer: HTML5Translator, node: nodes.Element) -> None:
    tag, link = node["tag"], node[0]
    assert isinstance(link, nodes.Element)
    source = node["uri"]
    if "filename" in link and writer.builder.download_support:
        source = join(writer.builder.dlpath, quote(link["filename"]))
    opening = writer.starttag(node, tag, "", src=source + node["fragment"], **node["options"])
    fallback = "" if tag == "iframe" else f"Your browser does not support the {tag} tag."
    writer.body.append(f"{opening}{fallback}</{tag}>\n")
    raise nodes.SkipNode


def _visit_passthrough(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body += [f'<span id="{escape(name)}"></span>' for name in node["ids"]]
    writer.context.append("\n")
