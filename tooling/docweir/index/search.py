"""All the definitions and uses of one attribute, ID or file."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from urllib.parse import unquote

from docweir.formats import FORMATS
from docweir.index.index import Index
from docweir.index.readings import printed_as_typed, samples, substituted
from docweir.layout import Layout
from docweir.model import Anchor, Reading
from docweir.model.names import Name
from docweir.source import Text

# An attribute reference inside a name, in any format.
REFERENCE = re.compile(r"(\{\{ *[\w-]+ *\}\}|\{[\w-]+\}|\|[\w-]+\|)")


def attribute_names(index: Index, attribute: str) -> list[Name]:
    """Return an attribute's definitions and uses, and the conditions that test it."""
    found = list(_spelling(index, attribute))
    read = [name for name in found if index.format_of(name.span.path)]  # Not in the settings.
    references = {name.span for name in read if (name.kind, name.role) == ("attribute", "use")}
    only_text = references - substituted(index, attribute, references)
    only_text |= printed_as_typed(index, {name.span for name in read} - references)
    return [name for name in found if name.span not in only_text]


def attribute_definitions(index: Index, use: Name) -> list[Name]:
    """Return the definitions that a book with this use reads, or else all."""
    for spelling in (use.text, use.text.replace("_", "-")):
        if defined := [name for name in _spelling(index, spelling) if name.role == "definition"]:
            break
    books, shared = set(index.pages_with(use.span.path)), index.shared_files
    near = [
        n for n in defined if n.span.path in shared or books & set(index.pages_with(n.span.path))
    ]
    return near or defined


def _spelling(index: Index, attribute: str) -> Iterator[Name]:
    lower = attribute.lower()
    hint = max(re.split("[-_]", lower), key=len)
    for path in dict.fromkeys((*index.paths, *index.survey.reached)):
        if hint not in index.text_of(path).lower():
            continue
        format = FORMATS.get(index.format_of(path))
        for name in index.names(path):
            spell = format.condition_name if format and name.kind == "condition" else str
            if name.kind in ("attribute", "condition") and spell(name.text.lower()) == spell(lower):
                yield name


def stem(typed: str) -> str:
    """Return an ID without the attributes at its end: "install" for "install_{context}"."""
    first, *rest = REFERENCE.split(typed)
    return first.rstrip("_-") if rest else first


def pattern_of(typed: str) -> re.Pattern[str]:
    """Return a pattern for a name with its attributes expanded, with a group for each."""
    return re.compile("(.*)".join(map(re.escape, REFERENCE.split(typed)[::2])), re.IGNORECASE)


def id_definitions(index: Index, wanted: str, at: Name | None = None) -> list[Name]:
    """Return the definitions that are typed so or expand to it, or else have it as their stem.

    With `at`, a definition or a use, only those in the files that it leads to.
    """
    defined = [
        name
        for name in _all(index, "id")
        if name.role == "definition"
        and (wanted.lower().startswith(stem(name.text).lower()) or name.text == wanted)
    ]
    defined = [name for name in defined if index.meanings(name) or index.is_unpublished(name.span)]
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
    """Return the uses that lead to the definitions, and dead or unread ones that seem to."""
    meanings = [meaning for name in definitions for meaning in index.meanings(name)]
    anchors = {meaning.anchor for meaning in meanings}
    spellings = {*spelled, *(name.text for name in definitions), *(m.value for m in meanings)}
    templates = {tuple(REFERENCE.split(name.text)[::2]) for name in definitions if stem(name.text)}

    def is_use(name: Name) -> bool:
        own = index.meanings(name)
        if any(meaning.anchor for meaning in own):
            return any(meaning.anchor in anchors for meaning in own)
        is_alike = name.text in spellings or tuple(REFERENCE.split(name.text)[::2]) in templates
        return is_alike and bool(own or name.for_extension or index.is_unpublished(name.span))

    uses = [name for name in _all(index, "id") if name.role == "use"]
    found = [name for name in uses if not name.is_local and is_use(name)]
    return found + _local_uses(index, [name for name in uses if name.is_local], definitions)


