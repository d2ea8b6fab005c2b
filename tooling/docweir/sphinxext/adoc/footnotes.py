"""A book's footnotes, numbered as they are met."""

from docutils import nodes

from docweir.source import Span
from docweir.sphinxext.adoc.conversion import Conversion


class Footnotes:
    def __init__(self, page: Conversion) -> None:
        self._page = page
        self._count = 0
        self._numbers: dict[str | None, int] = {}
        self._waiting: list[nodes.Node] = []

    def has(self, name: str | None) -> bool:
        return name in self._numbers

    def add(self, name: str | None, content: list[nodes.Node], span: Span | None) -> nodes.Node:
        """Keep a footnote for the end of the page, and return the mark that refers to it."""
        self._count += 1
        if name:
            self._numbers[name] = self._count
        mark = self._page.identify(self._mark(self._count), f"_footnoteref_{self._count}")
        if not isinstance(mark, nodes.footnote_reference):
            return mark
        label, text = nodes.label("", str(self._count)), nodes.paragraph("", "", *content)
        footnote = nodes.footnote("", label, text, backrefs=mark["ids"], docname=self._page.name)
        self._waiting.append(self._page.identify(self._page.place(footnote, span), mark["refid"]))
        return mark

    def again(self, name: str | None) -> nodes.Node:
        if name in self._numbers:
            return self._mark(self._numbers[name])
        return nodes.superscript("", f"[{name}]")

    def _mark(self, number: int) -> nodes.Element:
        if "nofootnotes" in self._page.book.attributes:
            return nodes.superscript("", f"[{number}]", classes=["footnote-reference"])
        target = f"_footnotedef_{number}"
        return nodes.footnote_reference("", str(number), refid=target, docname=self._page.name)

    def take(self, since: int = 0) -> list[nodes.Node]:
        """Remove and return the footnotes that wait to be shown, except the first `since`."""
        taken, self._waiting[since:] = self._waiting[since:], []
        return taken

    @property
    def waiting(self) -> int:
        return len(self._waiting)
