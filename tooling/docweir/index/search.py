"""All the definitions and uses of one attribute, ID or file."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence

from docweir.formats import FORMATS
from docweir.index.index import Index
from docweir.index.literals import printed_as_typed
from docweir.model import Anchor
from docweir.model.names import Name

# An attribute reference inside a name, in any format.
REFERENCE = re.compile(r"(\{\{ *[\w-]+ *\}\}|\{[\w-]+\}|\|[\w-]+\|)")


def attribute_names(index: Index, attribute: str) -> list[Name]:
    """Its definitions and uses, and the conditions that test it."""
    found = list(_spelling(index, attribute))
    literal = printed_as_typed(index, found)
    return [name for name in found if name.span not in literal]


def attribute_definitions(index: Index, use: Name) -> list[Name]:
    """Those that a book with this use reads, or else all."""
    defined = [name for name in _spelling(index, use.text) if name.role == "definition"]
    defined = defined or [
        n for n in _spelling(index, use.text.replace("_", "-")) if n.role == "definition"
    ]
    books, shared = set(index.pages_with(use.span.path)), index.shared_files
    near = [
        n for n in defined if n.span.path in shared or books & set(index.pages_with(n.span.path))
    ]
    return near or defined


def _spelling(index: Index, attribute: str) -> Iterator[Name]:
    folded = attribute.lower()
    hint = max(re.split("[-_]", folded), key=len)
    for path in dict.fromkeys((*index.paths, *index.included_files)):
        if hint not in index.text_of(path).lower():
            continue
        format = FORMATS.get(index.format_of(path))
        for name in index.names(path):
            spell = format.condition_name if format and name.kind == "condition" else str
            if name.kind in ("attribute", "condition") and spell(name.text.lower()) == spell(
                folded
            ):
                yield name


def stem(typed: str) -> str:
    """An ID without the attributes at its end: "install" for "install_{context}"."""
    first, *rest = REFERENCE.split(typed)
    return first.rstrip("_-") if rest else first


def pattern_of(typed: str) -> re.Pattern[str]:
    """What a name may become once its attributes are expanded, with a group for each."""
    return re.compile("(.*)".join(map(re.escape, REFERENCE.split(typed)[::2])), re.IGNORECASE)


def id_definitions(index: Index, wanted: str, at: Name | None = None) -> list[Name]:
    """Those that are typed so or expand to it, or else those that have it as their stem.

    With `at`, a definition or a use, only those in the files that it leads to.
    """
    defined = [
        name
        for name in _all(index, "id")
        if name.role == "definition"
        and (wanted.lower().startswith(stem(name.text).lower()) or name.text == wanted)
    ]
    defined = [name for name in defined if index.meanings(name) or index.is_unpublished(name)]
    if at and (meanings := [meaning for meaning in index.meanings(at) if meaning.anchor]):
        paths = {meaning.anchor.span.path for meaning in meanings if meaning.anchor}
        defined = [name for name in defined if name.span.path in paths]
    exact = [
        name
        for name in defined
        if name.text == wanted or any(_is(m.anchor, wanted) for m in index.meanings(name))
    ]
    spellings = {name.text for name in exact}
    return [n for n in defined if (n.text in spellings if exact else stem(n.text) == wanted)]


def _is(anchor: Anchor | None, wanted: str) -> bool:
    return anchor is not None and anchor.name == (wanted if anchor.kind == "id" else wanted.lower())


def id_uses(index: Index, definitions: Sequence[Name], *spelled: str) -> list[Name]:
    """Those that lead to the definitions, and the dead or unread ones that look as if they did."""
    meanings = [meaning for name in definitions for meaning in index.meanings(name)]
    anchors = {meaning.anchor for meaning in meanings}
    spellings = {*spelled, *(name.text for name in definitions), *(m.value for m in meanings)}
    templates = {tuple(REFERENCE.split(name.text)[::2]) for name in definitions if stem(name.text)}

    def is_use(name: Name) -> bool:
        own = index.meanings(name)
        if any(meaning.anchor for meaning in own):
            return any(meaning.anchor in anchors for meaning in own)
        is_alike = name.text in spellings or tuple(REFERENCE.split(name.text)[::2]) in templates
        return is_alike and bool(own or index.is_unpublished(name))

    return [name for name in _all(index, "id") if name.role == "use" and is_use(name)]


def file_names(index: Index) -> Iterator[Name]:
    return _all(index, "file")


def file_uses(index: Index, paths: Collection[str]) -> dict[Name, str]:
    """The names that lead to any of these files, each with its file."""
    uses = {name: files_of(index, name) for name in file_names(index)}
    return {name: path for name, own in uses.items() for path in own if path in paths}


def files_of(index: Index, name: Name) -> list[str]:
    """The files that a path leads to, in any variant."""
    if meanings := index.meanings(name):
        return list(dict.fromkeys(meaning.value for meaning in meanings))
    holder, project = name.span.path, index.project
    is_link = name.from_page and bool(project.format_of(name.text))
    if not is_link and not index.is_unpublished(name):
        return []
    origins = (holder, *(page.path for _, page in index.pages_with(holder) if name.from_page))
    suffixes = ("", *(format.suffixes[0] for format in FORMATS.values()))
    for origin in origins:
        for suffix in suffixes:
            state, path = project.sources.locate(project.layout.file(name.text + suffix, origin))
            if state == "file":
                return [path]
    # An attribute may stand for its folder, so take the one file that has its name.
    named = index.files_named(posixpath.basename(name.text))
    return named if len(named) == 1 and (name.from_page or REFERENCE.search(name.text)) else []


def _all(index: Index, kind: str) -> Iterator[Name]:
    return (name for path in index.paths for name in index.names(path) if name.kind == kind)
