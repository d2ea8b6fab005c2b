"""Anchors, cross-references and footnotes."""

import posixpath
import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline.elements import Element, Footnote, Link, Target, Xref
from docweir.formats.asciidoc.inline.links import text_and_attributes
from docweir.formats.asciidoc.inline.run import (
    CLOSE,
    SHIELDS,
    WORD,
    Edit,
    Run,
    dropping,
    kind_of,
    number_of,
    pattern,
)
from docweir.formats.asciidoc.inline.scan import Found, macros, pairs
from docweir.formats.asciidoc.inline.state import InlineState

_OF_A_FILE = re.compile(r"(?:^|[:@])(?:attachment|image)\$")
_ID = rf"(?P<id>(?![\d\u0300-\u036f.-])[{WORD}:.-]++)"
# A label holds no "[[", so a search never reads past the next anchor.
_LABEL = r"(?:, *+(?P<label>(?:(?!\[\[).)+?))?"
_ANCHOR = rf"\\?\[\[{_ID}{_LABEL} ?\]\]"
_BIBLIOGRAPHY_ANCHOR = rf"\[\[\[{_ID}{_LABEL}\]\]\]"
_TARGET_START = rf"(?=[{WORD}#/.:{{])"
_FOOTNOTE = rf"footnote(?:(?P<old>ref):|:(?P<id>[{WORD}-]++)?)"
SOURCE_SUFFIXES = (".adoc", ".asciidoc", ".asc", ".ad", ".txt")


def _or_arguments(source: str, space: InlineState) -> str:
    """Return a pattern in which, in a macro's template, an argument counts as a word."""
    return source.replace(WORD, WORD + SHIELDS) if space.in_arguments else source


def anchors(run: Run, space: InlineState) -> Iterator[Edit]:
    position = 0
    if space.bibliography and (match := pattern(_BIBLIOGRAPHY_ANCHOR).match(run.string)):
        position = match.end()
        label = run.cut(*match.span("label" if match["label"] else "id"))
        target = Target(run.ends(0, position), match["id"], f"[{space.shown(label.string)}]")
        yield 0, 2, space.token(target)
        yield 3, position - 1, label
    for match in pattern(_or_arguments(_ANCHOR, space)).finditer(run.string, position):
        if match[0][0] == "\\":
            yield dropping(match.start())
        else:
            reftext = space.shown(match["label"] or "") or None
            target = Target(run.ends(*match.span()), space.shown(match["id"]), reftext)
            yield *match.span(), space.token(target)


def anchor_macros(run: Run, space: InlineState) -> Iterator[Edit]:
    for found in macros(run.string, _or_arguments(f"anchor:{_ID}", space)):
        if found.escaped:
            yield dropping(found.start)
        else:
            reftext = space.shown(found.bracketed(run).string) or None
            target = Target(
                run.ends(found.start, found.end), space.shown(found.opening["id"]), reftext
            )
            yield found.start, found.end, space.token(target)


def angled_xrefs(run: Run, space: InlineState) -> Iterator[Edit]:
    for found in pairs(run.string, "<<", _or_arguments(rf"\\?<<{_TARGET_START}", space), ">>"):
        if found.escaped:
            yield dropping(found.start)
            continue
        content = found.content(run)
        length = len(content.string.partition(",")[0])
        text = content.cut(length + 1).stripped()
        yield _xref(run, space, found, content.cut(0, length), text, None)


def xref_macros(run: Run, space: InlineState) -> Iterator[Edit]:
    head = _or_arguments(rf"xref:{_TARGET_START}(?P<target>[^\[]++)", space)
    for found in macros(run.string, head):
        if found.escaped:
            yield dropping(found.start)
        else:
            text, named = text_and_attributes(found.bracketed(run), space)
            yield _xref(run, space, found, run.cut(*found.opening.span("target")), text, named)


def _xref(
    run: Run, space: InlineState, found: Found, target: Run, text: Run, named: dict[str, str] | None
) -> Edit:
    """Return one cross-reference. Only the macro form has `named` attributes."""
    at = run.ends(found.start, found.end)
    name, has_text = space.shown(target.string), bool(text.string)
    path, fragment = None, name
    if not space.lookup("compat-mode"):
        path, fragment = _split_target(name, is_macro=named is not None)
    document = path and _document(path, is_macro=named is not None)
    prefix = (path and space.setting("relfileprefix")) or ""
    roles = tuple((named or {}).get("role", "").split())
    element: Element
    if path and document is None:
        element = Link(at, prefix + name, not has_text, roles=roles, is_xref=True)
    else:
        style = None if has_text else (named or {}).get("xrefstyle") or space.setting("xrefstyle")
        element = Xref(at, fragment, has_text, document, prefix, roles, style)
    return found.start, found.end, space.enclosing(element, text if has_text else target, at)


def _split_target(name: str, is_macro: bool) -> tuple[str | None, str]:
    path, has_fragment, fragment = name.partition("#")
    if has_fragment:
        return path or None, fragment
    return (name, "") if is_macro and "." in posixpath.basename(name) else (None, name)


def names_file(typed: str) -> bool:
    """Tell whether an ID names an attachment or an image, which is no page whatever its suffix."""
    return bool(_OF_A_FILE.search(typed))


def _document(path: str, is_macro: bool) -> str | None:
    """Return the document that a path names, or None if it names some other kind of file."""
    if names_file(path):
        return None
    stem, suffix = posixpath.splitext(path)
    # Pages in the other formats have the same kind of address as books.
    if suffix in (".adoc", ".rst", ".md") or (suffix in SOURCE_SUFFIXES and not is_macro):
        return stem
    return None if suffix and is_macro else path


def footnotes(run: Run, space: InlineState) -> Iterator[Edit]:
    for found in macros(run.string, _or_arguments(_FOOTNOTE, space)):
        if _ends_link(run.string[found.end : found.end + 1], space):
            continue
        if found.escaped:
            yield dropping(found.start)
            continue
        name, text = found.opening["id"], found.bracketed(run)
        if found.opening["old"]:
            name = text.string.partition(",")[0]
            text = text.cut(len(name) + 1)
        if name or text.string:
            at = run.ends(found.start, found.end)
            footnote = Footnote(
                at, name and space.shown(name), text.stripped() if text.string else None
            )
            yield found.start, found.end, space.token(footnote)


def _ends_link(character: str, space: InlineState) -> bool:
    if not character or kind_of(character) != CLOSE:
        return False
    return isinstance(space.elements[number_of(character)], Link | Xref)
