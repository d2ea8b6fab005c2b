"""Which of the pages that a variant does not exclude have a reason to be in it.

Every page has one, unless it belongs to something that the variant lacks, or git ignores it. Such
a page is "in question", and is published only where a published page asks for it.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import cached_property
from typing import Protocol

from docweir.errors import DocweirError
from docweir.formats import FORMATS, is_markup
from docweir.model import Inclusion, Reading, Reference
from docweir.project.inventory import Inventory
from docweir.project.pages import Page, expand_glob, reachable
from docweir.settings import Variant

# As typed in rST or Markdown, in any branch and in a comment too.
_INCLUDE = re.compile(r"include(?: ?::?|\}) +(\S+(?: +[^\s|]+)*?)(?: *-->)?[ \t]*(?:\||$)", re.M)


class Linking(Protocol):
    @property
    def references(self) -> Sequence[Reference]: ...
    @property
    def hidden_references(self) -> Sequence[Reference]: ...
    @property
    def inclusions(self) -> Sequence[Inclusion]: ...


class Selection:
    def __init__(
        self,
        project: Inventory,
        variant: Variant,
        pages: Iterable[Page],
        read: Callable[[Page], Linking],
        at_hand: Mapping[Page, Linking] | None = None,
    ) -> None:
        """Use the readings `at_hand`, or without them, `read` as few pages as can be."""
        self._project, self._read_page, self._has_all = project, read, at_hand is not None
        self._pages = {page.name: page for page in pages}
        self._root = project.conf(variant).root_doc
        self._readings = dict(at_hand or {})
        self._targets: dict[str, list[str]] = {}
        self._included: dict[Page, set[str]] = {}
        self._by_file: dict[str, set[str]] = {}
        self._ignored: set[str] = set()
        for name, path, _ in self._pages.values():
            real = project.sources.locate(path).path
            self._by_file.setdefault(real, set()).add(name)
            if real != path and project.ignored.by_any_name(path):
                self._ignored.add(name)

    def published(
        self, ignored: Iterable[str] = (), asks_for: Callable[[Page], Iterable[str]] = lambda _: ()
    ) -> list[Page]:
        """Return the pages that have a reason.

        The `ignored` ones need a page that names them, in a reference or as `asks_for` says.
        """
        self._ignored.update(ignored)
        in_question = self._ignored - {self._root}
        while True:
            shown = self._shown(in_question, asks_for)
            drafts = self._ignored - shown  # What they say has no bearing on other pages.
            pages = [page for name, page in self._pages.items() if name not in drafts]
            hiding = map(self._read, filter(self._may_hide, pages))
            hidden = self._expanded(ref for reading in hiding for ref in reading.hidden_references)
            more = self._below((hidden | self._left_over(pages, shown)) - drafts) - {self._root}
            if more <= in_question:
                return [page for page in pages if page.name in shown]
            in_question |= more

    def _shown(self, in_question: Set[str], asks_for: Callable[[Page], Iterable[str]]) -> set[str]:
        def following(name: str) -> Iterator[str]:
            yield from self._listed(name)
            if self._ignored:
                page = self._pages[name]
                links = (ref.page for ref in self._read(page).references if ref.kind != "glob")
                yield from self._ignored.intersection((*links, *asks_for(page)))

        certain = self._pages.keys() - in_question
        return reachable(certain, following) if in_question else certain

    def _left_over(self, pages: Sequence[Page], shown: Set[str]) -> set[str]:
        """Return the pages that belong to a missing page, or that only a comment includes."""
        includers = defaultdict(list)
        for page in (page for page in pages if page.name in shown):
            for file in self._included_by(page):
                includers[file].append(page)

        def is_in_use(path: str) -> bool:
            file = self._project.sources.locate(path).path
            uses = (use for page in includers.get(file, ()) for use in self._read(page).inclusions)
            return any(use.path == file for use in uses)

        missing = [
            page
            for page in (*(page for page in pages if page.name not in shown), *self._excluded)
            if (self._included_by(page) or self._may_list(page)) and not is_in_use(page.path)
        ]
        files = {file for file in self._by_file.keys() & includers if not is_in_use(file)}
        files.update(file for page in missing for file in self._included_by(page))
        names = {name for file in files for name in self._by_file.get(file, ())}
        return names | self._listed_only_by(missing, shown)

    def _listed_only_by(self, missing: Iterable[Page], shown: Set[str]) -> set[str]:
        """Return the pages that only missing ones list. Without a root, an index lists all."""
        listing = [page for page in missing if "toctree" in self._text(page.path)]
        if not listing or self._root not in self._pages:
            return set()
        unlisted = shown - self._below([self._root])
        words = {"glob", "include", *map(posixpath.basename, unlisted)} if unlisted else set()
        found: set[str] = set()
        for page in listing:
            if any(word in self._text(page.path) for word in words):
                with suppress(DocweirError):  # The variant has no need to read it.
                    reading = self._read(page)
                    entries = (ref for ref in reading.references if ref.kind in ("toctree", "glob"))
                    found.update(self._expanded((*entries, *reading.hidden_references)))
        return found & unlisted

    @cached_property
    def _excluded(self) -> list[Page]:
        """The rST and Markdown files that the settings or conf.py keep from being pages."""
        project = self._project
        own = {page.path for page in self._pages.values()}
        paths = (path for path in project.discovery.found if path not in own)
        if not any(map(_has_toctrees, self._pages.values())):
            return []
        return list(
            filter(_has_toctrees, map(project.as_page, (*paths, *project.excluded_sources)))
        )

    # Toctrees.

    def _below(self, names: Iterable[str]) -> set[str]:
        return reachable(self._pages.keys() & names, self._listed)

    def _listed(self, name: str) -> Iterator[str]:
        """Yield the pages in a page's toctrees.

        A pattern lists ignored files only if it is for them alone, as one for generated pages is.
        """
        page = self._pages[name]
        for reference in self._read(page).references if self._may_list(page) else ():
            if reference.kind in ("toctree", "glob"):
                names = self._expanded([reference]) - {name}
                yield from names - self._ignored or names

    def _expanded(self, references: Iterable[Reference]) -> set[str]:
        names = (name for ref in references for name in expand_glob(ref, self._pages))
        return self._pages.keys() & names

    def _may_list(self, page: Page) -> bool:
        return _has_toctrees(page) and FORMATS[page.format].may_list_pages(self._text(page.path))

    def _may_hide(self, page: Page) -> bool:
        """Tell whether a condition in the page could hide a toctree or an include."""
        if not self._may_list(page):
            return False
        files = (page.path, *self._included_by(page))
        return self._has_all or any(self._has_condition(file, page) for file in files)

    def _has_condition(self, path: str, page: Page) -> bool:
        if path != page.path and not is_markup(path, page.format):
            return False
        try:
            text, outline = self._text(path), self._project.outline(path, page.format)
        except DocweirError:  # Its include may name another encoding, so only reading tells.
            return True
        bodies = (text[branch.body.start : branch.body.end] for branch in outline.branches)
        return any(map(FORMATS[page.format].may_list_pages, bodies))

    # Includes.

    def _included_by(self, page: Page) -> set[str]:
        """Return the files that a page includes, or would but for a condition or a comment."""
        project = self._project

        def included(path: str) -> Iterator[str]:
            if path not in self._targets:
                is_read = path == page.path or is_markup(path, page.format)
                self._targets[path] = _INCLUDE.findall(self._text(path)) if is_read else []
            for target in self._targets[path]:
                # Sphinx starts from the page's folder, and MyST-Parser from the file's.
                for origin in {page.path, path}:
                    state, real = project.sources.locate(project.layout.file(target, origin))
                    if state == "file":
                        yield real

        if page not in self._included:
            files = reachable([page.path], included) if _has_toctrees(page) else set()
            self._included[page] = files - {page.path, project.sources.locate(page.path).path}
        return self._included[page]

    def _text(self, path: str) -> str:
        return self._project.sources.read(path).text

    def _read(self, page: Page) -> Linking:
        if page not in self._readings:
            self._readings[page] = self._read_page(page) if page.format else Reading()
        return self._readings[page]


def _has_toctrees(page: Page) -> bool:
    return bool(page.format) and FORMATS[page.format].has_tags
