"""The settings that follow from a recorded build, in place of those that would be guessed."""

import posixpath
from collections import defaultdict
from collections.abc import Collection

from msgspec import Struct

from docweir.adopt.documents import Documents, literal, patterns_for
from docweir.adopt.evidence import Evidence
from docweir.adopt.recorded import Recorded
from docweir.adopt.variants import Attributes, Variants, propose_variants
from docweir.formats import format_of
from docweir.formats.rst_myst.tags import tag_name
from docweir.model.wording import some_of


class AsBuilt(Struct):
    """The settings that only a recorded build gives. Paths and patterns are from `source`."""

    conf: str | None = None  # From the root.
    exclude: dict[str, list[str]] = {}  # By the name of the variant.
    book_attributes: dict[str, Attributes] = {}
    redirects: dict[str, str] = {}


def recorded_variants(recorded: Recorded, evidence: Evidence, notes: list[str]) -> Variants:
    """Return the build's variants. A condition that only another edition would set is "other"."""
    guessed = propose_variants(evidence, [])
    tables = (recorded.attributes, *recorded.variants.values(), *recorded.book_attributes.values())
    given = {tag_name(name) for table in tables for name in table}
    chosen = {name for own in guessed.attributes.values() for name in own}
    unset = sorted(n for n in chosen if tag_name(n) not in {*given, *evidence.entries})
    if unset:
        notes.append(
            f"The build never sets {some_of(unset)}. If another command builds such an edition, "
            "name that too, with a second --from."
        )
    others = {*unset, *(n for n in guessed.other_conditions if tag_name(n) not in given)}
    variants: dict[str, Attributes] = {}
    for name, own in recorded.variants.items():
        variants[_unlike_a_tag(name, own, evidence, recorded)] = own
    return Variants(variants, sorted(others), guessed.product_names)


def _unlike_a_tag(name: str, own: Attributes, evidence: Evidence, recorded: Recorded) -> str:
    """Return the name, or another if Sphinx would take it for a tag that the build does not set."""
    is_tested = tag_name(name) in evidence.names.keys() - set(map(tag_name, own))
    return f"{name}-edition" if recorded.source and is_tested else name


def as_built(recorded: Recorded, layout: Documents, variants: Variants) -> AsBuilt:
    def from_source(path: str) -> str:
        return posixpath.relpath(path, layout.source)

    def naming(books: Collection[str]) -> list[str]:
        """Return the patterns for these books alone. They are whole names unless many fit one."""
        names = sorted(map(from_source, books))
        others = [from_source(p) for p in layout.files if format_of(p) == "asciidoc"]
        wide = patterns_for(names, sorted(set(others) - set(names)))
        return wide if 2 * len(wide) < len(names) else list(map(literal, names))

    settings = AsBuilt(recorded.conf)
    for name, own in zip(recorded.variants, variants.attributes, strict=False):
        lacking = recorded.lacking.get(name, ())
        components = [posixpath.join(f, "modules") for f in lacking if f in layout.antora]
        if patterns := [
            *naming([path for path in lacking if path in layout.books]),
            *(f"{literal(from_source(folder))}/**" for folder in components),
        ]:
            settings.exclude[own] = patterns
    books_by_entry = defaultdict(list)
    for book, attributes in recorded.book_attributes.items():
        for entry in attributes.items() if book in layout.books else ():
            books_by_entry[entry].append(book)
    for (name, value), books in books_by_entry.items():
        for pattern in naming(books):
            settings.book_attributes.setdefault(pattern, {})[name] = value
    pages = {book: posixpath.splitext(from_source(book))[0] for book in layout.books}
    taken = set(pages.values())
    pages |= {book: f"{folder}/index" for book, folder in recorded.book_paths.items()}
    settings.redirects = {
        address: pages[book]
        for address, book in recorded.other_addresses.items()
        if book in layout.books and address not in {*taken, *pages.values()}
    }
    return settings
