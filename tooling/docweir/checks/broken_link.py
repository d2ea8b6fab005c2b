"""Links to the variant's own site, checked against its pages instead of the network."""

import posixpath
import re
from collections.abc import Iterator

from docweir.checks import redirects
from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.model import did_you_mean
from docweir.project.sitemap import SiteMap, bare_path, path_under

_FILE_SUFFIX = re.compile(r"[^/]\.[A-Za-z][A-Za-z0-9]*$")
_BROWSER_FRAGMENTS = ("", "top")


class BrokenLink(ProjectRule, frozen=True):
    name = "References.BrokenLink"
    severity = "error"
    summary = "A link under a variant's `site` to a page or anchor that the variant lacks."
    explanation = (
        "A page is found by its path, with or without `.html`, or by the `permalink` in its front "
        "matter. Links to other kinds of file, and to other sites, are not checked. It also "
        "reports an entry of `[redirects]` that leads nowhere, or that is never used."
    )
    bad = (
        "= Guide\n\nSee https://example.org/docs/guide.html#instal[Install].\n\n[#install]\n"
        "== Install\n"
    )
    good = (
        "= Guide\n\nSee https://example.org/docs/guide.html#install[Install].\n\n[#install]\n"
        "== Install\n"
    )
    example_context = {"docweir.toml": '[variants.upstream]\nsite = "https://example.org/docs"\n'}
    follows_conditionals = "in some variants"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        for span, cause, variants in redirects.faults(survey):
            yield Occurrence(self.problem(span, cause), variants)
        for variant, _, link in survey.references("link"):
            rest = path_under(survey.settings.variants[variant].site, link.target)
            # An undefined attribute in the address has a finding of its own.
            if rest is None or "{" in rest:
                continue
            if message := fault(survey, variant, rest):
                yield Occurrence(self.problem(link.span, message), (variant,))


def fault(survey: Survey, variant: str, url: str) -> str | None:
    """What is wrong with an address, which is given from the top of the variant's site."""
    sitemap = survey.sitemaps[variant]
    address = sitemap.address(url)
    landing, path = sitemap.follow(address), bare_path(address.page)
    if landing is None:
        is_file = _FILE_SUFFIX.search(path) and not url.partition("#")[0].endswith(".html")
        if is_file or survey.project.has_other_page(path or "index"):
            return None
        advice = _section_of_book(sitemap, path) or did_you_mean(path, sitemap.paths, 0.8)
        advice = advice or " Correct the link, or remove it."
        return f"This site has no page '{path}', so readers get \"not found\".{advice}"
    fragment = landing.anchor
    if sitemap.shows(landing) or fragment in _BROWSER_FRAGMENTS or fragment.startswith(":~:"):
        return None
    if fragment != address.anchor:  # A redirect's, which has a finding of its own.
        return None
    moved = [page.anchors[fragment] for page in sitemap.pages.values() if fragment in page.anchors]
    if moved:
        nearest = max(moved, key=lambda name: len(posixpath.commonpath([name, landing.page])))
        advice = f" It is in '{nearest}'."
    else:
        advice = did_you_mean(fragment, sitemap.pages[landing.page].anchors)
    return (
        f"The page '{bare_path(landing.page) or 'index'}' has no anchor '{fragment}', so readers "
        f"land at its top.{advice or ' Correct the link, or add the ID.'}"
    )


def _section_of_book(sitemap: SiteMap, path: str) -> str:
    """Advice for an address that takes a section for a page, as a deeper split would make it."""
    folder, id = posixpath.split(path)
    book = sitemap.pages.get(sitemap.paths.get(folder, ""))
    if book is None or id not in book.anchors:
        return ""
    return f" That ID is no page of its own: it is at '{book.anchors[id]}.html#{id}'."
