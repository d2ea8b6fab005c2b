"""The faults of `[redirects]`, which `References.BrokenLink` reports."""

from collections.abc import Iterator
from contextlib import suppress

from docweir.checks.survey import Survey
from docweir.model import did_you_mean
from docweir.project.sitemap import SiteMap
from docweir.settings import Address
from docweir.settings.addresses import parse_address
from docweir.settings.places import entries
from docweir.source import Span


def faults(survey: Survey) -> Iterator[tuple[Span, str, list[str]]]:
    """Yield the place, message and variants of each redirect that works in no variant."""
    settings = survey.settings
    if not (settings.file and settings.redirects):
        return
    maps = survey.sitemaps
    places = _places(survey, settings.file)
    for old, new in settings.redirects.items():
        place = places.get(old, Span(settings.file, 0, 0))
        landings = {name: map.follow(old) for name, map in maps.items() if not _has(map, old)}
        if not landings:
            message = (
                f"'{old}' is still published, so its redirect is never used. Remove one of them."
            )
            yield place, message, list(maps)
            continue
        ends = {name: maps[name].missing_anchors.get(old) for name in landings}
        if not any(ends.values()):
            if not any(landings.values()) and (cause := _dead_end(survey, [*landings], old, new)):
                yield place, cause, list(landings)
        elif not any(map.reach(new) for map in maps.values()):
            for name, landing in ((name, end) for name, end in ends.items() if end):
                advice = did_you_mean(landing.anchor, maps[name].pages[landing.page].anchors)
                message = (
                    f"The redirect leads to '{landing.page}', which has no anchor "
                    f"'{landing.anchor}', so nobody is sent there."
                    f"{advice or ' Correct the redirect, or add the ID.'}"
                )
                yield place, message, [name]


def _has(sitemap: SiteMap, address: Address) -> bool:
    page = sitemap.pages.get(address.page)
    return page is not None and (not address.anchor or address.anchor in page.anchors)


def _dead_end(survey: Survey, variants: list[str], old: Address, new: Address) -> str | None:
    """Return why a redirect leads nowhere, or None if it works or leads to a broken one."""
    redirects, seen = survey.settings.redirects, set()
    step: Address | None = new
    while step and step not in seen:
        if old in (step, Address(step.page)):
            return f"The redirect of '{old}' leads back to itself. Point it at a published page."
        seen.add(step)
        step = redirects.get(step) or redirects.get(Address(step.page))
    if len(seen) > 1 or survey.project.has_other_page(new.page):
        return None
    names = {name for variant in variants for name in survey.sitemap(variant).pages}
    advice = did_you_mean(new.page, names) or " Correct the redirect, or remove it."
    return (
        f"The redirect leads to '{new.page}', but there is no such page, so readers of "
        f"'{old}' get \"not found\".{advice}"
    )


def _places(survey: Survey, file: str) -> dict[Address, Span]:
    """Return where each redirect's target is typed, with its quotes."""
    places = {}
    for keys, is_key, _, span in entries(survey.project.sources.read(file)):
        if len(keys) == 2 and keys[0] == "redirects" and not is_key:
            with suppress(ValueError):  # A key with an escape is not typed as it reads.
                places[parse_address(keys[1])] = Span(file, span.start - 1, span.end + 1)
    return places
