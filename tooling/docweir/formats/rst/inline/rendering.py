"""What readers get from a string with inline markup.

A rendering holds offsets, not positions, so that equal strings anywhere share one. What a page must
learn from the markup, such as its links, it holds as actions for each page to take.
"""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from docutils.nodes import fully_normalize_name
from docutils.utils import urischemes

from docweir.formats.rst.inline import garbled, slips
from docweir.formats.rst.inline.tokens import Token, holds_attributes, tokens
from docweir.formats.rst_myst.attributes import barred_names, check_unexpanded, expand_known
from docweir.formats.rst_myst.named_links import Destination
from docweir.formats.rst_myst.phrases import Phrases
from docweir.formats.rst_myst.references import BARE_URL, ESCAPE, target_of, unescape
from docweir.formats.rst_myst.roles import (
    KNOWN_ROLES,
    LINK_ROLES,
    PROSE_ROLES,
    MarkKind,
    role_details,
)
from docweir.model import Detail, Mark
from docweir.source import Text

# Inside other markup, only attributes are expanded, and other bars may well be meant.
Surrounding = Literal["plain", "markup", "code"]
Action = Callable[[Phrases, Text], object]  # The text is the markup, in its place in the page.

HAS_MARKUP = re.compile(r"[*`|\\@]|_(?![^\W_])|:[/:]|mailto:|:[a-z]+:\S|[<&\[]")
_SMARTENED = ("'", '"', "-", ".")  # Unless escaped, these may become curly, a dash or an ellipsis.
_EMBEDDED = re.compile(r"<((?:[^<>\\]|\\.)++)>$", re.DOTALL)


class Slot(NamedTuple):
    """A "|name|" in the rendering's string, for a substitution to replace."""

    start: int
    end: int
    name: str
    place: Surrounding


@lru_cache(maxsize=1 << 15)
def render(source: str, default_role: str) -> "Rendering":
    return Rendering(source, default_role)


