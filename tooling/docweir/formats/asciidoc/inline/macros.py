"""The macros that are not links: keys, buttons, menus, images, icons and index terms."""

import posixpath
from array import array
from collections.abc import Iterator

from docweir.formats.asciidoc.inline.attrlist import by_name, split_attributes
from docweir.formats.asciidoc.inline.elements import (
    Icon,
    Image,
    IndexTerm,
    Keys,
    Menu,
    MenuArrow,
    Styled,
)
from docweir.formats.asciidoc.inline.links import URL_START
from docweir.formats.asciidoc.inline.run import (
    ENTITIES,
    SPACE,
    WORD,
    Edit,
    Ends,
    Run,
    dropping,
    pattern,
)
from docweir.formats.asciidoc.inline.scan import Found, macros, pairs
from docweir.formats.asciidoc.inline.state import InlineState

_LABEL_START = f"(?=[{WORD}{ENTITIES}])(?!;)"
_MENU = rf"menu:{_LABEL_START}(?P<target>[^\n\[]++)"
_QUOTED_MENU = rf'\\?"{_LABEL_START}(?=[^"]*?[ \n]>[ \n])([^"]++)"'
_IMAGE = rf"(?P<name>image|icon):(?![:{SPACE}])(?P<target>[^\n\[]++)"


def keys_and_buttons(run: Run, space: InlineState) -> Iterator[Edit]:
    for found in macros(run.string, "(?P<name>kbd|btn):", shortest=1):
        if not space.lookup("experimental"):
            continue
        if found.escaped:
            yield dropping(found.start)
            continue
        content, at = found.bracketed(run).stripped(), run.ends(found.start, found.end)
        content = Run(content.string.replace("\n", " "), content.origins)
        is_button = found.opening["name"] == "btn"
        element = Styled(at, "button") if is_button else Keys(_keys(content.string, space))
        yield found.start, found.end, space.enclosing(element, content, at)


def _keys(string: str, space: InlineState) -> tuple[str, ...]:
    delimiter = pattern("[+,]").search(string, 1)
    if delimiter is None:
        return (space.shown(string),)
    keys = string.removesuffix(delimiter[0]).split(delimiter[0])
    if string.endswith(delimiter[0]):  # The last key is the delimiter itself.
        keys[-1] = keys[-1].strip() + delimiter[0]
    return tuple(space.shown(key.strip()) for key in keys)


def menu_macros(run: Run, space: InlineState) -> Iterator[Edit]:
    for found in macros(run.string, _MENU):
        if found.opening["target"][-1].isspace() or not space.lookup("experimental"):
            continue
        if found.escaped:
            yield dropping(found.start)
            continue
        items = found.bracketed(run).stripped()
        steps = [run.cut(*found.opening.span("target"))]
        steps += _split(items, ">" if ">" in items.string else ",")
        yield found.start, found.end, _menu(steps, run.ends(found.start, found.end), space)


def quoted_menus(run: Run, space: InlineState) -> Iterator[Edit]:
    if ">" not in run.string or not space.lookup("experimental"):
        return
    for match in pattern(_QUOTED_MENU).finditer(run.string):
        if match[0][0] == "\\":
            yield dropping(match.start())
        else:
            steps = _split(run.cut(*match.span(1)), ">")
            yield *match.span(), _menu(steps, run.ends(*match.span()), space)


def _split(run: Run, delimiter: str) -> list[Run]:
    parts = pattern(f"[^{delimiter}]+").finditer(run.string)
    return [run.cut(*part.span()).stripped() for part in parts]


def _menu(steps: list[Run], at: Ends, space: InlineState) -> Run:
    origins = array("I")
    for step in steps:
        origins += step.origins + array("I", step.origins[-1:] or at[:1])
    string = space.token(MenuArrow()).join(step.string for step in steps)
    return space.enclosing(Menu(), Run(string, origins[:-1]), at)


def images(run: Run, space: InlineState) -> Iterator[Edit]:
    for found in macros(run.string, _IMAGE):
        if found.opening["target"][-1].isspace():
            continue
        if found.escaped:
            yield dropping(found.start)
        else:
            yield found.start, found.end, space.token(_image(run, space, found))


def _image(run: Run, space: InlineState, found: Found) -> Image | Icon:
    target, is_icon = space.shown(found.opening["target"]), found.opening["name"] == "icon"
    named = by_name(found.bracketed(run), ("size",) if is_icon else ("alt", "width", "height"))
    at = run.ends(found.start, found.end)
    typed = named.pop("alt", None)
    name = posixpath.splitext(posixpath.basename(target))[0].replace("_", " ").replace("-", " ")
    alt = typed or Run(name, array("I", at[:1]) * len(name))
    attributes = {key: space.shown(value.string) for key, value in named.items()}
    if is_icon:
        return Icon(at, alt, typed is not None, attributes, target, space.setting("icons"))
    folder = "" if pattern(URL_START).match(target) else space.setting("imagesdir") or ""
    return Image(at, posixpath.join(folder, target), alt, typed is not None, attributes, target)


def index_macros(run: Run, space: InlineState) -> Iterator[Edit]:
    for found in macros(run.string, "indexterm(?P<visible>2)?:", shortest=1):
        if found.escaped:
            yield dropping(found.start)
            continue
        content, visible = found.bracketed(run), bool(found.opening["visible"])
        if visible and "=" in content.string:
            content = by_name(content, ("term",)).get("term", content)
        yield from _indexed(found.start, found.end, content, visible, space)


def index_terms(run: Run, space: InlineState) -> Iterator[Edit]:
    """Yield the edits for `((shown))` and `(((hidden, secondary)))`."""
    for found in pairs(run.string, "((", r"\\?\(\(", r"\)\)(?!\))"):
        start, end, content = found.start, found.end, found.content(run)
        opens, closes = content.string.startswith("("), content.string.endswith(")")
        hidden = opens and closes and not found.escaped
        if found.escaped:
            yield dropping(start)
            if not (opens and closes):
                continue
            start += 1
        content = content.cut(opens, len(content.string) - closes)
        if not hidden:
            start, end = start + opens, end - closes
        if see_also := pattern(" [>&]> ").search(content.string):
            content = content.cut(0, see_also.start())
        yield from _indexed(start, end, content, not hidden, space)


def _indexed(
    start: int, end: int, content: Run, visible: bool, space: InlineState
) -> Iterator[Edit]:
    string = space.shown(content.string).replace("\n", " ")
    terms = [string.strip()]
    if not visible:
        terms = [term.value(string) for term in split_attributes(string) if not term.name]
    yield start, start + 1, space.token(IndexTerm(tuple(filter(None, terms))))
    yield start + 1, end, content.stripped() if visible else ""
