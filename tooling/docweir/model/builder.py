"""Filling a reading's tree, for a parser that meets the blocks in order."""

from collections.abc import Sequence
from typing import Literal

from docweir.model.blocks import Block, BlockKind, Detail, prose_block
from docweir.model.prose import Prose
from docweir.model.reading import Reading
from docweir.model.targets import Reference
from docweir.source import Span, Text


class TreeBuilder:
    """A builder that adds each block to the tree, and its text to the reading's lists.

    A block takes the references that the reading has gained since the block before it, and new
    anchors go just before it.

        blocks.section(1)
        blocks.prose(title)
        with blocks.inside("list", "bullets"), blocks.inside("item"):
            blocks.prose(step)
            blocks.code(command, "shell")
        blocks.finish()
    """

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        reading.root = Block("page")
        self._open = [reading.root]
        self._depths = [1]  # How many blocks were open at the start of each `with`.
        self._references = self._anchors = 0  # How many of the reading's are in the tree.

    def prose(self, prose: Prose) -> Block | None:
        """Add and return its block, unless it is empty."""
        if not prose.text.string:
            return None
        self._reading.prose.append(prose)
        return self._add(prose_block(prose, self._new_references()))

    def code(
        self, text: Text, name: str = "", kind: Literal["code", "raw", "label"] = "code"
    ) -> Block:
        self._reading.code.append(text)
        return self._add(Block(kind, name, 0, text, None, self._new_references()))

    def add(
        self,
        kind: BlockKind,
        name: str = "",
        at: Span | Text | None = None,
        details: tuple[Detail, ...] = (),
    ) -> Block:
        """Add a block with no text, such as a break."""
        references = () if kind == "break" else self._new_references()
        return self._add(Block(kind, name, references=references, at=at, details=details))

    @property
    def innermost(self) -> Block:
        """Return the block that the next one goes into."""
        return self._open[-1]

    def section(self, level: int) -> None:
        """Start a section. It ends at the next of its level, or with the block around it."""
        while len(self._open) > self._depths[-1] and self._open[-1].number >= level:
            self._open.pop()
        section = Block("section", "", level)
        self._open[-1].children.append(section)
        self._open.append(section)

    def inside(
        self,
        kind: BlockKind,
        name: str = "",
        number: int = 0,
        at: Span | Text | None = None,
        details: tuple[Detail, ...] = (),
    ) -> "TreeBuilder":
        """Start a block that holds what the `with` statement adds."""
        block = Block(kind, name, number, at=at, details=details)
        self._add(block)
        self._open.append(block)
        self._depths.append(len(self._open))
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        del self._open[self._depths.pop() - 1 :]

    def finish(self) -> None:
        """Add the anchors and references that no block follows."""
        if len(self._reading.references) > self._references:
            self.add("markup")
        self._add_anchors()

    def _add(self, block: Block) -> Block:
        if len(self._reading.anchors) > self._anchors:
            self._add_anchors()
        self._open[-1].children.append(block)
        return block

    def _add_anchors(self) -> None:
        anchors = self._reading.anchors
        for anchor in anchors[self._anchors :]:
            if anchor.kind not in ("fragment", "unread"):
                self._open[-1].children.append(Block("anchor", anchor.name, at=anchor.span))
        self._anchors = len(anchors)

    def _new_references(self) -> Sequence[Reference]:
        references = self._reading.references
        if len(references) == self._references:
            return ()
        new, self._references = references[self._references :], len(references)
        return new
