"""What a renaming may change: the names of the files that it moves, of their pages, and of IDs."""

from collections.abc import Callable, Iterator, Mapping

from docweir.comparison.allowed import Allowed
from docweir.comparison.site import Content, Site
from docweir.formats import FORMATS
from docweir.model.targets import GIVEN_KINDS


def renaming(
    old: Site, new: Site, moves: Mapping[str, str], restore: Callable[[str], str] = str
) -> Allowed:
    """Pair the pages by their files, and their chapters and IDs by their order.

    That allows any name to change. `differences` then holds each old address to its place.
    """
    by_path = {page.path: name for name, page in new.pages.items()}
    pages, ids, kept = {}, {}, {}
    for name, page in old.pages.items():
        if (successor := by_path.get(moves.get(page.path, page.path))) is None:
            continue
        later = new.pages[successor]
        pages[name] = successor
        pages |= zip(page.chapters.values(), later.chapters.values(), strict=False)
        for chapter, was, now in _renamed_ids(page, later):
            ids[name, was] = ids[chapter or name, was] = now
        fragment = FORMATS[page.format].fragment
        for anchor in (a for a in page.anchors if a.title and (name, a.name) in ids):
            if fragment(anchor.title or "") == fragment(anchor.name):
                kept[name, anchor.name] = fragment(anchor.name)
    renamed = {was: now for was, now in pages.items() if was != now}
    return Allowed(
        restore=restore, files=moves, pages=renamed, ids=ids, kept_by_titles=kept, is_renaming=True
    )


def _renamed_ids(old: Content, new: Content) -> Iterator[tuple[str, str, str]]:
    """List each ID with its new name, after the chapter that it is in."""
    fragment = FORMATS[old.format].fragment
    before, after = ([a for a in page.anchors if a.kind in GIVEN_KINDS] for page in (old, new))
    for was, now in zip(before, after, strict=False):
        if was.name != now.name:
            chapter = old.chapters[was.chapters[-1]] if was.chapters else ""
            yield chapter, fragment(was.name), fragment(now.name)
            yield chapter, was.name, now.name