def _local_uses(index: Index, names: Sequence[Name], definitions: Sequence[Name]) -> list[Name]:
    """Return the names that spell a definition in their own page, outside its samples."""

    def keys(name: Name) -> set[tuple[str, str]]:
        pages = (page.path for _, page in index.pages_with(name.span.path))
        return {(path, folded(name.text)) for path in (name.span.path, *pages)}

    defined = {key for name in definitions for key in keys(name)}
    found = [name for name in names if not defined.isdisjoint(keys(name))]
    only_text = printed_as_typed(index, {name.span for name in found}, _verbatim)
    return [name for name in found if name.span not in only_text]


def folded(label: str) -> str:
    """Return a label as docutils compares it."""
    return " ".join(label.lower().split())


def made_id_names(index: Index, wanted: str) -> list[Name]:
    """Return the headings that make this ID, and the links to them."""
    pages = (own for targets in index.survey.targets.values() for own in targets.by_page.values())
    anchors = {own[wanted] for own in pages if wanted in own}
    anchors = {anchor for anchor in anchors if anchor.kind in ("generated", "fragment")}
    names = _all(index, "id") if anchors else ()
    uses = (n for n in names if any(meaning.anchor in anchors for meaning in index.meanings(n)))
    return [*(Name("id", "definition", anchor.span, wanted) for anchor in anchors), *uses]


def paths_between(index: Index, wanted: Callable[[str, str], bool]) -> dict[Name, list[str]]:
    """Return the names of files for which `wanted(holder, file)` holds, each with all its files."""
    found = {name: files_of(index, name) for name in _all(index, "file")}
    found = {n: own for n, own in found.items() if any(wanted(n.span.path, path) for path in own)}
    in_doubt = {n.span for n in found if not (n.for_extension or index.meanings(n))}
    only_text = printed_as_typed(index, in_doubt, _verbatim)
    return {name: own for name, own in found.items() if name.span not in only_text}


def _verbatim(reading: Reading) -> Iterator[Text]:
    yield from samples(reading)
    yield from (block.text for block in reading.find("raw") if block.text)


def file_uses(index: Index, paths: Collection[str]) -> list[Name]:
    """Return the names that lead to any of these files."""
    return list(paths_between(index, lambda _, path: path in paths))


def files_of(index: Index, name: Name) -> list[str]:
    """Return the files that a path leads to in any variant, or else by its spelling."""
    if meanings := index.meanings(name):
        return list(dict.fromkeys(meaning.value for meaning in meanings))
    holder, project = name.span.path, index.project
    origins = (holder, *(page.path for _, page in index.pages_with(holder) if name.from_page))
    places = (place for origin in origins for place in _places(project.layout, name.text, origin))
    if path := next(project.sources.files_among(places), None):
        return [path]
    is_link = name.from_page and bool(project.format_of(name.text))
    if name.for_extension or not (is_link or index.is_unpublished(name.span)):
        return []
    # An attribute may stand for its folder, so take the one file that has its name.
    named = index.files_named(re.split("[/$]", name.text)[-1])
    return named if len(named) == 1 and (name.from_page or REFERENCE.search(name.text)) else []


def _places(layout: Layout, typed: str, origin: str) -> Iterator[str]:
    if "$" in typed and layout.conventions(origin).resource_ids:
        yield from (path for path in [layout.include(typed, origin)] if isinstance(path, str))
    for spelling in dict.fromkeys((typed, unquote(typed))):
        for suffix in ("", *(format.suffixes[0] for format in FORMATS.values())):
            yield layout.file(spelling + suffix, origin)


def _all(index: Index, kind: str) -> Iterator[Name]:
    return (name for path in index.paths for name in index.names(path) if name.kind == kind)
