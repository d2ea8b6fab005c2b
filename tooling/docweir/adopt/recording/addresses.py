"""The addresses at which a build publishes its books."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath

from docweir.adopt.recorded import Recorded
from docweir.adopt.recording.editions import Conversion
from docweir.settings.addresses import parse_book_path


def note_addresses(editions: Sequence[Sequence[Conversion]], recorded: Recorded) -> None:
    """Fill in the addresses that a book has in every edition, from the top of its site."""
    sites = [_site(members) for members in editions]
    owners = defaultdict(set)
    for book in recorded.books:
        # A book alone does not show where its site starts.
        known = [site[book] for site in sites if book in site and len(site) > 1]
        for page in known[0] if known else ():
            if all(page in others for others in known):
                owners[page].add(book)
    for page, (book, *others) in owners.items():
        with suppress(ValueError):  # docweir cannot publish there.
            address = parse_book_path(page.removesuffix(".html"))
            if others:
                continue
            if address.endswith("/index") and book not in recorded.book_paths:
                recorded.book_paths[book] = address.removesuffix("/index")
            else:
                recorded.other_addresses[address] = book


def _site(members: Sequence[Conversion]) -> dict[str, list[str]]:
    """Return each book's pages, from the folder that holds them all."""
    pages = {each.source: each.pages for each in members if each.pages}
    if not pages:
        return {}
    # What was built in one folder and then copied to another is published from the second.
    top = os.path.commonpath([PurePath(own[-1]).parent for own in pages.values()])
    paths = {book: map(PurePath, own) for book, own in pages.items()}
    return {
        book: [path.relative_to(top).as_posix() for path in own if path.is_relative_to(top)]
        for book, own in paths.items()
    }
