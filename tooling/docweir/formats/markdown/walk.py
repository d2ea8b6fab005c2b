"""Reading a Markdown page's blocks in order, for its prose, code and anchors."""

import re
from collections.abc import Sequence
from html import unescape

from docutils.nodes import fully_normalize_name

from docweir.formats.markdown.inline import attributes, html
from docweir.formats.markdown.inline.phrases import MarkdownPhrases
from docweir.formats.markdown.slugs import Slugs
from docweir.formats.markdown.state import MarkdownPage
from docweir.formats.markdown.tree import EVAL_RST, Heading, Html, HtmlComment
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.attributes import check_unexpanded
from docweir.formats.rst_myst.directives.handlers import read_directive
from docweir.formats.rst_myst.extensions import suppresses
from docweir.formats.rst_myst.texts import spliced
from docweir.formats.rst_myst.walk import Place, ProseKind, Walk
from docweir.model import Block, Label, Mark, Prose, RuleName
from docweir.source import StandIn, Text

_HTML_PART = re.compile(
    rf"<!--.*?(?:-->|\Z)|<(script|style|pre|textarea)\b.*?(?:</\1>|\Z)|{html.TAG.pattern}|<[!?][^<>]*>",
    re.DOTALL | re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,32};")
_MARKDOWN = re.compile(r"^ *(?:```|:::|#{1,6} \w)|\*\*\w[^*\n]*\*\*|\[[^\[\]]+\]\(\S+\)", re.M)
_SHOWS_MARKDOWN = ("markdown", "md", "myst")


