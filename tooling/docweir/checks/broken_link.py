"""Links to the variant's own site, checked against its pages instead of the network."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.model import did_you_mean

_BROWSER_FRAGMENTS = ("", "top")


class BrokenLink(ProjectRule, frozen=True):
    name = "References.BrokenLink"
    severity = "error"
    summary = "A link under a variant's `site` to a page or anchor that the variant lacks."
    explanation = (
        "A page is found by its path, with or without `.html`, or by the `permalink` in its front "
        "matter. Links to other kinds of file, and to other sites, are not checked."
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
        addresses = {name: _addresses(survey, name) for name in survey.pages}
        for variant, _, link in survey.references("link"):
            rest = path_under(survey.settings.variants[variant].site, link.target)
            # An undefined attribute in the address has a finding of its own.
            if rest is None or "{" in rest:
                continue
            if message := _fault(survey, variant, addresses[variant], rest):
                yield Occurrence(self.problem(link.span, message), (variant,))


def path_under(site: str | None, url: str) -> str | None:
    """The rest of a URL after the site's address, whether it says http or https."""
    if site is None or not url.lower().startswith(("http://", "https://")):
        return None
    base, address = (text.partition("://")[2] for text in (site.rstrip("/"), url))
    rest = address[len(base) :]
    return rest if address.lower().startswith(base.lower()) and rest[:1] in "/#?" else None


def _fault(survey: Survey, variant: str, addresses: dict[str, str], rest: str) -> str | None:
    path, _, fragment = rest.partition("#")
    address, fragment = _address(unquote(path.partition("?")[0])), unquote(fragment)
    if address not in addresses:
        suffix = posixpath.splitext(address)[1]
        if suffix[1:2].isalpha() or survey.project.has_other_page(address or "index"):
            return None
        advice = did_you_mean(address, addresses, 0.8) or " Correct the link, or remove it."
        return f"This site has no page '{address}', so readers get \"not found\".{advice}"
    anchors = survey.targets[variant].by_page[addresses[address]]
    if fragment in anchors or fragment in _BROWSER_FRAGMENTS or fragment.startswith(":~:"):
        return None
    moved = [page for page, own in survey.targets[variant].by_page.items() if fragment in own]
    advice = f" It is in '{moved[0]}'." if moved else did_you_mean(fragment, anchors)
    return (
        f"The page '{address or 'index'}' has no anchor '{fragment}', so readers land at its top."
        f"{advice or ' Correct the link, or add the ID.'}"
    )


def _addresses(survey: Survey, variant: str) -> dict[str, str]:
    """Page names, by each address under the site that leads to them."""
    site = survey.settings.variants[variant].site or ""
    folder = "/" + site.rstrip("/").partition("://")[2].partition("/")[2]
    pages = survey.pages[variant]
    addresses = {_address(page.name): page.name for page in pages}
    for page, summary in pages.items():
        if summary.permalink:
            addresses[_address(f"{summary.permalink}/".removeprefix(f"{folder}/"))] = page.name
    return addresses


def _address(path: str) -> str:
    name = posixpath.normpath("/" + path.strip("/")).removesuffix(".html")
    return name.removesuffix("/index").strip("/")
