"""The one place that chooses a project's layout, and what is asked before there is one."""

import posixpath
from collections.abc import Iterable

from docweir.layout.antora import DESCRIPTOR, AntoraLayout
from docweir.layout.folders import Layout
from docweir.settings import Settings
from docweir.source import Sources
from docweir.source.tree import prefix_of


def make_layout(sources: Sources, settings: Settings, suffixes: Iterable[str]) -> Layout:
    """Return the layout that the settings ask for."""
    if settings.antora:
        return AntoraLayout(sources, settings, suffixes)
    overridden = {name.lower() for name in settings.overrides}
    by_book = {
        books: {name: value for name, value in own.items() if name not in overridden}
        for books, own in settings.book_attributes.items()
    }
    redirected = {
        old.page: new.page
        for old, new in settings.redirects.items()
        if not (old.anchor or new.anchor or new.is_external)
    }
    split_level, book_paths = settings.split_level, settings.book_paths
    return Layout(sources, settings.source, suffixes, split_level, book_paths, by_book, redirected)


def descriptors(settings: Settings) -> list[str]:
    """Return the files that the layout is made from, without reading them."""
    return [posixpath.normpath(f"{folder}/{DESCRIPTOR}") for folder in settings.antora]


def publishes_link(settings: Settings, path: str) -> bool:
    """Tell whether a linked folder is published under the link's name, as a module's pages are."""
    modules = (f"{prefix_of(folder)}modules/" for folder in settings.antora)
    own = (path[len(prefix) :] for prefix in modules if path.startswith(prefix))
    return any(rest.split("/")[1:2] in ([], ["pages"]) for rest in own)
