"""Finding the source of each hit, and dropping the hits whose source a comment accepts."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from docweir.errors import Place
from docweir.gate.decoding import passages
from docweir.gate.hits import Hit, hits_in
from docweir.gate.origins import Origins
from docweir.gate.pages import PageUses, Use, translated
from docweir.gate.stock import without_stock
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.settings import Variant

_MOST_NAMES = 3
_HitInFile = tuple[str, Hit]  # The file is from the top of the output.


class OutputLeak(NamedTuple):
    path: str  # The source, from the project root; "" if it is not known.
    line: int  # 0 if it is not known.
    message: str


class Attribution:
    """The search for each hit's source: a use in a page, a copied file, or other text."""

    def __init__(
        self, project: Project, variant: Variant, output: Path, names: Sequence[str]
    ) -> None:
        self._project, self._variant, self._output, self._names = project, variant, output, names
        self._origins = Origins(project, variant.forbid)
        self._page_uses = PageUses(project, variant)
        self._uses: list[Use] = []
        self._copies: dict[str, list[str]] = {}
        self._page_of: dict[str, str | None] = {}
        # Hits that an accepted use explains only by a few of the words around it, and that use.
        self._doubtful: dict[_HitInFile, Use] = {}
        self._files: dict[tuple[Place, str, str], set[str]] = defaultdict(set)  # Of each leak.

    def leaks(self, found: Mapping[str, Sequence[Hit]]) -> list[OutputLeak]:
        """List the leaks among the hits of each file, one for each source."""
        project, variant, origins = self._project, self._variant, self._origins
        self._copies = {n: origins.copied_from(self._output / n) for n in found if found[n]}
        own = {
            name: found[name] if copies else without_stock(name, self._output, found[name], origins)
            for name, copies in self._copies.items()
        }
        if not (pending := [(name, hit) for name, hits in own.items() for hit in hits]):
            return []
        pages = [*project.pages(variant), *project.navigation_of(variant)]
        page_names = {page.name for page in pages}
        self._page_of = {name: _page_of(name, page_names) for name in self._names}
        # Reading a page is slow, so start with the likeliest, and stop when all is explained.
        counts = Counter(self._page_of[name] for name, _ in pending)
        for page in sorted(pages, key=lambda page: -counts[page.name]):
            if pending:
                self._uses += (uses := self._page_uses.of(page))
                pending = self._without_explained(pending, uses)
        for uses in self._uses_that_follow() if pending else ():
            pending = self._without_explained(pending, uses)
        for name, hit in pending:
            if not self._is_accepted(name, hit):
                self._note_unexplained(name, hit)
        return [_leak(*key, files) for key, files in sorted(self._files.items())]

    def _uses_that_follow(self) -> Iterator[list[Use]]:
        """Yield what accepted uses bring with them: their translations, and images' words."""
        origins, forbidden = self._origins, self._variant.forbid
        for path in (path for path in origins.files if path.endswith(".po")):
            yield list(translated(self._uses, origins.read(path), forbidden))
        for path in self._page_uses.accepted_files:
            if path.lower().endswith(".svg"):  # A PDF holds its text, and not the file.
                hits = hits_in(passages(path, origins.read(path)), forbidden)
                yield [Use(hit.context, "", True, None) for hit in hits]

    def _without_explained(
        self, pending: list[_HitInFile], uses: Sequence[Use]
    ) -> list[_HitInFile]:
        if not uses:
            return pending
        hits = {hit for _, hit in pending}
        fitting = {hit: [u for u in uses if u.context.is_found_in(hit.context)] for hit in hits}
        with_own_file = set(self._page_of.values())
        left = []
        for name, hit in pending:
            is_static = bool(self._copies[name]) or "_static/" in name
            causes = [
                use
                for use in fitting[hit]
                if use.may_explain(
                    hit,
                    is_static=is_static,
                    is_on_its_page=use.page == self._page_of[name]
                    or use.page not in with_own_file
                    or not name.endswith(".html"),
                )
            ]
            if not causes or not self._note_causes(name, hit, causes):
                left.append((name, hit))
        return left

    def _note_causes(self, name: str, hit: Hit, causes: Sequence[Use]) -> bool:
        """Report the uses that fit best, unless accepted. Return whether that settles the hit."""
        best = max(sum(use.context.shared(hit.context)) for use in causes)
        causes = [use for use in causes if sum(use.context.shared(hit.context)) == best]
        for span in filter(None, (use.span for use in causes)):
            self._files[self._project.sources.where(span), hit.context.phrase, ""].add(name)
        is_whole = any(best == len(use.context.before + use.context.after) for use in causes)
        is_certain = is_whole and (hit.in_block or causes[0].context.is_telling)
        if is_certain or any(use.span for use in causes):
            return True
        self._doubtful[name, hit] = causes[0]
        return False

    def _is_accepted(self, name: str, hit: Hit) -> bool:
        if use := self._doubtful.get((name, hit)):
            return not self._origins.has_better_source(hit, sum(use.context.shared(hit.context)))
        return not self._page_uses.accepted_files.isdisjoint(self._copies[name])

    def _note_unexplained(self, name: str, hit: Hit) -> None:
        origins = self._origins
        places = [Place(path, origins.line_in(path, hit)) for path in self._copies[name][:1]]
        places = places or origins.of(hit)
        # Only an extension could have read a file that the variant excludes.
        admission = self._project.admission(self._variant)
        places = [place for place in places if not admission.excludes(place.path)] or places
        origin, hint = places[0] if len(places) == 1 else Place("", 0), ""
        if len(places) > 1:
            hint = f" It is typed in {some_of(list(map(str, places)), _MOST_NAMES)}."
        elif not places:  # An extension made it, so the page is all that is known.
            pages = (p.path for p in self._project.all_pages if p.name == self._page_of[name])
            origin = Place(next(pages, ""), 0)
        self._files[origin, hit.context.phrase, hint].add(name)


def _page_of(name: str, pages: set[str]) -> str | None:
    """Return the page that a file of the output shows. A chapter lies in its book's folder."""
    stem = posixpath.splitext(name)[0]
    while stem:
        if page := next((page for page in (stem, f"{stem}/index") if page in pages), None):
            return page
        stem = posixpath.dirname(stem)
    return None


def _leak(origin: Place, phrase: str, hint: str, files: set[str]) -> OutputLeak:
    shown = some_of(sorted(files, key=lambda name: (name.startswith("_"), name)), _MOST_NAMES)
    message = f"Readers would get '{phrase}', which their variant forbids, in {shown}.{hint}"
    return OutputLeak(origin.path, origin.line, message)
