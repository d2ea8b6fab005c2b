"""What a parser makes of one file: alone (`Outline`), and as a page of a variant (`Reading`)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct

from docweir.model.blocks import Block, BlockKind
from docweir.model.conditions import Branch
from docweir.model.findings import Problem
from docweir.model.prose import Prose
from docweir.model.targets import Anchor, Reference
from docweir.source import Span, Text


class Outline(Struct, frozen=True, array_like=True):
    """What a file says by itself, in every branch, whatever the variant."""

    branches: tuple[Branch, ...] = ()
    problems: tuple[Problem, ...] = ()
    includes: tuple[str, ...] = ()  # Targets as typed, attribute references and all.
    defines: tuple[str, ...] = ()  # The attributes that it sets or unsets.
    is_module: bool = False  # It declares itself a module or a snippet.
    doubtful: tuple[Span, ...] = ()  # Where a broken conditional leaves open who sees the text.


class Inclusion(Struct, frozen=True, array_like=True, gc=False):
    directive: Span
    path: str
    is_markup: bool = True  # False where the file is shown as code or data, whatever its name.
    encoding: str = ""  # Where the include names another than UTF-8.
    lines: tuple[tuple[int, int], ...] | None = None  # If it takes only some: ranges of indexes.


class Comment(Struct, frozen=True, array_like=True, gc=False):
    """A comment or passthrough that mentions "docweir:" or "vale", without its markers."""

    span: Span
    text: str
    next_block: Span | None = None  # All of the block after it: a whole list, table or directive.


class Label(NamedTuple):
    """A string that readers get outside a page's prose and code, such as a link's tooltip."""

    text: Text
    is_name: bool = False  # A class or an address, rather than words.


@dataclass
class Reading:
    """One page in one variant, with all that it includes. Lists are in reading order."""

    prose: list[Prose] = field(default_factory=list)
    code: list[Text] = field(default_factory=list)  # Code blocks and the like, as readers get them.
    anchors: list[Anchor] = field(default_factory=list)  # Duplicates too.
    references: list[Reference] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    inclusions: list[Inclusion] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    shown: set[Span] = field(default_factory=set)  # `Branch.directive` of each branch taken.
    hidden_references: list[Reference] = field(default_factory=list)  # Toctrees under a false only.
    title: str | None = None
    # A page that gives the navigation nothing, and whether it asks to stay out of it.
    untitled: Literal["", "page", "orphan"] = ""
    permalink: str | None = None
    varies: bool = True  # False when no attribute or tag could change this reading.
    used_attributes: Iterable[str] | None = None  # If it is known which of them could.
    # A parser that has a tree of its own gives a function, so only those who ask pay for this one.
    root: Block | Callable[[], Block] = lambda: Block("page")
    labels: Callable[[], Iterable[Label]] = tuple
    media: list[Inclusion] = field(default_factory=list)  # Each use of an image or a download.

    @property
    def tree(self) -> Block:
        """Return the page's blocks. `prose` and `code` list the same texts."""
        if not isinstance(self.root, Block):
            self.root = self.root()
        return self.root

    @cached_property
    def blocks(self) -> list[Block]:
        """Return all of `tree` in reading order, so that the rules share one walk."""
        return self.tree.walk()

    def find(self, *kinds: BlockKind) -> list[Block]:
        return [block for block in self.blocks if block.kind in kinds]
