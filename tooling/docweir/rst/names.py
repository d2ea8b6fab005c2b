"""A page's own targets: its labels, the IDs that its HTML gets, and the references to them."""

import re
import unicodedata
from functools import lru_cache

from docutils import nodes

from docweir.model import Anchor
from docweir.rst import tree
from docweir.rst.page import Page
from docweir.source import Span, Text

BROKEN = "References.BrokenXref"
_make_id = lru_cache(maxsize=1 << 12)(nodes.make_id)


class Names:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.waiting: list[tuple[str, Text]] = []  # Labels for the block that comes next.
        self.used: dict[str, list[Text]] = {}
        self.anonymous_uses: list[Text] = []
        self.anonymous_targets: list[Text] = []
        self._explicit: dict[str, str | None] = {}  # With its URL, if it is no label.
        self._implicit: dict[str, set[object]] = {}  # With all that the name stands for.
        self._notes: list[str] = []
        self._note_uses: list[tuple[str, Text]] = []
        self._ids: set[str] = set()
        self._serial = 0

    def label(self, name: str, at: Text) -> None:
        self._explicit[name] = None
        self.waiting.append((name, at))
        self._add_id(name, at.span())

    def settle(self, title: str | None = None) -> None:
        """Give the waiting labels to a block."""
        for name, at in self.waiting:
            if span := at.span():
                self.page.reading.anchors.append(Anchor(name, "label", span, title))
        self.waiting.clear()

    def link(self, name: str, at: Text, url: str) -> None:
        """A name for a URL, which the labels just before it take too."""
        self.waiting.clear()
        if self._explicit.get(name, url) != url:
            message = f"'{name}' already leads elsewhere, so links to it break. Rename one."
            self.page.report(tree.MARKUP, at, message)
        self._explicit[name] = url

    def implicit(self, name: str, meaning: object) -> None:
        self._implicit.setdefault(name, set()).add(meaning)

    def section(self, name: str, span: Span | None) -> None:
        self.implicit(name, len(self._ids))
        self._add_id(name, span)

    def note(self, label: str, at: Text) -> None:
        self._notes.append(label)
        self._explicit[label.lstrip("#")] = None
        self._add_id("" if label in ("#", "*") else label, at.span())

    def use(self, name: str, at: Text) -> None:
        self.used.setdefault(name, []).append(at)

    def use_note(self, label: str, at: Text) -> None:
        self._note_uses.append((label, at))
        self._add_id("", None)

    def fragment(self, name: str, span: Span | None) -> None:
        self._ids.add(name)
        if span:
            self.page.reading.anchors.append(Anchor(name, "fragment", span))

    def _add_id(self, name: str, span: Span | None) -> None:
        """docutils numbers the IDs whose names are taken or have no letter."""
        made = _make_id(name)
        while not made or made in self._ids:
            self._serial += 1
            made = f"id{self._serial}"
        self.fragment(made, span)

    def check(self) -> None:
        self.settle()
        for name, places in self.used.items():
            if name not in self._explicit and len(self._implicit.get(name, ())) != 1:
                message = self._why_broken(name)
                for at in places:
                    self.page.report(BROKEN, at, message)
        self._check_notes()
        uses, targets = self.anonymous_uses, self.anonymous_targets
        if len(uses) != len(targets):
            message = (
                f"The page has {len(uses)} anonymous links ('text__') and {len(targets)} anonymous "
                "targets ('__ address'), so all of them break. Give each link one target."
            )
            surplus = max(uses, targets, key=len)[min(len(uses), len(targets))]
            self.page.report(BROKEN, surplus, message)

    def _why_broken(self, name: str) -> str:
        if name in self._implicit:
            return f"Several targets here are named '{name}', so the link breaks. Use a label."
        hint = self.page.suggest(name, [*self._explicit, *self._implicit])
        if re.search(r"\S<[^<>]+>$", name):
            hint = " Put a space before the '<'."
        advice = hint or " Add the target, use :ref: for another page, or escape the '_'."
        return f"This page has no target named '{name}', so readers get a broken link.{advice}"

    def _check_notes(self) -> None:
        known = {label.lstrip("#") for label in self._notes}
        unnamed = {"#": self._notes.count("#"), "*": self._notes.count("*")}
        automatic = sum(label[0] == "#" for label in self._notes)
        for label, at in self._note_uses:
            if label in unnamed:
                unnamed[label] -= 1
                found = unnamed[label] >= 0
            elif label.isdecimal():  # An automatic footnote has a number too.
                found = label in known or automatic > 0
            else:  # Sphinx finds citations in any page.
                found = label[0] != "#" or label[1:] in known
            if not found:
                message = f"No footnote belongs to [{label}]_. Add '.. [{label}] text'."
                self.page.report(BROKEN, at, message)


def sphinx_id(name: str) -> str:
    """The ID of a glossary term or a described object, which keeps its case, "." and "_"."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w.]+", "-", plain).strip("-")
