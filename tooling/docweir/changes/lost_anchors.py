"""`References.LostAnchor`: addresses that the merge base published, which lead nowhere now."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from docweir.changes.lines import Alignment, Hunk
from docweir.changes.renames import find_renames
from docweir.checks import Occurrence, Survey
from docweir.checks.lost_anchor import LostAnchor
from docweir.formats import FORMATS
from docweir.model import Anchor, Change, Problem
from docweir.model.targets import GIVEN_KINDS
from docweir.project import Page
from docweir.settings import Address
from docweir.source import SourceFile, Span


class _Loss(NamedTuple):
    variant: str
    address: Address
    span: Span  # In today's files.
    successor: Address | None = None
    fix: Change | None = None


def lost_anchors(old: Survey, new: Survey, variants: Sequence[str]) -> Iterator[Occurrence]:
    """Yield one loss for each place in today's files, however many books and variants it has."""
    files = _Files(old, new)
    by_place: dict[tuple[str, int], list[_Loss]] = defaultdict(list)
    for variant in variants:
        for loss in _History(old, new, variant, files).losses():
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
    """One variant, at the merge base and now."""

    def __init__(self, old: Survey, new: Survey, variant: str, files: "_Files") -> None:
        self._variant, self._files = variant, files
        self._before, self._now = old.sitemap(variant), new.sitemap(variant)
        self._old_pages, self._pages = old.pages[variant], new.pages[variant]
        self._old_books = old.targets[variant].by_page
        self._old_names = {a.name for own in self._old_pages.values() for a in own.anchors}
        self._anchors = {a.name: (page, a) for page, s in self._pages.items() for a in s.anchors}

    def losses(self) -> Iterator[_Loss]:
        pages = {page.name: page for page in self._pages}
        for address in self._before.redirects:
            if self._before.reach(address) and not self._now.reach(address):
                yield _Loss(self._variant, address, self._files.top_of(None))
        for page in self._old_pages:
            landing = self._now.follow(Address(page.name))
            if landing is None:
                yield self._lost_page(page)
            elif not landing.is_external:
                for address, anchor in self._lost_in(page).items():
                    yield self._lost_anchor(address, anchor, pages.get(landing.page))

    def _lost_in(self, page: Page) -> dict[Address, Anchor]:
        """Find a page's lost addresses. A lost chapter counts once, by its first anchor."""
        now, landings = self._now, self._before.pages[page.name].anchors
        lost: dict[Address, Anchor] = {}
        for anchor in self._old_pages[page].anchors:
            fragment = _fragment(page, anchor)
            if (name := landings.get(fragment)) is None:
                continue
            if name != page.name and not now.reach(Address(name)):
                lost.setdefault(Address(name), anchor)
            elif anchor.kind in GIVEN_KINDS and not now.reach(Address(name, fragment)):
                lost.setdefault(Address(name, fragment), anchor)
        return lost

    def _lost_page(self, page: Page) -> _Loss:
        files = self._files
        path = files.today(files.old.locate(page.path).path)
        successors = (Address(p.name) for p in self._pages if files.new.locate(p.path).path == path)
        return _Loss(self._variant, Address(page.name), files.top_of(path), next(successors, None))

    def _lost_anchor(self, address: Address, lost: Anchor, page: Page | None) -> _Loss:
        files, loss = self._files, partial(_Loss, self._variant, address)
        if elsewhere := self._anchors.get(lost.name):
            holder, anchor = elsewhere
            has_moved_there = lost.name not in self._old_books.get(holder.name, ())
            if page in (None, holder) or has_moved_there:
                return loss(anchor.span, self._address(holder, anchor))
        path = files.today(lost.span.path)
        if page is None or path is None:
            return loss(self._where_it_was_included(lost, page))
        before = files.old.read(lost.span.path)
        _, old_lines, lines = files.hunk(lost.span)
        successor = self._successor(page, lost, files.new.read(path), lines)
        rest = [line for line in before.lines[old_lines.start : old_lines.stop] if line.strip()]
        span = successor.span if successor else files.line(path, lines.start)
        # With its block gone too, there is nothing to keep the ID on.
        is_there = successor or (len(rest) == 1 and len(lines) == 0 and lost.title is not None)
        fix = None
        if is_there and address.anchor:
            after = files.new.read(span.path)
            fix = FORMATS[page.format].extra_anchor(before, lost, after, span.start)
        return loss(span, self._address(page, successor) if successor else None, fix)

    def _successor(self, page: Page, lost: Anchor, file: SourceFile, lines: range) -> Anchor | None:
        """Return the new anchor of the block that had the lost one."""
        new = [anchor for anchor in self._pages[page].anchors if anchor.name not in self._old_names]
        in_place = [
            anchor
            for anchor in new
            if anchor.span.path == file.path and file.position(anchor.span.start)[0] - 1 in lines
        ]
        for candidates in (in_place, new) if lost.title else ():
            if len(titled := [a for a in candidates if a.title == lost.title]) == 1:
                return titled[0]
        explicit = [anchor for anchor in in_place if anchor.kind in GIVEN_KINDS]
        return explicit[0] if len(explicit) == 1 else None

    def _address(self, page: Page, anchor: Anchor) -> Address | None:
        return self._now.follow(Address(page.name, _fragment(page, anchor)))

    def _where_it_was_included(self, lost: Anchor, page: Page | None) -> Span:
        """Find the nearest include, in one of today's files, of an ID whose file is gone."""
        own = (s for p, s in self._old_pages.items() if page is None or p.name == page.name)
        directives = {i.path: i.directive for summary in own for i in summary.inclusions}
        span: Span | None = lost.span
        while span:
            if path := self._files.today(span.path):
                return self._files.line(path, self._files.hunk(span).new.start)
            span = directives.pop(span.path, None)
        return self._files.top_of(page and page.path)


class _Files:
    """Leads from places in the files of the merge base to those in today's."""

    def __init__(self, old: Survey, new: Survey) -> None:
        self._surveys, self._project = (old, new), new.project
        self.old, self.new = old.project.sources, new.project.sources
        self._alignments: dict[str, Alignment] = {}

    def hunk(self, span: Span) -> Hunk:
        before = self.old.read(span.path)
        if span.path not in self._alignments:
            after = self.new.read(self.today(span.path) or "")
            self._alignments[span.path] = Alignment(before.lines, after.lines)
        return self._alignments[span.path].hunk(before.position(span.start)[0] - 1, is_old=True)

    def today(self, path: str) -> str | None:
        return path if self.new.locate(path) == ("file", path) else self._renames.get(path)

    @cached_property
    def _renames(self) -> dict[str, str]:
        old, new = (survey.outlines.keys() for survey in self._surveys)
        gone = {path: self.old.read(path).lines for path in old - new}
        return find_renames(gone, {path: self.new.read(path).lines for path in new - old})

    def line(self, path: str, index: int) -> Span:
        file = self.new.read(path)
        last = len(file.lines) - 1
        return file.line_span(min(index, last)) if file.lines else Span(file.path, 0, 0)

    def top_of(self, path: str | None) -> Span:
        """Return a file's first line, or that of the settings, where a redirect would go."""
        project = self._project
        return self.line(path or project.settings.file or project.conf_path or project.files[0], 0)


def _fragment(page: Page, anchor: Anchor) -> str:
    is_given = anchor.kind in GIVEN_KINDS
    return FORMATS[page.format].fragment(anchor.name) if is_given else anchor.name
