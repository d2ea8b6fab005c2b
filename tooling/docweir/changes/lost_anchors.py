"""`References.LostAnchor`: addresses that the merge base published, which lead nowhere now."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from docweir.changes.renames import find_renames
from docweir.checks import Occurrence, Survey
from docweir.checks.lost_anchor import LostAnchor
from docweir.formats import FORMATS
from docweir.model import Anchor, Change, Problem
from docweir.project import Page
from docweir.project.sitemap import SiteMap
from docweir.settings import Address
from docweir.source import SourceFile, Span

_EXPLICIT = ("id", "label", "repeatable")


class _Loss(NamedTuple):
    variant: str
    address: Address
    span: Span  # In today's files.
    successor: Address | None = None
    fix: Change | None = None


def lost_anchors(old: Survey, new: Survey, variants: Sequence[str]) -> Iterator[Occurrence]:
    """Yield one loss for each place in today's files, however many books and variants it has."""
    history = _History(old, new)
    by_place: dict[tuple[str, int], list[_Loss]] = defaultdict(list)
    for variant in variants:
        for loss in history.losses(variant):
            by_place[loss.span.path, loss.span.start].append(loss)
    for losses in by_place.values():
        fixes = {loss.fix for loss in losses}
        fix = tuple(filter(None, fixes)) if len(fixes) == 1 else ()
        problem = Problem(LostAnchor.name, losses[0].span, _message(losses, bool(fix)), fix)
        yield Occurrence(problem, {loss.variant for loss in losses})


def _message(losses: Sequence[_Loss], can_be_kept: bool) -> str:
    first, others = losses[0], len({loss.address for loss in losses}) - 1
    more = f" and {others:,} more {'address' if others == 1 else 'addresses'}" if others else ""
    successor = first.successor or Address("NEW-PAGE")
    entry = f'"{first.address}" = "{successor if first.address.anchor else successor.page}"'
    advice = "Keep the old ID too, or add" if can_be_kept else "Add"
    return (
        f"Links and bookmarks to '{first.address}'{more} break, since that is no longer "
        f"published. {advice} {entry} under [redirects] in the settings."
    )


