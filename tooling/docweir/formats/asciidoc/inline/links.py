"""Links: addresses in the text, the `link:` and `mailto:` macros, and e-mail addresses."""

from collections.abc import Iterator
from urllib.parse import quote

from msgspec.structs import replace

from docweir.formats.asciidoc.inline.attrlist import by_name
from docweir.formats.asciidoc.inline.elements import Link
from docweir.formats.asciidoc.inline.run import (
    ENTITIES,
    OPEN,
    RAW_GT,
    RAW_LT,
    SPACE,
    TAGS,
    WORD,
    Edit,
    Run,
    dropping,
    kind_of,
    number_of,
    pattern,
)
from docweir.formats.asciidoc.inline.scan import Found, macros
from docweir.formats.asciidoc.inline.state import InlineState

URL_START = r"[a-zA-Z][a-zA-Z0-9.+-]+:/{0,2}"
_SCHEME = r"(?:https?|file|ftp|irc)://"
_BEFORE_URL = rf"""[\s()\[\]"'{ENTITIES}{TAGS}{RAW_GT}]"""
_TARGET = rf"[^{SPACE}\[\]]*+"
_BARE = rf"[^{SPACE}\[\]{TAGS}{RAW_LT}]*+"
_MACRO = rf"(?P<name>link|mailto):(?!:)(?P<target>[^{SPACE}\[]*+)"
_EMAIL = (
    rf"(?<![{WORD}.%+&-])[.%+&-]*+(?P<address>[{WORD}][{WORD}.%+&-]*+"
    r"@[^\W_][\w.-]{0,250}\.[a-zA-Z]{2,5}\b)"
)
_NOT_BEFORE_EMAIL = f"[:/{TAGS}{RAW_GT}]"


class _Stretches:
    """Where a stretch of some characters ends. Each is read once, however often that is asked."""

    def __init__(self, string: str, source: str) -> None:
        self._string = string
        self._pattern = pattern(source)
        self._end = -1

    def end(self, position: int) -> int:
        if position > self._end:
            match = self._pattern.match(self._string, position)
            self._end = match.end() if match else position
        return self._end


def addresses(run: Run, space: InlineState) -> Iterator[Edit]:
    """Yield the edits for `https://example.org`, alone, in angle brackets, or with `[text]`."""
    string = run.string
    targets, bare = _Stretches(string, _TARGET), _Stretches(string, _BARE)
    angled = _Stretches(string, f"[^{SPACE}>]*+")
    brackets = _Stretches(string, r"(?:[^\]]|(?<=\\)\])*+")
    done = 0
    for scheme in pattern(_SCHEME).finditer(string):
        start, rest = scheme.span()
        escaped = string[start - 1 : start] == "\\"
        prefix = _prefix(string, start - escaped, done)
        if prefix is None:
            continue
        found, end = None, targets.end(rest)
        if end > rest and string.startswith("[", end) and brackets.end(end) < len(string):
            found = Found(scheme, start, end + 1, brackets.end(end), brackets.end(end) + 1)
            end = found.end
        elif prefix == "<":
            end = angled.end(rest)
            if end == rest or not string.startswith(">", end):
                continue
        elif prefix in ("link:", '"', "'") and not escaped:
            done = bare.end(rest)
            continue
        else:
            end = rest + len(_without_punctuation(string[rest : bare.end(rest)]))
        if end == rest:
            continue
        done = end
        if escaped:
            yield dropping(start - 1)
        elif found:
            found = replace(found, start=start - len(prefix) * (prefix == "link:"))
            yield _macro(run, space, found, run.cut(start, found.content_start - 1))
        elif prefix != "<":
            yield _bare(run, space, start, end, run.cut(start, end))
        elif string[start - 2 : start - 1] == "\\":
            yield dropping(start - 2)
        else:
            done += 1
            yield _bare(run, space, start - 1, done, run.cut(start, end))


def _prefix(string: str, start: int, done: int) -> str | None:
    """Return what stands before an address, if that lets it be a link."""
    if start == 0:
        return ""
    if string.endswith("link:", done, start):
        return "link:"
    before = string[start - 1]
    return before if start > done and pattern(_BEFORE_URL).match(before) else None


