"""Text with inline Markdown, read for one page: its values, its links and its faults."""

import re
from typing import NamedTuple

from markdown_it.token import Token

from docweir.formats.markdown import dialect
from docweir.formats.markdown.inline import attributes, html, links, slips
from docweir.formats.markdown.inline.tokens import Placed, tokens
from docweir.formats.markdown.state import MarkdownPage
from docweir.formats.rst.inline.phrases import RstPhrases
from docweir.formats.rst_myst.extensions import suppresses
from docweir.formats.rst_myst.phrases import Phrase
from docweir.formats.rst_myst.references import BARE_URL
from docweir.formats.rst_myst.roles import (
    KNOWN_ROLES,
    LINK_ROLES,
    PROSE_ROLES,
    MarkKind,
    role_details,
)
from docweir.formats.rst_myst.tree import HTML_SWITCH
from docweir.model import Comment, Detail, Label, Mark, RuleName
from docweir.source import Rewritten, StandIn, Text

_HAS_MARKUP = re.compile(r"[*_`\[\]<&\\{~$@]|://| \n|\n ")
_TITLED = re.compile(r"(.*[^\s<])\s*<([^<>]*)>", re.DOTALL)
_NO_DETAILS = ("alt", "href", "id", "src", "title")  # The tree has these elsewhere.
_MARKS: dict[str, MarkKind] = {"em": "emphasis", "strong": "strong", "link": "link"}


class Image(NamedTuple):
    at: Text
    target: str
    alt: Phrase
    details: tuple[Detail, ...]


class MarkdownPhrases(RstPhrases):
    """Reads inline Markdown, and inline rST inside `eval-rst`."""

    page: MarkdownPage

    def __init__(self, page: MarkdownPage) -> None:
        super().__init__(page)
        self.own_roles.add("sub-ref")
        self.in_rst = False  # Inside `eval-rst`.
        self.images: list[Image] = []  # Those that the walk has yet to take.
        self.titles: list[Text] = []  # Likewise: what readers see when they point at a link.
        self.footnotes: list[tuple[str, Text]] = []
        self.definitions = {
            label: {"href": "", "title": d.title} for label, d in page.definitions.items()
        }

    def read(self, source: Text) -> Phrase:
        if self.in_rst:
            return super().read(source)
        return self.render(attributes.expand_inline(self.page, source))

    def render(self, source: Text) -> Phrase:
        if not _HAS_MARKUP.search(source.string):
            return source, ()
        placed = list(tokens(dialect.parser(self.page.myst), source.string, self.definitions))
        if slip := slips.find(source.string, placed):
            self.report(slip, source)
        renderer = _Renderer(self, source)
        for item in placed:
            renderer.add(item)
        return renderer.phrase()