class _History:
    def __init__(self, old: Survey, new: Survey) -> None:
        self._old, self._new = old, new
        self._edits: dict[str, Sequence[tuple[str, int, int, int, int]]] = {}
        self._old_anchors, self._new_anchors = _by_name(old), _by_name(new)

    def losses(self, variant: str) -> Iterator[_Loss]:
        before, now = self._old.sitemap(variant), self._new.sitemap(variant)
        pages = {page.name: page for page in self._new.pages[variant]}
        for address in before.redirects:
            if _leads_somewhere(before, address) and not _leads_somewhere(now, address):
                yield _Loss(variant, address, self._top_of(None))
        for page in self._old.pages[variant]:
            landing = now.follow(Address(page.name))
            if landing is None:
                yield self._lost_page(variant, page)
            elif not landing.is_external:
                for address, anchor in self._lost_in(variant, page).items():
                    yield self._lost_anchor(variant, address, anchor, pages.get(landing.page))

    def _lost_in(self, variant: str, page: Page) -> dict[Address, Anchor]:
        """Find a page's lost addresses. A lost chapter counts once, by its first anchor."""
        now = self._new.sitemap(variant)
        landings = self._old.sitemap(variant).pages[page.name].anchors
        lost: dict[Address, Anchor] = {}
        for anchor in self._old.pages[variant][page].anchors:
            fragment = _fragment(page, anchor)
            if (name := landings.get(fragment)) is None:
                continue
            if name != page.name and not _leads_somewhere(now, Address(name)):
                lost.setdefault(Address(name), anchor)
            elif anchor.kind in _EXPLICIT and not _leads_somewhere(now, Address(name, fragment)):
                lost.setdefault(Address(name, fragment), anchor)
        return lost

    def _lost_page(self, variant: str, page: Page) -> _Loss:
        path = self._today(self._old.project.sources.locate(page.path).path)
        locate = self._new.project.sources.locate
        successors = (p.name for p in self._new.pages[variant] if locate(p.path).path == path)
        successor = next(map(Address, successors), None)
        return _Loss(variant, Address(page.name), self._top_of(path), successor)

    def _lost_anchor(
        self, variant: str, address: Address, lost: Anchor, page: Page | None
    ) -> _Loss:
        elsewhere = self._new_anchors[variant].get(lost.name)
        if elsewhere and (
            page is None or elsewhere[0] == page or self._has_moved_to(variant, *elsewhere)
        ):
            return _Loss(variant, address, elsewhere[1].span, self._address(variant, *elsewhere))
        path = self._today(lost.span.path)
        if page is None or path is None:
            return _Loss(variant, address, self._where_it_was_included(variant, lost, page))
        before, file = self._old.project.sources.read(lost.span.path), self._file(path)
        old_lines, lines = self._hunk(lost.span)
        successor = self._successor(variant, page, lost, file, lines)
        rest = [line for line in before.lines[old_lines.start : old_lines.stop] if line.strip()]
        span = successor.span if successor else self._line(file, lines.start)
        # With its block gone too, there is nothing to keep the ID on.
        is_there = successor or (len(rest) == 1 and len(lines) == 0 and lost.title is not None)
        fix = None
        if is_there and address.anchor:
            fix = FORMATS[page.format].extra_anchor(before, lost, self._file(span.path), span.start)
        return _Loss(
            variant,
            address,
            span,
            self._address(variant, page, successor) if successor else None,
            fix,
        )

    def _successor(
        self, variant: str, page: Page, lost: Anchor, file: SourceFile, lines: range
    ) -> Anchor | None:
        """Return the new anchor of the block that had the lost one."""
        old_names = self._old_anchors[variant]
        new = [a for a in self._new.pages[variant][page].anchors if a.name not in old_names]
        in_place = [
            anchor
            for anchor in new
            if anchor.span.path == file.path and file.position(anchor.span.start)[0] - 1 in lines
        ]
        for candidates in (in_place, new) if lost.title else ():
            if len(titled := [a for a in candidates if a.title == lost.title]) == 1:
                return titled[0]
        explicit = [anchor for anchor in in_place if anchor.kind in _EXPLICIT]
        return explicit[0] if len(explicit) == 1 else None

    def _has_moved_to(self, variant: str, page: Page, anchor: Anchor) -> bool:
        """Tell whether the ID has moved to this page, and was not in that book before."""
        return anchor.name not in self._old.targets[variant].by_page.get(page.name, ())

    def _address(self, variant: str, page: Page, anchor: Anchor) -> Address | None:
        return self._new.sitemap(variant).follow(Address(page.name, _fragment(page, anchor)))

    def _where_it_was_included(self, variant: str, lost: Anchor, page: Page | None) -> Span:
        """Find the nearest include, in one of today's files, of an ID whose file is gone."""
        summaries = self._old.pages[variant].items()
        own = (s for p, s in summaries if page is None or p.name == page.name)
        directives = {i.path: i.directive for summary in own for i in summary.inclusions}
        span: Span | None = lost.span
        while span and not self._today(span.path):
            span = directives.pop(span.path, None)
        if span and (path := self._today(span.path)):
            return self._line(self._file(path), self._hunk(span)[1].start)
        return self._top_of(page and page.path)

    def _hunk(self, span: Span) -> tuple[range, range]:
        """Return the old lines that were edited along with this one, and what they became."""
        before = self._old.project.sources.read(span.path)
        if span.path not in self._edits:
            after = self._file(self._today(span.path) or "")
            self._edits[span.path] = SequenceMatcher(None, before.lines, after.lines).get_opcodes()
        line = before.position(span.start)[0] - 1
        for tag, old_start, old_end, start, end in self._edits[span.path]:
            if old_start <= line < old_end and tag == "equal":
                return range(line, line + 1), range(
                    start + line - old_start, start + line - old_start + 1
                )
            if old_start <= line < old_end:
                return range(old_start, old_end), range(start, end)
        return range(0), range(0)

    def _today(self, path: str) -> str | None:
        if self._new.project.sources.locate(path) == ("file", path):
            return path
        return self._renames.get(path)

    @cached_property
    def _renames(self) -> dict[str, str]:
        gone, added = (
            {
                p: own.project.sources.read(p).lines
                for p in own.outlines.keys() - other.outlines.keys()
            }
            for own, other in ((self._old, self._new), (self._new, self._old))
        )
        return find_renames(gone, added)

    def _file(self, path: str) -> SourceFile:
        return self._new.project.sources.read(path)

    def _line(self, file: SourceFile, index: int) -> Span:
        return (
            file.line_span(min(index, len(file.lines) - 1)) if file.lines else Span(file.path, 0, 0)
        )

    def _top_of(self, path: str | None) -> Span:
        """Return a file's first line, or that of the settings, where a redirect would go."""
        project = self._new.project
        path = path or project.settings.file or project.conf_path or next(iter(project.files))
        return self._line(self._file(path), 0)


def _leads_somewhere(site: SiteMap, address: Address) -> bool:
    landing = site.follow(address)
    return landing is not None and site.shows(landing)


def _by_name(survey: Survey) -> dict[str, dict[str, tuple[Page, Anchor]]]:
    return {
        variant: {a.name: (page, a) for page, summary in pages.items() for a in summary.anchors}
        for variant, pages in survey.pages.items()
    }


def _fragment(page: Page, anchor: Anchor) -> str:
    return FORMATS[page.format].fragment(anchor.name) if anchor.kind in _EXPLICIT else anchor.name
