"""Links that lead nowhere, as far as that can be known without the network."""

from collections.abc import Iterator
from functools import cache, partial

from docweir.checks import redirects
from docweir.checks.links.mangled import mangled
from docweir.checks.links.own_site import fault
from docweir.checks.links.relative import RelativeLinks, is_relative
from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.project.sitemap import path_under


class BrokenLink(ProjectRule, frozen=True):
    name = "References.BrokenLink"
    severity = "error"
    summary = "A link to a page or anchor that the variant lacks, or with a mangled address."
    explanation = (
        "It checks relative links, `link:#id[]`, and links under the variant's `site`. A page is "
        "found by its path, with or without `.html`, or by the `permalink` in its front matter. A "
        "relative link to a source file, or to a file that the build does not copy, is dead too. "
        "One into a folder that holds no page is passed by, since other tools may publish there. "
        "In AsciiDoc books without a `site`, a relative link to an unknown address is a warning, "
        "since a script may put something there. "
        "Other sites are never asked, but an address such as `https:https://example.org` or "
        "`link:example.org/docs[]` is reported. So is an entry of `[redirects]` that leads "
        "nowhere, or that is never used."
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
        relative_links = cache(partial(RelativeLinks, survey))
        navigation = set(survey.project.navigation)
        for variant, page, link in survey.references("link"):
            url, message, is_guess = link.target, None, False
            rest = path_under(survey.settings.variants[variant].site, url)
            if wrong := mangled(url):
                advice = f"Did you mean '{wrong.meant}'?" if wrong.meant else "Correct it."
                message = f"This address {wrong.cause}, so readers get a dead link. {advice}"
            elif rest is not None:
                # An undefined attribute in the address has a finding of its own.
                message = None if "{" in rest else fault(survey, variant, rest)
            elif is_relative(url) and page not in navigation:
                message = relative_links(variant).fault(page, url)
                is_guess = bool(message) and relative_links(variant).is_guess(page, url)
            if message:
                yield Occurrence(self.problem(link.span, message).uncertain(is_guess), (variant,))


def can_be_checked(site: str | None, url: str) -> bool:
    """Return whether lint can judge a link. Most lead to other sites, and are not kept."""
    return path_under(site, url) is not None or is_relative(url) or mangled(url) is not None