def _without_punctuation(address: str) -> str:
    address = address.rstrip(",.?!)")
    return address[:-1].removesuffix(")") if address.endswith((";", ":")) else address


def _bare(run: Run, space: InlineState, start: int, end: int, address: Run) -> Edit:
    at = run.ends(start, end)
    link = Link(at, _url(address, space), bare=True)
    return start, end, space.enclosing(link, _address_as_text(address, space), at)


def _url(address: Run, space: InlineState) -> str:
    """Return where a link leads, without any quotation mark after it, which joins only its text."""
    return space.shown(address.string).partition('"')[0]


def _address_as_text(address: Run, space: InlineState) -> Run:
    scheme = space.lookup("hide-uri-scheme") and pattern(URL_START).match(address.string)
    return address.cut(scheme.end()) if scheme and scheme[0] != address.string else address


def link_macros(run: Run, space: InlineState) -> Iterator[Edit]:
    for found in macros(run.string, _MACRO):
        if found.escaped:
            yield dropping(found.start)
        else:
            target = run.cut(*found.opening.span("target"))
            yield _macro(run, space, found, target, is_mail=found.opening["name"] == "mailto")


def text_and_attributes(
    text: Run, space: InlineState, sign: str = "="
) -> tuple[Run, dict[str, str]]:
    """Split a link's brackets, which hold an attribute list only if `sign` is in them."""
    if sign not in text.string or space.lookup("compat-mode"):
        return text, {}
    named = by_name(text, ("text", "subject", "body"))
    return named.pop("text", text.cut(0, 0)), {k: space.shown(v.string) for k, v in named.items()}


def _macro(run: Run, space: InlineState, found: Found, target: Run, is_mail: bool = False) -> Edit:
    text, named = text_and_attributes(found.bracketed(run), space, "," if is_mail else "=")
    if text.string.endswith("^"):
        text = text.cut(0, -1)
        named.setdefault("window", "_blank")
    url, bare = _url(target, space), not text.string
    if bare:
        text = target if is_mail else _address_as_text(target, space)
    options = named.get("opts", named.get("options", "")).replace(",", " ").split()
    if named.get("window") == "_blank":
        options.append("noopener")
    at = run.ends(found.start, found.end)
    link = Link(
        at,
        _mail_url(url, named) if is_mail else url,
        bare,
        id=named.get("id"),
        roles=tuple(named.get("role", "").split()),
        title=named.get("title"),
        window=named.get("window"),
        relations=tuple(name for name in ("nofollow", "noopener") if name in options),
        macro="" if is_mail or "/" in url or ":" in url else _longer_name(run.string, found.start),
        is_swapped=not (is_mail or ":" in url) and _starts_with_link(text, space),
    )
    return found.start, found.end, space.enclosing(link, text, at)


def _starts_with_link(text: Run, space: InlineState) -> bool:
    first = text.string[:1]
    is_opening = bool(first) and kind_of(first) == OPEN
    return is_opening and isinstance(space.elements[number_of(first)], Link)


def _longer_name(string: str, start: int) -> str:
    """Return the word whose end is the "link" at `start`, as in "apilink:open[]", or ""."""
    before = pattern(r"(?<![\w-])[a-z][a-z0-9_-]+\Z").search(string, max(start - 40, 0), start)
    return f"{before[0]}link" if before else ""


def _mail_url(address: str, named: dict[str, str]) -> str:
    fields = [f"{key}={quote(named[key], safe='')}" for key in ("subject", "body") if key in named]
    return f"mailto:{address}?{'&'.join(fields)}" if fields else f"mailto:{address}"


def email_addresses(run: Run, space: InlineState) -> Iterator[Edit]:
    for match in pattern(_EMAIL).finditer(run.string):
        start, end = match.span("address")
        before = run.string[start - 1 : start]
        if before == "\\":
            yield dropping(start - 1)
        elif not pattern(_NOT_BEFORE_EMAIL).match(before):
            at = run.ends(start, end)
            link = Link(at, f"mailto:{match['address']}", bare=True)
            yield start, end, space.enclosing(link, run.cut(start, end), at)