class _Renderer:
    def __init__(self, phrases: MarkdownPhrases, source: Text) -> None:
        self.phrases = phrases
        self.page = phrases.page
        self.source = source
        self.parts: list[str] = []
        self.length = 0
        self.runs: list[tuple[int, int, int]] = []
        self.marks: list[Mark] = []
        self.open: list[tuple[Placed, int]] = []  # With the length of the text at each.
        self.code_start: int | None = None  # Of an HTML element that holds code.

    def phrase(self) -> Phrase:
        string = "".join(self.parts)
        text = Rewritten(string, self.source, self.runs)
        if "://" in string or "@" in string:
            self._bare_addresses(text)
        marks = sorted(
            (mark for mark in self.marks if mark.start < mark.end), key=lambda m: m.start
        )
        return text, marks

    def _bare_addresses(self, text: Text) -> None:
        marked = [mark for mark in self.marks if mark.kind in ("code", "link")]
        for url in BARE_URL.finditer(text.string):
            around = [mark.kind for mark in marked if mark.start <= url.start() < mark.end]
            if "code" not in around:
                self.marks.append(Mark("code", *url.span()))
            if not around and url[1] in ("http", "https"):
                self.page.refer("link", text.slice(*url.span()), url[0])

    def add(self, item: Placed) -> None:
        token, start, end = item
        kind, before = token.type, self.length
        if name := token.attrs.get("id"):
            self.phrases.names.inline_target(str(name).lower(), self.source.slice(start, end))
        if kind in ("text", "text_special"):
            self._keep(start, end, token.content)
        elif kind in ("softbreak", "hardbreak"):
            if kind == "hardbreak":
                self._describe("line break")
            self._keep(start, start + 1, "\n")
        elif token.nesting > 0:
            self.open.append((item, self.length))
        elif token.nesting < 0:
            self._close(item)
        elif kind == "code_inline":
            padding = (end - start - len(token.content)) // 2
            self._marked(start + padding, end - padding, "code", token.content)
        elif kind == "myst_role":
            self._role(item)
        elif kind == "image":
            self._image(item)
        elif kind == "html_inline":
            self._html(item)
        elif kind == "footnote_ref":
            self.phrases.footnotes.append((token.meta["label"], self.source.slice(start, end)))
            self._describe("footnote", token.meta["label"])
        else:  # A formula, or a substitution that has no value.
            self._marked(start, end, "code")
        if token.attrs and not token.nesting and kind != "image":
            self.phrases.details += _attributes(token, (before, self.length))

    def _describe(self, name: str, value: str = "", start: int | None = None) -> None:
        """Add a detail about the text from `start` on, or else about this place."""
        at = self.length if start is None else start, self.length
        self.phrases.details.append(Detail(name, value, at))

    def _close(self, item: Placed) -> None:
        (opener, start, _), before = self.open.pop()
        kind = "code" if opener.info == "auto" else _MARKS.get(opener.type.removesuffix("_open"))
        if kind:
            self.marks.append(Mark(kind, before, self.length))
        if opener.attrs:
            self.phrases.details += _attributes(opener, (before, self.length))
        if opener.type == "s_open":
            self._describe("strikethrough", "", before)
        if opener.type != "link_open":
            return
        if title := opener.attrs.get("title"):
            self.phrases.titles.append(StandIn(str(title), self.source.span(start, item.end)))
        is_autolink = opener.info == "auto"
        has_text = self.length > before and not is_autolink
        address, at = self._address(Placed(opener, start, item.end), "href")
        count = len(self.page.reading.references)
        if "external" in str(opener.attrs.get("class", "")).split():
            self.page.refer("link", at, address)
        elif path := links.follow(self.page, address, at, has_text, is_autolink=is_autolink):
            self._describe("file", path, before)
        elif len(self.page.reading.references) == count:
            self._describe("address", address, before)
        if self.source.string.startswith("[]", start):
            # Readers get the target's title here, and that is checked where it stands.
            self._marked(start, item.end, "code")

    def _address(self, item: Placed, attribute: str) -> tuple[str, Text]:
        if definition := self.page.definitions.get(item.token.meta.get("label", "")):
            self._check_rivals(definition.label)
            return definition.address, definition.at
        return str(item.token.attrs[attribute]), self.source.slice(item.start, item.end)

    def _check_rivals(self, label: str) -> None:
        """Report the other addresses of a label that a link uses. An unused one is a comment."""
        page = self.page
        for rival in page.rivals.pop(label, ()):
            if not suppresses(page.options.conf, "myst", "duplicate_def"):
                message = (
                    "The page already defines this label with another address, and only one "
                    "address counts for all its links. Rename one."
                )
                page.report(RuleName.DUPLICATE_ID, rival.at, message, is_certain=False)

    def _image(self, item: Placed) -> None:
        address, at = self._address(item, "src")
        alt = self.source.slice(item.start + 2, item.start + 2 + len(item.token.content))
        if title := item.token.attrs.get("title"):
            self.phrases.titles.append(StandIn(str(title), at.span()))
        target = links.image(self.page, address, at)
        self._describe("image")
        count = len(self.phrases.details)
        image = Image(at, target, self.phrases.render(alt), _attributes(item.token))
        del self.phrases.details[count:]  # Alternative text has only the characters.
        self.phrases.images.append(image)

    def _role(self, item: Placed) -> None:
        token, start, end = item
        role, content, at = token.meta["name"], token.content, self.source.slice(start, end)
        start += len(role) + 2
        padding = (end - start - len(content)) // 2
        start, end, role = start + padding, end - padding, role.lower().removeprefix("std:")
        titled = _TITLED.fullmatch(content) if content.endswith(">") else None
        before = self.length
        if titled and (role not in LINK_ROLES or role == "download"):
            target = self.source.slice(start + titled.start(2), start + titled.end(2))
            self.page.labels.append(Label(target, is_name=role != "index"))
        if role in PROSE_ROLES:
            stop = start + titled.end(1) if titled and role == "index" else end
            self._marked(start, stop, PROSE_ROLES[role])
        elif role in KNOWN_ROLES and role not in LINK_ROLES:
            self._marked(start, end, "code")
        else:
            self._marked(
                start, start + titled.end(1) if titled else end, "link" if titled else "code"
            )
            if role not in LINK_ROLES:
                self.phrases.check_role(role, at)
            elif content[0] != "!" and not any(self.page.references(content)):
                typed, shown = titled[2] if titled else content, (before, self.length)
                self.phrases.follow_role(at, role, typed, bool(titled), shown)
                return
        is_whole = self.length - before == end - start
        hidden = "" if is_whole or not titled else titled[2]
        self.phrases.details += role_details(role, hidden, (before, self.length))

    def _html(self, item: Placed) -> None:
        tag = self.source.slice(item.start, item.end)
        if (switch := HTML_SWITCH.fullmatch(tag.string)) and (span := tag.span()):
            self.page.reading.comments.append(Comment(span, switch[1]))
        self.page.labels.append(Label(tag, is_name=True))
        values = html.read_tag(self.page, self.phrases.names, tag)
        self.phrases.titles += [values["title"]] if "title" in values else []
        match = html.TAG.match(tag.string)
        element = match[2].lower() if match else ""
        if element == "img" and "src" in values:
            self._describe("image")
            alt = values.get("alt", tag.slice(0, 0)), ()
            self.phrases.images.append(Image(tag, values["src"].string, alt, html.details_of(tag)))
            return
        self.phrases.details += html.details_of(tag, (self.length, self.length))
        if element == "br":
            self._keep(item.start, item.end, "\n")
        elif match and element in html.CODE_ELEMENTS:
            if match[1] and self.code_start is not None:
                self.marks.append(Mark("code", self.code_start, self.length))
            self.code_start = None if match[1] else self.length

    def _marked(
        self, start: int, end: int, kind: MarkKind | None, shown: str | None = None
    ) -> None:
        before = self.length
        self._keep(start, end, self.source.string[start:end] if shown is None else shown)
        if kind:
            self.marks.append(Mark(kind, before, self.length))

    def _keep(self, start: int, end: int, shown: str) -> None:
        if shown:
            self.runs.append((self.length, start, end))
            self.parts.append(shown)
            self.length += len(shown)


def _attributes(token: Token, at: tuple[int, int] | None = None) -> tuple[Detail, ...]:
    """Return the details that `{.class key=value}` gives."""
    pairs = sorted(token.attrs.items())
    return tuple(Detail(name, str(value), at) for name, value in pairs if name not in _NO_DETAILS)
