"""The proof that a patch changes nothing for readers, in any variant."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from docweir.changes.blocks import Block
from docweir.changes.published import Site, SiteReader
from docweir.changes.uncompared import extension_notes
from docweir.checks import Summary, Survey
from docweir.errors import DocweirError
from docweir.lint import Result
from docweir.model import Finding
from docweir.project import Page
from docweir.project.unreadable import UNREADABLE
from docweir.refactor.patch import Patch
from docweir.settings import Address
from docweir.source import Span
from docweir.workspace import Workspace

# What readers see of anchors, links and images is in the text, or in `_destinations`.
_ADDRESSES = ("anchor", "link", "image")
_LONGEST_QUOTE = 70


class Refusal(DocweirError):
    """A change that cannot be made safely."""

    def __init__(self, reason: str) -> None:
        stop = "" if reason.endswith((".", "?")) else "."
        super().__init__(f"{reason}{stop} Nothing was changed.")


class Proof(NamedTuple):
    """Readers get the same as before, as far as that could be compared."""

    # Each completes "Not compared: ". Only if there is none is "the same text" known.
    uncompared: Sequence[str] = ()


def lint_before(workspace: Workspace) -> Result:
    """The project as it stands, once all of it is known to be readable."""
    result = workspace.lint()
    for finding in (f for f in result.findings if f.rule == UNREADABLE):
        raise Refusal(f"{finding.path} may hold a use, and cannot be read: {finding.message}")
    return result


def prove(
    workspace: Workspace, before: Result, patch: Patch, restore: Callable[[str], str] = str
) -> Proof:
    """Raise a `Refusal` if the patch changes what the readers of any variant get.

    `restore` undoes in a text what readers may see changed, such as an undefined attribute.
    """
    old, new = patch.project, patch.trial()
    for path, moved in patch.moves.items():
        if old.as_page(path) in old.all_pages and new.as_page(moved) not in new.all_pages:
            raise Refusal(f"'{moved}' would not be a page. Widen 'books', or narrow 'exclude'")
    after = workspace.lint(new)
    renamed = {old.as_page(a).name: new.as_page(b).name for a, b in patch.moves.items()}
    added = _added(before.findings, after.findings, patch)
    for finding in sorted(added, key=lambda finding: not finding.reaches("error")):
        place = f"{finding.path}:{finding.line}"
        raise Refusal(f"afterwards, {place} would have {finding.rule}: {finding.message}")
    reader = SiteReader(lambda done, total: None)
    sites = [reader.sites(p, list(p.settings.variants.values())) for p in (old, new)]
    for variant in sites[0]:
        was, now = sites[0][variant], sites[1][variant]
        chapters = dict(_renamed_chapters(was, now, before.survey, after.survey, variant, renamed))
        faults = (
            *_changed_text(was, now, chapters | renamed, restore),
            *_changed_destinations(before.survey, after.survey, variant, renamed, patch),
        )
        if faults:
            raise Refusal(f"in the variant '{variant}', {faults[0]}")
    return Proof(list(extension_notes(reader.unread)))


def _added(before: Sequence[Finding], after: Sequence[Finding], patch: Patch) -> Iterator[Finding]:
    known = Counter((patch.moves.get(f.path, f.path), f.rule) for f in before)
    messages = {finding.message for finding in before}
    for finding in sorted(after, key=lambda finding: finding.message not in messages):
        known[finding.path, finding.rule] -= 1
        if known[finding.path, finding.rule] < 0:
            yield finding


def _renamed_chapters(
    old: Site, new: Site, before: Survey, after: Survey, variant: str, renamed: dict[str, str]
) -> Iterator[tuple[str, str]]:
    """A chapter's page is named after its book and its ID. It counts if a redirect leads there."""
    now = _chapters_by_book(new, after.pages[variant])
    for book, chapters in _chapters_by_book(old, before.pages[variant]).items():
        for name, successor in zip(chapters, now.get(renamed.get(book, book), ()), strict=False):
            landing = after.sitemap(variant).follow(Address(name))
            if landing and landing.page == successor:
                yield name, successor


def _chapters_by_book(site: Site, pages: Iterable[Page]) -> dict[str, list[str]]:
    """In a site, the chapters follow their book's front page."""
    books: dict[str, list[str]] = {page.name: [] for page in pages}
    chapters: list[str] = []
    for name in site:
        if name in books:
            chapters = books[name]
        else:
            chapters.append(name)
    return books


def _changed_text(
    old: Site, new: Site, renamed: dict[str, str], restore: Callable[[str], str]
) -> Iterator[str]:
    expected = {renamed.get(name, name): blocks for name, blocks in old.items()}
    yield from (f"the page '{name}' would be gone" for name in expected.keys() - new.keys())
    yield from (f"there would be a new page '{name}'" for name in new.keys() - expected.keys())
    for name in expected.keys() & new.keys():
        olds, news = (
            [b for b in site[name] if b.kind not in _ADDRESSES] for site in (expected, new)
        )
        for was, now in zip_longest(olds, news, fillvalue=Block("text", "")):
            if was.text not in (now.text, restore(now.text)):
                yield f"readers of '{name}' would see {_contrast(now.text, was.text)}"
                break
            if (was.kind, was.level) != (now.kind, now.level):
                yield f"readers of '{name}' would see {was.text[:_LONGEST_QUOTE]!r} in another form"
                break


def _contrast(now: str, was: str) -> str:
    same = next((i for i, (a, b) in enumerate(zip(now, was, strict=False)) if a != b), 0)
    start = max(same - _LONGEST_QUOTE // 2, 0)
    return " instead of ".join(repr(text[start : start + _LONGEST_QUOTE]) for text in (now, was))


def _changed_destinations(
    before: Survey, after: Survey, variant: str, renamed: dict[str, str], patch: Patch
) -> Iterator[str]:
    """This holds even where the rules for links are off."""
    pages = {page.name: page for page in after.pages[variant]}
    for page, summary in before.pages[variant].items():
        if (now := pages.get(renamed.get(page.name, page.name))) is None:
            continue
        old = _destinations(before, variant, page, summary)
        new = _destinations(after, variant, now, after.pages[variant][now])
        for (where, name, place), (_, *other) in zip(old, new, strict=False):
            if name and [renamed.get(name) or patch.moves.get(name, name), place] != other:
                yield f"the reference at {before.project.sources.where(where)} cannot be followed"


def _destinations(
    survey: Survey, variant: str, page: Page, summary: Summary
) -> Iterator[tuple[Span, str, int]]:
    """The page or file that each reference leads to, and which of the page's anchors."""
    targets = survey.targets[variant]
    for link in summary.references:
        if link.kind in ("xref", "ref") and link.target:
            is_ref = link.kind == "ref"
            found = (
                targets.ref(link.target)
                if is_ref
                else targets.xref(link.target, page.name, link.page)
            )
            name, anchor = found or ("", None)
            anchors = [a for a in targets.by_page.get(name, {}).values() if a.kind != "fragment"]
            yield link.span, name, [*anchors, anchor].index(anchor)
        elif link.kind in ("xref", "doc", "toctree"):
            yield link.span, link.page if link.page in targets.by_page else "", 0
    for used in (*summary.inclusions, *summary.media):
        yield used.directive, used.path, 0