class Rendering:
    """The `string` that readers get, and all that was found on the way to it."""

    def __init__(self, source: str, default_role: str) -> None:
        self.source = source
        self.default_role = default_role
        self.parts: list[str] = []
        self.length = 0
        self.runs: list[tuple[int, int, int]] = []  # As `Rewritten` takes them.
        self.marks: list[Mark] = []
        self.slots: list[Slot] = []
        self.actions: list[tuple[int, int, Action]] = []  # With offsets into the source.
        self.details: list[Detail] = []
        self.slips = slips.Slips(source)
        position = 0
        for token in tokens(source):
            self._plain(position, token.start)
            self._markup(token, position)
            position = token.end
        self._plain(position, len(source))
        self.slips.finish()
        self.string = "".join(self.parts)

    def _plain(self, start: int, end: int) -> None:
        gap = self.source[start:end]
        self.slips.in_plain_text(start, end)
        if "://" in gap or "@" in gap:
            for url in BARE_URL.finditer(self.source, start, end):
                self._copy(start, url.start())
                self._marked(url.start(), url.end(), "code")
                if url[1] and url[1].lower() in urischemes.schemes:
                    self.actions.append((*url.span(), partial(_follow_url, unescape(url[0]))))
                start = url.end()
        self._copy(start, end)

    def _markup(self, token: Token, gap_start: int) -> None:
        kind, start, end, inner_start, inner_end, _ = token
        inner = self.source[inner_start:inner_end]
        if "`" in inner or kind in ("unclosed", "mismatch"):
            self.slips.in_markup(token)
        if "*" in inner and (kind in ("strong", "emphasis", "phrase") or token.role in LINK_ROLES):
            self.slips.in_emphasis(token)
        if "\\" in inner and kind in ("strong", "emphasis", "interpreted"):
            role = (token.role or self.default_role) if kind == "interpreted" else ""
            self.slips.backslashes(inner_start, inner_end, role)
        before, first_part = self.length, len(self.parts)
        if kind == "literal":
            if self.source[start - 1 : start] == ":":
                self.slips.before_literal(token, gap_start)
            self._literal(inner_start, inner_end)
        elif kind == "interpreted":
            self._interpreted(token, gap_start)
        elif kind == "strong" or kind == "emphasis":
            self._marked(inner_start, inner_end, kind)
        elif kind == "substitution":
            self._keep(start, inner_end + 1)
            self.slots.append(Slot(before, self.length, " ".join(inner.split()), "plain"))
            if end > inner_end + 1:
                self.marks.append(Mark("link", before, self.length))
                self._refer(token, inner)
        elif kind == "phrase":
            self._phrase(token)
        elif kind == "name":
            self._marked(inner_start, inner_end, "link")
            self._refer(token, inner)
        elif kind == "target":
            self._marked(inner_start, inner_end, None)
            self._act(token, lambda phrases, at: phrases.names.inline_target(_normal(inner), at))
        elif kind == "note":
            self._act(token, lambda phrases, at: phrases.names.use_note(inner, at))
            self.details.append(Detail("footnote", inner, (before, before)))
        elif kind == "url":
            self._marked(start, end, "code")
            self._act(token, _follow_barred_url)
        else:
            self._marked(start, end, "code")
        if "|" in inner and holds_attributes(token):
            self._nested_slots(token, before, "".join(self.parts[first_part:]))

    def _nested_slots(self, token: Token, before: int, shown: str) -> None:
        """Find the attributes in `shown`, which the token has just added to the string."""
        typed = {m[1] for m in barred_names(self.source, token.inner_start, token.inner_end)}
        is_code = bool(self.marks) and self.marks[-1] == ("code", before, self.length)
        place: Surrounding = "plain" if token.kind == "url" else "code" if is_code else "markup"
        for match in barred_names(shown):
            if match[1] in typed:
                self.slots.append(
                    Slot(before + match.start(), before + match.end(), match[1], place)
                )

    def _literal(self, start: int, end: int) -> None:
        self.marks.append(Mark("code", self.length, self.length + end - start))
        self._keep(start, end)
        if "|" in self.parts[-1]:
            self.actions.append((start, end, _check_literal))

    def _interpreted(self, token: Token, gap_start: int) -> None:
        *_, inner_start, inner_end, role = token
        if not role:
            role = self.default_role
            if self.slips.lacks_role(token, gap_start, role != "title-reference"):
                role = "file"
            elif role == "title-reference":
                name = _normal(self.source[inner_start:inner_end].removesuffix("_"))
                self._act(token, lambda p, at: p.names.inside_backticks.append((name, at)))
        role, before, hidden = role.removeprefix("std:"), self.length, ""
        if token.role in ("file", "samp") or (role == "title-reference" and not token.role):
            self._act(token, lambda phrases, at: garbled.in_role(phrases.page, token.role, at))
        if role in PROSE_ROLES:
            titled = self._embedded(token) if role == "index" else None
            self._marked(inner_start, titled[0] if titled else inner_end, PROSE_ROLES[role])
            hidden = titled[1] if titled else ""
        elif role in ("code", "literal", "math"):
            self._literal(inner_start, inner_end)
        elif role == "raw":
            hidden = self.source[inner_start:inner_end]
        elif role in KNOWN_ROLES and role not in LINK_ROLES:
            self._marked(inner_start, inner_end, "code")
        else:
            titled = self._embedded(token)
            if titled and titled[0] > inner_start:
                self._marked(inner_start, titled[0], "link")
                target = hidden = titled[1]
            else:
                # Readers get the target's title here, and that is checked where it stands.
                self._marked(inner_start, inner_end, "code")
                titled, target = None, self.source[inner_start:inner_end]
            if self.source[inner_start] != "!" and not self.slips.broken_target(token, role):
                if role in LINK_ROLES:
                    link = role, unescape(target), bool(titled), (before, self.length)
                    self._act(token, lambda phrases, at: phrases.follow_role(at, *link))
                    return  # Its details depend on where it leads.
                self._act(token, lambda phrases, at: phrases.check_role(role, at))
        self.details += role_details(role, hidden, (before, self.length))

    def _phrase(self, token: Token) -> None:
        _, _, end, inner_start, inner_end, _ = token
        embedded = self._embedded(token, needs_space=True)
        if embedded is None:
            self._marked(inner_start, inner_end, "link")
            self._refer(token, self.source[inner_start:inner_end])
            return
        text_end, link = embedded
        if text_end > inner_start:
            self._marked(inner_start, text_end, "link")
        else:
            self._marked(inner_start + 1, inner_end - 1, "code")
        name = _normal(self.source[inner_start:text_end] or link) if end == inner_end + 2 else None
        self._act(token, partial(_follow_embedded, link, name))

    def _embedded(self, token: Token, needs_space: bool = False) -> tuple[int, str] | None:
        """Split "title <target>" into the end of the title and the target."""
        source, start, end = self.source, token.inner_start, token.inner_end
        if source[end - 1] != ">":
            return None
        bracket = source.rfind("<", start, end)
        match = _EMBEDDED.match(source, bracket, end) if bracket >= 0 else None
        title = source[start:bracket]
        if needs_space and match and match[1] != match[1].strip():
            return None
        if match is None or title.endswith("\\") or (needs_space and title[-1:].strip()):
            return None
        return start + len(title.rstrip()), match[1]

    def _refer(self, token: Token, name: str) -> None:
        if self.source.endswith("__", token.inner_end, token.end):
            self._act(token, Phrases.use_anonymous)
        else:
            self._act(token, lambda phrases, at: phrases.use_name(_normal(name), at))

    def _act(self, token: Token, action: Action) -> None:
        self.actions.append((token.start, token.end, action))

    def _marked(self, start: int, end: int, kind: MarkKind | None) -> None:
        before = self.length
        self._copy(start, end)
        if kind and self.length > before:
            self.marks.append(Mark(kind, before, self.length))

    def _copy(self, start: int, end: int) -> None:
        """Add text without its escapes."""
        if self.source.find("\\", start, end) >= 0:
            for escape in ESCAPE.finditer(self.source, start, end):
                self._keep(start, escape.start())
                if escape[1] in _SMARTENED:
                    self.details.append(Detail("as typed", "", (self.length, self.length + 1)))
                start = escape.start(1) if escape[1] else escape.end()
        self._keep(start, end)

    def _keep(self, start: int, end: int) -> None:
        if start < end:
            self.runs.append((self.length, start, end))
            self.parts.append(self.source[start:end])
            self.length += end - start


