"""All that the readers of one variant get."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from docweir.comparison.nodes import Node
from docweir.model import Anchor
from docweir.project.sitemap import SiteMap


class Content(NamedTuple):
    """A page, which may be a whole book, or a file of Antora's navigation."""

    path: str
    format: str
    nodes: Sequence[Node]
    anchors: Sequence[Anchor]
    labels: Sequence[str]  # The words outside its blocks, such as its description or a tooltip.
    names: Sequence[str]  # Likewise, the classes and the addresses.
    files: Sequence[str]  # Those that it shows or links to, in order.
    chapters: Mapping[str, str]  # If it is split: the names of its other pages, by their stems.
    is_navigation: bool = False


@dataclass(frozen=True)
class Unread:
    """What shapes a site in ways that only running it tells."""

    always: frozenset[str] = frozenset()  # Each completes "Not compared: ".
    directives: frozenset[str] = frozenset()  # Those of extensions.
    code: Mapping[str, str] = field(default_factory=dict)  # Digests, as of templates, by path.
    unsteady: frozenset[str] = frozenset()  # The settings that differ from one run to the next.


@dataclass(frozen=True)
class Site:
    """All that one variant publishes. That of a variant which does not exist is empty."""

    pages: Mapping[str, Content] = field(default_factory=dict)
    home: str | None = None  # The name of the page, unless the build makes one.
    files: Mapping[str, str] = field(default_factory=dict)  # The digests of all that is no page.
    # By name, as plain data: those of the variant, of conf.py and of Antora's components.
    settings: Mapping[str, object] = field(default_factory=dict)
    # By setting, the files that it names and that are there.
    named_files: Mapping[str, frozenset[str]] = field(default_factory=dict)
    sitemap: SiteMap | None = None
    unread: Unread = field(default_factory=Unread)
    published: Mapping[str, str] = field(default_factory=dict)  # The `files`, by their addresses.
