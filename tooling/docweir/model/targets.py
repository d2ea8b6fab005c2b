"""Anchors, references, and the one way in which lint and the build match them."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from docweir.source import Span

# The kinds of anchor that any page can refer to. Of two with one name, the higher wins.
_PRECEDENCE = {"id": 0, "repeatable": 1, "label": 2}
GIVEN_KINDS = tuple(_PRECEDENCE)  # A writer gave their names.
# Sphinx's objects: targets with names of their own, apart from the labels.
ObjectKind = Literal["term", "citation", "equation"]
OBJECT_KINDS: tuple[ObjectKind, ...] = ("term", "citation", "equation")
AnchorKind = (
    Literal["id", "label", "repeatable", "generated", "fragment", "unread", "alias"] | ObjectKind
)
ReferenceKind = Literal["xref", "ref", "doc", "toctree", "glob", "link"] | ObjectKind


class Anchor(Struct, frozen=True, array_like=True, gc=False):
    """A place in a page that a link can lead to.

    "id" is an AsciiDoc ID that a writer gave, and "label" an rST label. "generated" is an AsciiDoc
    section's own ID. "repeatable" is a label that Sphinx lets another page define too.
    "fragment" is any other ID in the HTML, which only a URL can name. "unread" stands for whatever
    an extension of Sphinx brings in at that place, such as the labels in a docstring. An "alias"
    is an earlier name of the whole page.
    """

    name: str
    kind: AnchorKind
    span: Span
    title: str | None = None  # The text of a reference that has none of its own.
    chapters: tuple[str, ...] = ()  # In a split book, those around it, by their file names.


class Reference(Struct, frozen=True, array_like=True, gc=False):
    """A use of a target. `page` is a page's name: its path from `source`, without the suffix.

    "xref" (AsciiDoc) has a `target`, a `page`, or both; "ref" and the objects have a `target`;
    "doc" and "toctree" have a `page`, which for "glob" is a pattern; "link" has a URL as `target`.
    """

    kind: ReferenceKind
    span: Span
    target: str = ""
    page: str | None = None
    has_text: bool = True
    # The target may come from another project, a docstring or a generated page.
    may_be_elsewhere: bool = False
    resource_id: str = ""  # How `page` is typed, in an Antora component.
    label: str = ""  # All of a Markdown link's target, which may be a label or an object too.


class Targets:
    """The anchors of one variant's pages."""

    def __init__(self, anchors: Mapping[str, Iterable[Anchor]]) -> None:
        self.by_page: dict[str, dict[str, Anchor]] = {}
        self.objects: dict[str, set[str]] = {kind: set() for kind in OBJECT_KINDS}
        self.aliases: dict[str, str] = {}  # The names of pages, by those that they had.
        self.is_complete = True  # No extension brings in targets of its own.
        self._by_title: dict[tuple[str, str | None], Anchor] = {}
        self._by_name: dict[str, tuple[str, Anchor]] = {}
        self._by_folded: dict[str, tuple[str, Anchor]] = {}
        for page in sorted(anchors):
            own = self.by_page[page] = {}
            for anchor in anchors[page]:
                if anchor.kind in OBJECT_KINDS:
                    self.objects[anchor.kind].add(anchor.name.lower())
                    continue
                if anchor.kind == "alias":
                    if anchor.name not in anchors:
                        self.aliases.setdefault(anchor.name, page)
                    continue
                if anchor.kind == "unread":
                    self.is_complete = False
                    continue
                if anchor.name not in own or own[anchor.name].kind == "fragment":
                    own[anchor.name] = anchor
                    self._by_title.setdefault((page, anchor.title), anchor)
                if anchor.kind in _PRECEDENCE:
                    self._by_name.setdefault(anchor.name, (page, anchor))
                    folded = self._by_folded.get(anchor.name.lower())
                    if folded is None or _PRECEDENCE[anchor.kind] > _PRECEDENCE[folded[1].kind]:
                        self._by_folded[anchor.name.lower()] = (page, anchor)

    def page(self, name: str) -> str:
        """Return the name that a page has now."""
        return self.aliases.get(name, name)

    def names(self) -> Iterable[str]:
        """Return the names that any page can refer to."""
        return self._by_name.keys()

    def xref(self, target: str, origin: str, page: str | None = None) -> tuple[str, Anchor] | None:
        """Return the page and anchor of an AsciiDoc cross-reference, made in the page `origin`.

        Without a `page`, its own page comes first, then the IDs and labels of the other pages.
        """
        page = page and self.page(page)
        own = self.by_page.get(page or origin, {})
        anchor = own.get(target)
        if anchor is None and (" " in target or target != target.lower()):
            anchor = self._by_title.get((page or origin, target))
        if anchor:
            return page or origin, anchor
        folded = self._by_folded.get(target.lower())
        label = folded if folded and folded[1].kind != "id" else None
        if page:
            return label if label and label[0] == page else None
        return self._by_name.get(target) or label

    def ref(self, target: str) -> tuple[str, Anchor] | None:
        """Return the page and anchor of an rST `:ref:`, which ignores case and prefers a label."""
        folded = self._by_folded.get(target.lower())
        if folded and folded[1].kind != "id":
            return folded
        return self._by_name.get(target) or folded
