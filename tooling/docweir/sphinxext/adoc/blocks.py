"""A book's blocks as docutils nodes."""

from collections.abc import Iterable
from functools import partial

from docutils import nodes

from docweir.formats.asciidoc import tree
from docweir.sphinxext.adoc import code, elements, labels, lists, media, resources, tables, tabs
from docweir.sphinxext.adoc.converter import Converter

_ADMONITIONS: dict[str, type[nodes.Element]] = {
    "Note": nodes.note,
    "Tip": nodes.tip,
    "Important": nodes.important,
    "Warning": nodes.warning,
    "Caution": nodes.caution,
}
_DEEPEST_HEADING = 6


class BookConverter(Converter):
    def book(self) -> nodes.section:
        """Convert the book to one section, as a page in reStructuredText is."""
        page, book = self.page, self.page.book
        name = labels.book_title(page)
        title: nodes.title = elements.unshown_title(name, name)
        # The site shows the title, whatever the page asks of Asciidoctor.
        is_shown = (
            page.conventions.site_header or not {"notitle", "noheader"} & book.attributes.keys()
        )
        if page.conventions.site_header:
            title["for-screen-readers"] = True
        if book.title and is_shown:
            title = nodes.title(name, "", *self.inline(book.title))
            title += [nodes.Text(" Manual Page")] if book.doctype == "manpage" else []
        top = nodes.section("", title, *self._byline(), *self.blocks(book.blocks))
        top["classes"] += ["asciidoc", *book.roles]
        if footnotes := self.footnotes.take():
            top += [nodes.transition(classes=["footnotes"]), *footnotes]
        if page.conventions.resource_ids:
            resources.publish_linked_files(page, top)
        return page.identify(page.place(top, book.span), labels.top_id(page))

    def _byline(self) -> list[nodes.Node]:
        book = self.page.book
        attributes = book.attributes
        parts = [f"{a.name} ({a.email})" if a.email else a.name for a in book.authors]
        if "revnumber" in attributes:
            parts.append(f"{attributes.get('version-label', '')} {attributes['revnumber']}".strip())
        parts += [attributes[name] for name in ("revdate", "revremark") if name in attributes]
        if not (parts and book.title) or "noheader" in attributes:
            return []
        return [nodes.paragraph("", " · ".join(parts), classes=["details"])]

    def blocks(self, blocks: Iterable[tree.Block]) -> list[nodes.Node]:
        return [node for block in blocks for node in self._block(block)]

    def _block(self, block: tree.Block) -> list[nodes.Node]:
        if isinstance(block, tree.Section) and block.context == "section":
            return [self._section(block)]
        if block.context == "preamble":
            return self.blocks(block.blocks)
        converted = self._titled(block)
        if not converted:
            return [self.page.identify(nodes.target(), block.id)] if block.id else []
        converted[-1]["classes"] += block.roles
        for node in converted:
            self.page.place(node, block.span)
        if not block.id:
            return [*converted]
        self.page.identify(converted[0], block.id)
        # LaTeX makes its labels from targets.
        return [nodes.target(refid=block.id), *converted]

    def _section(self, section: tree.Section) -> nodes.section:
        title = nodes.title(section.title.plain if section.title else "")
        if section.caption:
            title += nodes.Text(section.caption)
        elif section.name == "part" and section.number:
            title += nodes.Text(f"{section.number} ")
        elif section.number:
            title += nodes.inline("", f"{section.number} ", classes=["section-number"])
        title += self.inline(section.title) if section.title else []
        node = nodes.section("", self.page.place(title, section.span), *self.blocks(section.blocks))
        return self.page.finish(node if section.id else self.page.identify(node), section)

    def _title(self, block: tree.Block) -> list[nodes.Node]:
        if block.title is None:
            return []
        return [*([nodes.Text(block.caption)] if block.caption else []), *self.inline(block.title)]

    def _titled(self, block: tree.Block) -> list[nodes.Element]:
        """Return the block's node, after its title if that has no place inside."""
        title = self._title(block)
        above = [nodes.rubric("", "", *title, classes=["block-title"])] if title else []
        match block:
            case tree.Paragraph():
                content = self.inline(block.text)
                return [*above, nodes.paragraph("", "", *content)] if content else [*above]
            case tree.ListBlock():
                return [*above, lists.convert(self, block)]
            case tree.Diagram():
                caption = [nodes.caption("", "", *title)] if title else []
                return [
                    nodes.figure("", media.diagram(self.page, block), *caption, classes=["diagram"])
                ]
            case tree.Verbatim():
                return [*above, *self._verbatim(block)]
            case tree.Container(context="tabs"):
                return [*above, tabs.convert(self, block)]
            case tree.Container(context="quote" | "open"):
                return [*above, self._container(block, [])]
            case tree.Container():
                return [self._container(block, title)]
            case tree.Table() if block.columns and (block.head or block.body or block.foot):
                table = tables.convert(self, block)
                table[:0] = [nodes.title("", "", *title)] if title else []
                return [table]
            case tree.Media(context="image"):
                return [self._figure(block, title)]
            case tree.Media():
                return [*above, media.player(self.page, block)]
            case tree.Section():
                level = {"heading-level": min(block.level + 1, _DEEPEST_HEADING)}
                return [nodes.rubric("", "", *title, classes=["discrete"], **level)]
            case tree.Marker(context="thematic_break"):
                return [nodes.transition()]
            case tree.Marker(context="page_break"):
                return [
                    nodes.container(
                        "", nodes.raw("", r"\clearpage", format="latex"), classes=["page-break"]
                    )
                ]
            case tree.Marker():  # The theme shows a page's contents beside it.
                return []
        return [*above]

    def _verbatim(self, block: tree.Verbatim) -> list[nodes.Element]:
        convert = partial(self.inline, block.text)
        if block.context == "pass":
            content = convert(None)
            return [elements.passthrough("", "", *content)] if content else []
        if block.context == "verse":
            verse = nodes.literal_block("", "", *convert(code.trimmed(block.text.nodes())))
            return [nodes.block_quote("", verse, *self._attribution(block), classes=["verse"])]
        if block.context == "stem" and block.language == "latexmath":
            formula = block.text.plain.strip().removeprefix(r"\[").removesuffix(r"\]")
            options = {"no-wrap": False, "nowrap": False, "number": None, "label": None}
            return [nodes.math_block(formula, formula, docname=self.page.name, **options)]
        if block.context == "stem":
            return [nodes.paragraph("", block.text.plain, classes=["asciimath"])]
        return [code.listing(block, convert, self.page.callouts_are_icons)]

    def _container(self, block: tree.Container, title: list[nodes.Node]) -> nodes.Element:
        content = self.blocks(block.blocks)
        if block.text:
            content.insert(0, nodes.paragraph("", "", *self.inline(block.text)))
        if block.context == "quote":
            return nodes.block_quote("", *content, *self._attribution(block))
        if block.context == "sidebar":
            return nodes.sidebar("", *([nodes.title("", "", *title)] if title else []), *content)
        if block.context == "example" and "collapsible" in block.options:
            summary = elements.summary("", "", *(title or [nodes.Text("Details")]))
            return elements.collapsible("", summary, *content, open="open" in block.options)
        if title:
            content.insert(0, nodes.rubric("", "", *title, classes=["block-title"]))
        if block.context == "admonition":
            return _admonition(block, content)
        kind = block.style if block.style in ("abstract", "partintro") else f"{block.context}block"
        return nodes.container("", *content, classes=[kind])

    def _attribution(self, block: tree.Container | tree.Verbatim) -> list[nodes.Node]:
        source = self.inline(block.attribution) if block.attribution else []
        if block.citetitle:
            work = nodes.title_reference("", "", *self.inline(block.citetitle))
            source += [nodes.Text(", "), work] if source else [work]
        return [nodes.attribution("", "", *source)] if source else []

    def _figure(self, block: tree.Media, title: list[nodes.Node]) -> nodes.Element:
        image = media.image(
            self.page, block.uri, block.alt, block.attributes, block.options, block.span
        )
        shown = media.linked(self.page, image, block.attributes)
        if not isinstance(image, nodes.image):
            shown = nodes.paragraph("", "", shown)
        figure = nodes.figure("", shown, *([nodes.caption("", "", *title)] if title else []))
        if block.attributes.get("float") in ("left", "right"):
            figure["align"] = block.attributes["float"]
        elif block.attributes.get("align") in ("center", "right"):
            figure["classes"].append(f"text-{block.attributes['align']}")
        return figure


def _admonition(block: tree.Container, content: list[nodes.Node]) -> nodes.Element:
    name = (block.style or "note").capitalize()
    if block.label == name and name in _ADMONITIONS:
        return _ADMONITIONS[name]("", *content)
    label = nodes.title("", block.label or name)
    return nodes.admonition("", label, *content, classes=[name.lower()])
