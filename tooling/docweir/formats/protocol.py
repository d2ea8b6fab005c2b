"""What docweir needs of a source format. `formats` lists those that it has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from docweir.layout import Layout
from docweir.model import Anchor, Change, Outline, Reading, SphinxConf
from docweir.model.names import Assignment, Name, NameKind
from docweir.settings import Settings, Variant
from docweir.settings.macros import Macro
from docweir.source import SourceFile, Sources, Span, Text


class Context(Struct, frozen=True):
    """One variant of one project, from which a format makes the options of its parser."""

    sources: Sources
    layout: Layout
    settings: Settings
    variant: Variant
    conf: Callable[[], SphinxConf]
    attributes: Callable[[], Mapping[str, Text]]  # From the settings and the attribute files.


class Attachment(NamedTuple):
    """How to make a block a part of the list item above it."""

    start: Span  # Its first line, which may be a title or the like.
    advice: str
    fix: tuple[Change, ...] = ()


class Format(Protocol):
    """A format inherits from this, and overrides the defaults that do not fit it."""

    name: str
    title: str  # For messages.
    suffixes: tuple[str, ...]  # A file with one of these is in this format.
    included_suffixes: tuple[str, ...]  # An included file with one of these is markup, no sample.
    # Only its books are pages, and its other files are parts of them. Or else every file is a page.
    has_books: bool = False
    # A variant's name is a condition by itself, as are the tags that conf.py adds.
    has_tags: bool = False
    has_named_links: bool = True  # A link's text may name a target that the page defines.
    has_aligned_tables: bool = True  # A cell's text may have to keep its width.

    def source_suffixes(self, settings: Settings, conf: SphinxConf) -> tuple[str, ...]:
        """Return the suffixes to look for in this project."""
        return self.suffixes

    def options(self, context: Context) -> Any:
        """Return what `read` and `show` need to know of a variant. It is made once for each."""
        return context

    def outline(self, file: SourceFile) -> Outline:
        """Return what a file says by itself, in all its branches."""
        return Outline()

    def read(
        self, path: str, options: Any, *, alone: bool, forced: frozenset[Span], recover: bool
    ) -> Reading:
        """Read one page in one variant.

        `alone` is for a file that no book reaches, and `forced` has conditions to take as true.
        With `recover`, each mistake is reported and then read as it was meant.
        """

    def show(self, path: str, options: Any) -> str:
        """Return the source with its conditionals, includes and attributes resolved."""

    def names(self, file: SourceFile) -> Iterable[Name]:
        """Yield the definitions and uses in all of a file's branches, and what looks like one."""
        return ()

    def names_in_macros(self, file: SourceFile, macros: Mapping[str, Macro]) -> Iterable[Name]:
        """Yield the IDs and files that a file gives to the macros of the settings."""
        return ()

    def comments(self, file: SourceFile) -> Iterable[Span]:
        """Yield the comments, in which `names` finds nothing."""
        return ()

    def for_extensions(self, file: SourceFile) -> Iterable[Span]:
        """Yield the parts of a file that an extension reads, in a way that docweir cannot know."""
        return ()

    def substituted(
        self, path: str, options: Any, attribute: str, *, alone: bool, forced: frozenset[Span]
    ) -> Iterable[Span]:
        """Read a page, and yield the references that are replaced by a value, or would be.

        Those to `attribute` are all there. Others may be.
        """
        return ()

    def name_being_typed(self, line: str) -> tuple[NameKind, str] | None:
        """Return the kind and the start of the name that the first part of a line ends in."""
        return None

    def realign(self, file: SourceFile, changes: Sequence[Change]) -> Iterable[Change]:
        """Yield what else must change when names change their length, such as an underline."""
        return ()

    def relinked(self, file: SourceFile, link: Span, target: str) -> Change:
        """Return the change that makes a local link lead to another ID, with the text it has."""
        return Change(link, target)

    def fragment(self, anchor: str) -> str:
        """Return what follows "#" in the address of an ID or a label."""
        return anchor

    def comment(self, text: str) -> Sequence[str]:
        """Return the lines of a comment that stands before a block."""

    def has_words(self, text: str) -> bool:
        """Tell whether these lines of a source may hold anything that a reader could get."""
        return True

    def may_list_pages(self, text: str) -> bool:
        """Tell whether this source may hold a toctree, or include a file that does."""
        return False

    def assignments(self, file: SourceFile) -> Iterable[Assignment]:
        """Return the values that a file gives to attributes which its conditions can also test."""
        return ()

    def reference_to(self, attribute: str) -> str:
        """Return how a writer uses an attribute."""

    def extra_anchor(
        self, old: SourceFile, anchor: Anchor, file: SourceFile, at: int
    ) -> Change | None:
        """Return the change that gives the block at `at` a further ID, which it had in `old`."""
        return None

    def attach_to_item(self, file: SourceFile, block: Span) -> Attachment:
        """Say how to move the block at `block` into the list that it ends by mistake."""
        return Attachment(block, "Indent it as far as the text of its step.")

    def condition_name(self, name: str) -> str:
        """Return the one spelling of all the names that a condition takes for the same."""
        return name

    def is_built_in_condition(self, name: str) -> bool:
        """Tell whether tools set this condition, so that no project has to."""
        return False

    def evaluate(self, expression: str, values: Mapping[str, str | None]) -> bool | None:
        """Return the result of a `Compare` with these attributes, or None if it cannot be known."""
        return None
