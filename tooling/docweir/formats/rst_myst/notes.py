"""A page's footnotes and citations, and the references to them."""

from collections import Counter
from collections.abc import Container

from docutils.nodes import fully_normalize_name

from docweir.formats.rst_myst.extensions import suppresses
from docweir.formats.rst_myst.state import BROKEN, PageState
from docweir.model import RuleName
from docweir.source import Text

_UNNAMED = ("#", "*")


def _is_citation(label: str) -> bool:
    return not (label.isdecimal() or label.startswith(_UNNAMED))


class Notes:
    def __init__(self, page: PageState) -> None:
        self.page = page
        self._notes: list[tuple[str, Text]] = []
        self._uses: list[tuple[str, Text]] = []

    def define(self, label: str, at: Text) -> None:
        if _is_citation(label):
            self.page.anchor(label, "citation", at)
        else:
            self._notes.append((fully_normalize_name(label), at))

    def use(self, label: str, at: Text) -> None:
        if _is_citation(label):  # Sphinx finds these in any page.
            self.page.refer("citation", at, label)
        else:
            self._uses.append((fully_normalize_name(label), at))

    def check(self, linked: Container[str]) -> None:
        """Report footnotes and references without a partner. `linked` has the names of links."""
        page = self.page
        if page.has_missing_includes or not (self._notes or self._uses):
            return
        unmatched = _surplus(self._uses, self._notes)
        # An automatic footnote has a number too.
        has_automatic = any(label[0] == "#" for label, _ in self._notes)
        for label, at in unmatched:
            if not (has_automatic and label.isdecimal()):
                message = f"No footnote belongs to [{label}]_. Add '.. [{label}] text'."
                page.report(BROKEN, at, message)
        seen = set()
        for label, at in self._notes:
            if label in seen and label not in _UNNAMED:
                message = f"The page already has a footnote [{label}], so references to it break."
                page.report(RuleName.DUPLICATE_ID, at, f"{message} Rename one.")
            seen.add(label)
        if unmatched or page.has_unread_markup or suppresses(page.options.conf, "ref", "footnote"):
            return
        for label, at in _surplus(self._notes, self._uses):
            if label.lstrip("#") not in linked:
                message = f"Nothing leads readers to this footnote. Write [{label}]_, or remove it."
                page.report("UnusedFootnote", at, message)


def _surplus(
    these: list[tuple[str, Text]], others: list[tuple[str, Text]]
) -> list[tuple[str, Text]]:
    """Return those without a partner among `others`. The unnamed ones pair off in order."""
    partners = Counter(label for label, _ in others)
    left = []
    for label, at in these:
        if partners[label] <= 0:
            left.append((label, at))
        partners[label] -= label in _UNNAMED
    return left
