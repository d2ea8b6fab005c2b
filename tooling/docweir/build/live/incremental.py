"""Bringing a built site up to date, to the same bytes as a cold build would give.

Sphinx writes again only the pages that it read again. That leaves other pages with old titles in
their sidebars and links, so this works out what else a change reaches.
"""

import os
import re
import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial

from docutils import nodes
from sphinx import addnodes

from docweir.build.live.site_files import files_of_whole_site
from docweir.build.outcome import Outcome
from docweir.build.sphinx.site import Site
from docweir.build.task import Task
from docweir.patches import internals
from docweir.project import Project
from docweir.source.stamps import Stamps
from docweir.sphinxext import static
from docweir.sphinxext.chapters import Chapters
from docweir.sphinxext.context import attach, current

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
# Their targets are spelled out in them. Any other kind may find its target by a part of its name.
_PLAIN_REFERENCES = ("ref", "doc")
_ANYTHING = "*"


class NeedsColdBuild(BaseException):
    """A change that only a new Sphinx process can follow exactly. It is no failure."""


class IncrementalSite:
    def __init__(self, task: Task) -> None:
        self._started = time.time_ns()
        self._site = Site(task)
        self._env = self._site.app.env
        self._env.config.docweir_index_later = True
        self._stamps: dict[str, Stamps] = {}
        self._references: dict[str, str] = {}

    def build(self) -> Outcome:
        outcome = self._site.build()
        self._site_stamps = Stamps(files_of_whole_site(self._site.app), self._started)
        self._stamp(set(self._site.pages_read))
        self._static_files = static.chosen_files(self._site.app)
        return self._with_files(outcome)

    def update(self) -> Outcome | None:
        """Follow the changes, or return None if there are none. A failure ends all updates."""
        self._reopen_project()
        if self._site.is_plain:
            raise NeedsColdBuild
        changed = {page for page, stamps in self._stamps.items() if stamps.may_have_changed()}
        if not changed:
            return None
        self._check_for_duplicates()

        def follow_changes() -> None:
            stale = self._read(changed)
            self._check_for_duplicates()
            self._site.write(stale)
            self._stamp(changed)

        return self._with_files(self._site.attempt(follow_changes))

    def _with_files(self, outcome: Outcome) -> Outcome:
        every = (self._site_stamps, *self._stamps.values())
        files = frozenset(os.path.normpath(path) for stamps in every for path in stamps.paths)
        return replace(outcome, files=files)

    def _reopen_project(self) -> None:
        self._started = time.time_ns()
        old, variant = current(self._env)
        new = Project(old.settings, earlier=old)
        if self._site_stamps.may_have_changed() or new.pages(variant) != old.pages(variant):
            raise NeedsColdBuild
        if new.conf(variant) != old.conf(variant):
            raise NeedsColdBuild
        attach(self._env.config, new)
        pages = self._env.found_docs
        self._env.find_files(self._env.config, self._site.app.builder)
        if self._env.found_docs != pages:
            raise NeedsColdBuild
        if static.chosen_files(self._site.app) != self._static_files:
            raise NeedsColdBuild

    def _check_for_duplicates(self) -> None:
        """Ask for a cold build if two labels share a name: the order of reading picks one."""
        for page in self._site.pages_read.values():
            if any("other instance in" in warning.message for warning in page.warnings):
                raise NeedsColdBuild

    def _stamp(self, pages: set[str]) -> None:
        root = current(self._env)[0].settings.root
        for page in pages:
            files = {f"{root}/{path}" for path in self._site.pages_read[page].files}
            files.update(map(str, (self._env.doc2path(page), *self._env.dependencies[page])))
            self._stamps[page] = Stamps(files, self._started)

    def _read(self, changed: set[str]) -> set[str]:
        """Read these pages, and name all the pages that must be written."""
        env = self._env
        navigation, contents = self._navigation(), self._contents(changed)
        pages = set(env.found_docs)
        # The AsciiDoc domain itself names the pages whose links into a book have changed.
        project, variant = current(env)
        labelled = changed - {p.name for p in project.pages(variant) if p.format == "asciidoc"}
        targets = self._targets(labelled, env.get_doctree)
        numbered = set(env.toc_secnumbers)
        stale = self._site.read(changed)
        if numbered - env.toc_secnumbers.keys():  # Sphinx never takes a page's numbers away.
            raise NeedsColdBuild
        if pages - env.found_docs:  # A chapter is gone, and its file must go too.
            raise NeedsColdBuild
        for page in stale:
            self._references.pop(page, None)
        if self._navigation() != navigation or not self._site.app.is_predictable:
            return env.found_docs
        if self._contents(changed) != contents:
            if env.config.html_theme != "furo":  # Its sidebar may show other pages' sections.
                return env.found_docs
            stale |= env.toctree_includes.keys()
        targets ^= self._targets(labelled, partial(internals.latest_doctree, env))
        if names := {_fold(name) for _, name, _ in targets}:
            stale.update(page for page in env.found_docs - stale if self._refers_to(page, names))
        return stale

    def _navigation(self) -> object:
        """Return all that every page may show of the others."""
        env = self._env
        titles = {
            page: [_outline(entry) for entry in toc.children] for page, toc in env.tocs.items()
        }
        long_titles = {page: title.astext() for page, title in env.longtitles.items()}
        return titles, long_titles, deepcopy((env.toc_secnumbers, env.toc_fignumbers))

    def _contents(self, pages: set[str]) -> object:
        names = sorted({*pages, *Chapters.of(self._env).within(pages)})
        return [(str(self._env.tocs[name]), dict(self._env.metadata[name])) for name in names]

    def _targets(
        self, pages: set[str], doctree: Callable[[str], nodes.document]
    ) -> set[tuple[str, str, str]]:
        """Return each name that leads into these pages, with what a link to it is made of."""
        return {(page, *target) for page in pages for target in _targets(doctree(page))}

    def _refers_to(self, page: str, names: set[str]) -> bool:
        if page not in self._references:
            self._references[page] = " ".join(_references(self._env.get_doctree(page)))
        references = self._references[page]
        assert self._site.writer
        if _ANYTHING in references or self._site.writer.written[page].warnings:
            return True
        return any(name in references for name in names)


def _outline(entry: nodes.Node) -> list[str]:
    """Return a page's title, and the toctrees below it."""
    if not isinstance(entry, nodes.list_item):
        return [str(entry)]
    return [str(entry[0]), *map(str, entry.findall(addnodes.toctree))]


def _targets(doctree: nodes.document) -> Iterator[tuple[str, str]]:
    yield from ((name, id or "") for name, id in doctree.nameids.items())
    for node in doctree.findall(nodes.Element):
        if node["ids"] or node["names"]:
            title = node.next_node(_is_title, include_self=True)
            text = title.astext() if title else ""
            for name in filter(None, (*node["ids"], *node["names"], text)):
                yield name, f"{text} {node.attributes}"


def _is_title(node: nodes.Node) -> bool:
    """Tell whether Sphinx could take the node for the text of a link."""
    return isinstance(node, nodes.Titular | nodes.caption | nodes.term | nodes.field_name)


def _references(doctree: nodes.document) -> Iterator[str]:
    for node in doctree.findall(addnodes.pending_xref):
        if node.get("refdomain") not in ("adoc", "chapters"):
            is_plain = node.get("reftype") in _PLAIN_REFERENCES
            yield _fold(node["reftarget"]) if is_plain else _ANYTHING


def _fold(name: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", name).lower()