class MarkdownWalk(Walk):
    page: MarkdownPage
    phrases: MarkdownPhrases

    def __init__(self, page: MarkdownPage) -> None:
        super().__init__(MarkdownPhrases(page), read_directive)
        self._slugs = Slugs(page, self.phrases.definitions)
        self._footnotes: dict[str, Text] = {}
        self._level = 0

    def run(self, blocks: list[tree.Block]) -> None:
        self.page.details += self.page.front.details
        for text in self.page.front.metadata:
            self.tree.code(text, "meta", "label")
        # Markdown's dividing lines may stand anywhere.
        super().run([tree.Parent(blocks)])
        self._check_footnotes()

    def add(self, text: Text, marks: Sequence[Mark], kind: ProseKind, place: Place) -> Prose:
        images, self.phrases.images = self.phrases.images, []
        prose = super().add(text, marks, kind, place)
        for at, target, alt, details in images:
            with self.tree.inside("image", target, 0, at, details):
                super().add(*alt, "alt", place)
        while self.phrases.titles:
            self.tree.code(self.phrases.titles.pop(0), "title", "label")
        return prose

    def code(self, text: Text, advice: str | None, language: str = "") -> Block:
        if self.phrases.in_rst:
            return super().code(text, advice, language)
        if advice and language not in _SHOWS_MARKDOWN:
            advice = "Use a {code-block} with ':substitutions:' to expand it."
            check_unexpanded(self.page, text, advice, self.page.references)
        return self.tree.code(text, language)

    def block(self, block: tree.Block, place: Place) -> None:
        match block:
            case Heading():
                self._heading(block, place)
            case Html():
                self._html(block, place)
            case HtmlComment():
                self.page.labels.append(Label(block.text, is_name=True))
            case tree.Directive() if block.name == EVAL_RST:
                self.phrases.in_rst = True
                self.sections(block.children, place)
                self.phrases.in_rst = False
            case _:
                super().block(block, place)

    def _heading(self, block: Heading, place: Place) -> None:
        text, marks = self.phrases.read(block.text)
        title = text.string
        if place.takes_titles:
            self._enter(block)
        self.begin(title)
        # Inside another block it is a rubric, which starts no section.
        heading = self.add(text, marks, "heading" if place.takes_titles else "caption", place)
        heading.source = block.text
        if place.takes_titles:
            heading.level = block.level
            self.reading.title = self.reading.title or title
        span = block.text.span()
        self.names.section(fully_normalize_name(title), span, title)
        for slug in self._slugs.of(block, title):
            self.page.anchor(slug, "fragment", block.text, title)
        if place.takes_titles:
            self.label_title(block.text, heading)

    def _enter(self, heading: Heading) -> None:
        level, outer = heading.level, self._level
        if level > outer + 1 and outer and not suppresses(self.page.options.conf, "myst", "header"):
            message = (
                f"This heading skips from level {outer} to level {level}, so readers get it at "
                f"level {outer + 1} and MyST-Parser warns. Start it with '{'#' * (outer + 1)}'."
            )
            self.page.report(RuleName.SECTION_LEVEL, heading.at, message)
        self._level = level
        self.tree.section(level)

    def _html(self, block: Html, place: Place) -> None:
        """Read the text between the tags as prose, in which only attributes are expanded."""
        self.begin()
        source, position, in_code = block.text, 0, False
        for part in _HTML_PART.finditer(source.string):
            self._html_text(source.slice(position, part.start()), in_code, place)
            position, tag = part.end(), source.slice(*part.span())
            self.page.labels.append(Label(tag, is_name=True))
            if part[1]:
                self.tree.code(tag, "html", "raw")
            elif part[3]:
                if part[3].lower() in html.CODE_ELEMENTS:
                    in_code = not part[2]
                self._tag(attributes.expand_html(self.page, tag), part[3].lower(), place)
        self._html_text(source.slice(position), in_code, place)

    def _tag(self, tag: Text, element: str, place: Place) -> None:
        values = html.read_tag(self.page, self.names, tag)
        block = self.tree.add("markup", at=tag, details=html.details_of(tag))
        if element == "img" and "src" in values:
            block.children.append(Block("image", values["src"].string, at=tag))
        for name in sorted(values.keys() & {"alt", "title"}):
            self.add(values[name], (), "alt", place)

    def _html_text(self, source: Text, in_code: bool, place: Place) -> None:
        source = source.strip()
        if not source.string:
            return
        is_parsed = "html_admonition" in self.page.myst.enable_extensions
        if not (in_code or is_parsed) and (markdown := _MARKDOWN.search(source.string)):
            message = (
                "Markdown is not read next to an HTML tag, so readers see this as typed. Put a "
                "blank line after the tag."
            )
            self.page.report("MissingBlankLine", source.slice(markdown.start()).strip(), message)
            in_code = True
        text = _without_entities(attributes.expand_html(self.page, source))
        if in_code:
            self.tree.code(text, "html", "raw")
        else:
            self.add(text, (), "paragraph", place)

    def note(self, block: tree.Note) -> None:
        if self.phrases.in_rst:
            super().note(block)
            return
        if block.label in self._footnotes:
            message = f"The page already has a footnote [^{block.label}], so readers lose this one."
            self.page.report(RuleName.DUPLICATE_ID, block.at, f"{message} Rename one.")
        self._footnotes[block.label] = block.at

    def _check_footnotes(self) -> None:
        page, used = self.page, self.phrases.footnotes
        if page.has_missing_includes:
            return
        for label, at in used:
            if label not in self._footnotes:
                message = f"No footnote belongs to [^{label}]. Add '[^{label}]: text'"
                page.report(RuleName.BROKEN_XREF, at, f"{message}, or put this in backticks.")
        if page.has_unread_markup or suppresses(page.options.conf, "ref", "footnote"):
            return
        for label in self._footnotes.keys() - {label for label, _ in used}:
            message = f"Nothing leads readers to this footnote. Write [^{label}], or remove it."
            page.report("UnusedFootnote", self._footnotes[label], message)

    def _not_prose(self, text: Text) -> None:
        """Add the text of an extension's directive, with attributes expanded as in the build."""
        self.page.has_unread_markup |= "[^" in text.string
        if not self.phrases.in_rst:
            text = attributes.expand_plain(self.page, text, is_code=True)
        super()._not_prose(text)


def _without_entities(text: Text) -> Text:
    found = _ENTITY.finditer(text.string)
    return spliced(text, {m.span(): StandIn(unescape(m[0]), text.span(*m.span())) for m in found})
