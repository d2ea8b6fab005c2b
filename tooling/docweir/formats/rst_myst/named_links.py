"""Where a page's links lead that name a target, as `name`_ does, or take the next, as `text`__."""

from collections.abc import Iterable
from typing import NamedTuple

from docutils.nodes import make_id

from docweir.model import Block, Reference
from docweir.source import Text


class Destination(NamedTuple):
    value: str  # An address, or else the name of a target; "" is the next anonymous one.
    is_address: bool = False


class NamedLinks:
    """Gives each block its references once the page is read, since a target may come later."""

    def __init__(self) -> None:
        self._named: dict[str, Destination] = {}
        self._anonymous: list[Destination] = []
        self._uses: list[tuple[Block, Destination, Text]] = []

    def define(self, name: str, destination: Destination) -> None:
        if name:
            self._named[name] = destination
        else:
            self._anonymous.append(destination)

    def imply(self, name: str, destination: Destination) -> None:
        """Define the name that a link gives itself, which any target of that name overrides."""
        self._named.setdefault(name, destination)

    def use(self, block: Block, uses: Iterable[tuple[Destination, Text]]) -> None:
        self._uses += [(block, destination, at) for destination, at in uses]

    def resolve(self, page: str, labels: set[str]) -> None:
        anonymous = iter(self._anonymous)
        for block, first, at in self._uses:
            target, is_address = self._followed(first if first.value else next(anonymous, first))
            if (span := at.span()) is None:
                continue
            if is_address:
                reference = Reference("link", span, target)
            else:
                anchor = target if target in labels else make_id(target)
                reference = Reference("xref", span, anchor, page)
            block.references = [*block.references, reference]

    def _followed(self, destination: Destination) -> Destination:
        seen = set()
        while not destination.is_address and destination.value in self._named:
            if destination in seen:
                break
            seen.add(destination)
            destination = self._named[destination.value]
        return destination
