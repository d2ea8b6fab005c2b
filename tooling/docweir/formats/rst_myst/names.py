"""A page's own targets: its labels, the IDs that its HTML gets, and the references to them."""

import re
import unicodedata
from collections import Counter
from itertools import chain

from docutils import nodes
from msgspec.structs import replace

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.notes import Notes
from docweir.formats.rst_myst.state import BROKEN, PageState
from docweir.model import Anchor
from docweir.source import Span, Text

_HOLDS_ADDRESS = re.compile(r"://|<[^<>]*[/#.][^<>]*>|\S<[^<>]+>$")
_ADDRESS_AS_NAME = (
    "The address is read as a part of this link's name, so readers get a broken link. Write "
    "`text <address>`_, with a space before the '<' and none inside the brackets."
)


class Names:
    def __init__(self, page: PageState) -> None:
        self.page = page
        self.notes = Notes(page)
        self.waiting: list[tuple[str, Text]] = []  # Labels for the block that comes next.
        self.used: dict[str, list[Text]] = {}
        # What would be links to these names, but for a misplaced '_'.
        self.inside_backticks: list[tuple[str, Text]] = []
        self.as_addresses: list[tuple[str, Text]] = []
        self.anonymous_uses: list[Text] = []
        self.anonymous_targets: list[Text] = []
        self._explicit: dict[str, str | None] = {}  # With its URL, if it is no label.
        self._implicit: dict[str, set[object]] = {}  # With all that the name stands for.
        self._aliases: dict[str, tuple[str, Text]] = {}
        self._titles: dict[str, str | None] = {}  # Of the places in this page, by their names.
        self._inline: set[str] = set()
        self._ids: set[str] = set()
        self._serial = 0

    def label(self, name: str, at: Text) -> None:
        self._explicit[name] = None
        self.waiting.append((name, at))
        self._add_id(name, at.span())

    def inline_target(self, name: str, at: Text) -> None:
        self.page.anchor(name, "label", at)
        self._inline.add(name)
        self._explicit[name] = self._titles[name] = None
        self._add_id(name, at.span())

    def attach_labels(self, title: str | None = None) -> None:
        """Give the waiting labels to a block."""
        for name, at in self.waiting:
            self._titles[name] = title
            self.page.anchor(name, "label", at, title)
        self.waiting.clear()

    def link(self, name: str, at: Text, url: str) -> None:
        """Define a name for a URL, which the labels just before it take too."""
        self.waiting.clear()
        if self._explicit.get(name, url) != url:
            message = f"'{name}' already leads elsewhere, so links to it break. Rename one."
            self.page.report("RepeatedDefinition", at, message)
        self._explicit[name] = url

    def alias(self, name: str, at: Text, other: str) -> None:
        """Define a name for another target, which the labels just before it take too."""
        self._aliases |= {own: (other, place) for own, place in (*self.waiting, (name, at))}
        self.link(name, at, other + "_")

    def implicit(self, name: str, meaning: object) -> None:
        self._implicit.setdefault(name, set()).add(meaning)

    def section(self, name: str, span: Span | None, title: str) -> None:
        self.implicit(name, len(self._ids))
        self._titles.setdefault(name, title)
        self._add_id(name, span)

    def note(self, label: str, at: Text) -> None:
        self.notes.define(label, at)
        name = nodes.fully_normalize_name(label).lstrip("#*")
        self._explicit[name] = None
        self._add_id(name, at.span())

    def use(self, name: str, at: Text) -> None:
        self.used.setdefault(name, []).append(at)

    def use_note(self, label: str, at: Text) -> None:
        self.notes.use(label, at)
        self._add_id("", None)

    def fragment(self, name: str, span: Span | None) -> None:
        self._ids.add(name)
        if span:
            self.page.reading.anchors.append(Anchor(name, "fragment", span))

    def _add_id(self, name: str, span: Span | None) -> None:
        """Add a name's ID, which docutils numbers if the name is taken or has no letter."""
        made = nodes.make_id(name)
        while not made or made in self._ids:
            self._serial += 1
            made = f"id{self._serial}"
        self.fragment(made, span)

    def check(self) -> None:
        self.attach_labels()
        self._follow_aliases()
        self._free_local_labels()
        self.notes.check(self.used)
        self._check_underscores()
        if self.page.has_missing_includes:
            return
        for name, places in self.used.items():
            if name not in self._explicit and len(self._implicit.get(name, ())) != 1:
                rule, message = str(BROKEN), self._why_broken(name)
                if _HOLDS_ADDRESS.search(name) and name not in self._implicit:
                    rule, message = "MalformedLink", _ADDRESS_AS_NAME
                for at in places:
                    self.page.report(rule, at, message)
        uses, targets = self.anonymous_uses, self.anonymous_targets
        if len(uses) > len(targets):
            for at in (at for at in uses if _HOLDS_ADDRESS.search(at.string.rstrip("`_"))):
                self.page.report("MalformedLink", at, _ADDRESS_AS_NAME)
                targets = uses
        if len(uses) != len(targets) and not self.page.has_unread_markup:
            message = (
                f"The page has {len(uses)} anonymous links ('text__') and {len(targets)} anonymous "
                "targets ('__ address'), so all of them break. Give each link one target."
            )
            surplus = max(uses, targets, key=len)[min(len(uses), len(targets))]
            self.page.report(BROKEN, surplus, message)

    def _check_underscores(self) -> None:
        page = self.page
        for name, at in self.inside_backticks:
            right = at.string.rstrip("`").removesuffix("_") + "`_"
            if at.string.endswith("_`") and (name in self._explicit or name in self._titles):
                message = f"With the '_' inside the backticks this is no link. Write {right}."
            elif self._explicit.get(name) and name not in self.used:
                message = (
                    f"Without a final '_' this is no link to the page's target. Write {right}."
                )
            elif name in self._explicit and name.count("-") > 1 and name in self._titles:
                right = f":ref:{at.string}"
                message = f"Without a role this is no link, and readers see a label. Write {right}."
            else:
                continue
            page.report("MalformedLink", at, " ".join(message.split()), *tree.change(at, right))
        for address, at in self.as_addresses:
            name, span = nodes.fully_normalize_name(address), at.span()
            head, _, tail = at.string.rpartition(">")
            if (name in self._explicit or name in self._titles) and not name.endswith(".html"):
                fix = tree.change(at, f"{head}_>{tail}")
                advice = f"For the target of that name in this page, write <{address}_>."
            elif " " in address:
                fix, advice = (), "Give the address, or use :ref: for a section."
            else:
                continue
            message = f"'{' '.join(address.split())}' is read as an address, so the link is dead."
            page.report("MalformedLink", at, f"{message} {' '.join(advice.split())}", *fix)
            page.reading.references[:] = [r for r in page.reading.references if r.span != span]

    def _follow_aliases(self) -> None:
        """Make a label of each alias of a place in this page, and report loops."""
        while self._aliases:
            name, way = next(reversed(self._aliases)), {}
            while name in self._aliases:
                other, way[name] = self._aliases.pop(name)
                name = other
            if name in way:
                message = (
                    f"'{name}' leads back to itself, so links to it break. Give it an address."
                )
                self.page.report(BROKEN, way[name], message)
            elif name in self._titles:
                self.waiting += way.items()
                self.attach_labels(self._titles[name])

    def _free_local_labels(self) -> None:
        """Mark the untitled labels that serve the page's own links as repeatable."""
        anchors = self.page.reading.anchors
        counts = Counter(anchor.name for anchor in anchors if anchor.kind == "label")
        for index, anchor in enumerate(anchors):
            is_local = anchor.name in self.used or anchor.name in self._inline
            if is_local and (anchor.kind, anchor.title, counts[anchor.name]) == ("label", None, 1):
                anchors[index] = replace(anchor, kind="repeatable")

    def _why_broken(self, name: str) -> str:
        if name in self._implicit:
            return f"Several targets here are named '{name}', so the link breaks. Use a label."
        hint = self.page.suggest(name, chain(self._explicit, self._implicit))
        advice = hint or " Add the target, use :ref: for another page, or escape the '_'."
        return f"This page has no target named '{name}', so readers get a broken link.{advice}"


def sphinx_id(name: str) -> str:
    """Return the ID of a glossary term or a described object, which keeps its case, "." and "_"."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w.]+", "-", plain).strip("-")