def _follow_url(typed: str, phrases: Phrases, at: Text) -> Destination:
    if url := target_of(phrases.page, typed, at):
        phrases.page.refer("link", at, url)
    return Destination(url or typed, is_address=True)


def _follow_barred_url(phrases: Phrases, at: Text) -> None:
    url = expand_known(phrases.page, at).string  # Its slots report what is undefined.
    if "|" not in url:
        phrases.page.refer("link", at, url)


def _follow_embedded(link: str, name: str | None, phrases: Phrases, at: Text) -> None:
    """Follow `text <link>`_, and define the name that it gives itself."""
    if link.endswith("_") and not link.endswith("\\_") and "://" not in link:
        found = phrases.use_name(_normal(link[:-1]), at)
    else:
        found = _follow_url("".join(unescape(link).split()), phrases, at)
        if not re.search(r"[/#:@|]", link):  # It may be a name that lacks its '_'.
            phrases.names.as_addresses.append((link, at))
    if name is not None:
        phrases.names.implicit(name, "".join(at.string.rpartition("<")[2].split()))
        phrases.links.imply(name, found)


def _check_literal(phrases: Phrases, at: Text) -> None:
    check_unexpanded(phrases.page, at, "Use the :substitution-code: role to expand it.")


def _normal(name: str) -> str:
    return fully_normalize_name(unescape(name))
