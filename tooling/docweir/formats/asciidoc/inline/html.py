"""The "specialcharacters" substitution, and the HTML that gets past it."""

from collections.abc import Iterator
from html import unescape

from docweir.formats.asciidoc.inline.elements import Html, HtmlComment, Symbol
from docweir.formats.asciidoc.inline.run import (
    RAW_AMP,
    RAW_GT,
    RAW_LT,
    SYMBOLS,
    Edit,
    Run,
    number_of,
    pattern,
)
from docweir.formats.asciidoc.inline.state import InlineState

ENTITY_NAME = r"(?:[a-zA-Z]{2,32}\d{0,2}|#\d{2,6}|#x[\da-fA-F]{2,5});"
_NAMED = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_OPENING = (
    rf"{RAW_LT}(?:(?P<comment>!--)|(?P<whole>(?i:script|style))\b|[a-zA-Z/!?])"
    rf"|{RAW_AMP}(?P<entity>{ENTITY_NAME})"
)


def as_raw(run: Run) -> Run:
    string = run.string.replace("<", RAW_LT).replace(">", RAW_GT).replace("&", RAW_AMP)
    return Run(string, run.origins)


def _as_text(run: Run) -> Run:
    string = run.string.replace(RAW_LT, "<").replace(RAW_GT, ">").replace(RAW_AMP, "&")
    return Run(string, run.origins)


def escape_late(run: Run, space: InlineState) -> Run:
    """Escape after other substitutions. Readers then see the HTML for what those brought in."""

    def spelled_out() -> Iterator[Edit]:
        for match in pattern(f"[<>&{SYMBOLS}]").finditer(run.string):
            if match[0] in _NAMED:
                yield match.start(), match.end(), _NAMED[match[0]]
            elif isinstance(symbol := space.elements[number_of(match[0])], Symbol):
                yield match.start(), match.end(), "".join(f"&#{ord(c)};" for c in symbol.shown)

    return _as_text(run.edited(spelled_out()))


def decode_entity(name: str) -> str:
    return Run.numbered(unescape(f"&{name}"), 0).string


def with_entities(run: Run, space: InlineState) -> Run:
    """Make characters of the references in a value that nothing has escaped."""
    found = pattern(f"&({ENTITY_NAME})").finditer(run.string)
    return run.edited((*own.span(), space.symbol(decode_entity(own[1]))) for own in found)


def recognise_html(run: Run, space: InlineState) -> Run:
    """Make elements of the tags that nothing escaped, and text of any other "<", ">" and "&"."""
    if RAW_LT in run.string or RAW_AMP in run.string or RAW_GT in run.string:
        return _as_text(run.edited(_tags(run, space)))
    return run


def by_number(string: str, signs: str = r"""[<>&"'`+\]\s]""") -> str:
    """Spell some signs as character references: by default, those that are unsafe in a tag."""
    return pattern(signs).sub(lambda sign: f"&#{ord(sign[0])};", string)


def _markup(tag: Run, space: InlineState) -> str:
    """Return a tag's HTML. What a macro was given cannot end the tag, or one of its attributes."""
    if not space.in_arguments:
        return space.shown(tag.string)
    return "".join(
        by_number(space.shown(character))
        if origin in space.in_arguments and character not in (RAW_LT, RAW_GT, RAW_AMP)
        else space.shown(character)
        for character, origin in zip(tag.string, tag.origins, strict=True)
    )


def _tags(run: Run, space: InlineState) -> Iterator[Edit]:
    string, position = run.string, 0
    while opening := pattern(_OPENING).search(string, position):
        start, position = opening.span()
        if opening["entity"]:
            yield start, position, space.symbol(decode_entity(opening["entity"]))
            continue
        closing = f"--{RAW_GT}" if opening["comment"] else RAW_GT
        if opening["whole"]:
            closing = f"{RAW_LT}/(?i:{opening['whole'].lower()}){RAW_GT}"
        last = pattern(closing).search(string, position)
        if last is None:
            return
        at = run.ends(start, last.end())
        if opening["comment"]:
            token = space.token(HtmlComment(at, space.shown(string[position : last.start()])))
        else:
            token = space.token(Html(at, _markup(run.cut(start, last.end()), space)))
        position = last.end()
        yield start, position, token
