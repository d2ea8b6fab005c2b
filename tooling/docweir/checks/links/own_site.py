"""Addresses in a variant's own site, checked against its pages instead of the network."""

import posixpath
import re

from docweir.checks.survey import Survey
from docweir.model import did_you_mean
from docweir.project.sitemap import SiteMap, bare_path

_FILE_SUFFIX = re.compile(r"[^/]\.[A-Za-z][A-Za-z0-9]*$")
_BROWSER_FRAGMENTS = ("", "top")


def fault(survey: Survey, variant: str, url: str) -> str | None:
    """Return what is wrong with an address that starts at the top of the site, or None."""
    sitemap = survey.sitemap(variant)
    address = sitemap.address(url)
    landing, path = sitemap.follow(address), bare_path(address.page)
    if landing is None:
        is_file = _FILE_SUFFIX.search(path) and not url.partition("#")[0].endswith(".html")
        if is_file or survey.project.has_other_page(path or "index"):
            return None
        known = survey.hints.candidates(path, (variant, "paths"), sitemap.paths.keys)
        advice = _section_of_book(sitemap, path) or did_you_mean(path, known, 0.8)
        advice = advice or " Correct the link, or remove it."
        return f"This site has no page '{path}', so readers get \"not found\".{advice}"
    fragment = landing.anchor
    if sitemap.shows(landing) or fragment in _BROWSER_FRAGMENTS or fragment.startswith(":~:"):
        return None
    if fragment != address.anchor:  # A redirect's, which has a finding of its own.
        return None
    if landing.page in survey.partly_unread:
        return None
    moved = [page.anchors[fragment] for page in sitemap.pages.values() if fragment in page.anchors]
    if moved:
        nearest = max(moved, key=lambda name: len(posixpath.commonpath([name, landing.page])))
        advice = f" It is in '{nearest}'."
    else:
        key, anchors = (variant, "anchors", landing.page), sitemap.pages[landing.page].anchors
        advice = did_you_mean(fragment, survey.hints.candidates(fragment, key, anchors.keys))
    return (
        f"The page '{bare_path(landing.page) or 'index'}' has no anchor '{fragment}', so readers "
        f"land at its top.{advice or ' Correct the link, or add the ID.'}"
    )


def _section_of_book(sitemap: SiteMap, path: str) -> str:
    """Return advice for an address that takes a section of a book for a page, or ""."""
    folder, id = posixpath.split(path)
    book = sitemap.pages.get(sitemap.paths.get(folder, ""))
    if book is None or id not in book.anchors:
        return ""
    return f" That ID is no page of its own: it is at '{book.anchors[id]}.html#{id}'."
