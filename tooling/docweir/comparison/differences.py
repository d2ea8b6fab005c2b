"""How two sites differ."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import Literal, NamedTuple

from docweir.comparison.allowed import Allowed
from docweir.comparison.configuration import READ
from docweir.comparison.nodes import Node
from docweir.comparison.pages import Aspect, anchor_differences, node_differences
from docweir.comparison.site import Content, Site
from docweir.formats import FORMATS
from docweir.project.sitemap import SiteMap
from docweir.settings import Address

InPage = Aspect | Literal["label", "media"]
Part = InPage | Literal["page", "home", "file", "setting", "named file", "redirect", "address"]


class Difference(NamedTuple):
    """One change to a site. `old` and `new` are for people, and None where it is absent."""

    part: Part
    name: str  # Of the page, the file, the setting or the address, as it was.
    old: str | None
    new: str | None


def differences(old: Site, new: Site, allowed: Allowed) -> Iterator[Difference]:
    """List all that readers get otherwise in `new`, apart from what is allowed."""
    expected = {allowed.page(name): name for name in old.pages}
    yield from (Difference("page", n, n, None) for e, n in expected.items() if e not in new.pages)
    yield from (Difference("page", name, None, name) for name in new.pages if name not in expected)
    if old.home and allowed.page(old.home) != new.home:
        yield Difference("home", "home page", old.home, new.home)
    yield from _of_settings(old, new, allowed)
    for name, was in expected.items():
        if name in new.pages:
            yield from _of_page(was, old.pages[was], new.pages[name], allowed)
    yield from _of_files(old, new, allowed)
    if not allowed.is_renaming:
        before, after = _redirects(old.sitemap), _redirects(new.sitemap)
        for address in sorted(before.keys() | after.keys()):
            if before.get(address) != after.get(address):
                yield Difference("redirect", address, before.get(address), after.get(address))
    if old.sitemap and new.sitemap:
        yield from _of_addresses(old, old.sitemap, new.sitemap, allowed)


def _of_page(name: str, old: Content, new: Content, allowed: Allowed) -> Iterator[Difference]:
    for aspect, olds, news in node_differences(old.nodes, new.nodes, allowed, name):
        if aspect == "link":
            pairs = zip_longest(old.nodes[olds[0]].links, new.nodes[news[0]].links)
            links = next((a, b) for a, b in pairs if not (a and b and allowed.keeps_link(a, b)))
            was, now = (link and f"{link.text!r} to {link}".removeprefix("'' ") for link in links)
            yield Difference(aspect, name, was, now)
        else:
            was, now = _shown(aspect, old.nodes, olds), _shown(aspect, new.nodes, news)
            yield Difference(aspect, name, was, now)
    # The others are numbered anew at a touch, or are redirects.
    anchors = ([a for a in p.anchors if a.kind not in ("fragment", "alias")] for p in (old, new))
    gone, added = anchor_differences(next(anchors), next(anchors), allowed, name)
    yield from (Difference("anchor", name, anchor.name, None) for anchor in gone)
    yield from (Difference("anchor", name, None, anchor.name) for anchor in added)
    labels = list(zip_longest(old.labels, new.labels))
    if not allowed.is_renaming:  # There, they hold paths and IDs in any form.
        labels += zip_longest(old.names, new.names)
    for was, now in labels:
        if was != now and not (was and now and allowed.keeps_label(was, now)):
            yield Difference("label", name, was, now)
    for was, now in zip_longest(old.files, new.files):
        if allowed.file(was) != now:
            yield Difference("media", name, was, now)


def _shown(aspect: Aspect, nodes: Sequence[Node], run: range) -> str | None:
    """Return what people know a run of nodes by."""
    if not run:
        return None
    first = nodes[run[0]]
    if aspect == "translation":
        return " | ".join(f"{own.language}: {own.text}" for own in first.translations) or None
    if aspect in ("picture", "anchor"):
        return first.file or first.name
    inside = takewhile(
        lambda i: i in run or nodes[i].depth > first.depth, range(run[0], len(nodes))
    )
    text = next((nodes[i].text for i in inside if nodes[i].text), f"{first.name} {first.kind}")
    details = (f"{name} {value}".strip() for name, value, _ in first.details if aspect == "form")
    return text.strip() + "".join(f" [{detail}]" for detail in details)


def _of_settings(old: Site, new: Site, allowed: Allowed) -> Iterator[Difference]:
    unsteady = old.unread.unsteady | new.unread.unsteady
    for name in sorted((old.settings.keys() | new.settings.keys()) - unsteady):
        if not allowed.keeps_value(old.settings.get(name), new.settings.get(name)):
            yield Difference("setting", name, _value(old, name), _value(new, name))
    for name, paths in old.named_files.items():
        # Where conf.py has run on both sides, its values tell what came of the files that it reads.
        may_differ = name == READ or old.settings.get(name) != new.settings.get(name)
        for path in sorted(paths) if allowed.is_renaming or not may_differ else ():
            if allowed.file(path) not in new.named_files.get(name, ()):
                yield Difference("named file", name, path, None)


def _value(site: Site, name: str) -> str | None:
    return json.dumps(site.settings[name], ensure_ascii=False) if name in site.settings else None


def _of_files(old: Site, new: Site, allowed: Allowed) -> Iterator[Difference]:
    expected = {allowed.file(path): path for path in old.files}
    for path in sorted(expected.keys() | new.files.keys()):
        was = expected.get(path, path)
        digests = old.files[was] if path in expected else None, new.files.get(path)
        if digests[0] != digests[1]:
            yield Difference("file", was, *digests)


def _redirects(sitemap: SiteMap | None) -> dict[str, str]:
    """Return where each redirect that works in the variant leads."""
    landings = ((old, sitemap.follow(old)) for old in sitemap.redirects) if sitemap else ()
    return {str(old): str(landing) for old, landing in landings if landing not in (None, old)}


def _of_addresses(site: Site, old: SiteMap, new: SiteMap, allowed: Allowed) -> Iterator[Difference]:
    """List the bookmarks that no longer lead to their place."""
    addresses = [*map(Address, old.pages), *old.redirects]
    for name, page in site.pages.items():
        given = (anchor.name for anchor in page.anchors if anchor.kind in ("id", "label"))
        addresses += (Address(name, FORMATS[page.format].fragment(id)) for id in given)
    for address in addresses:
        was, now = old.reach(address), new.follow(address)
        if was is None:
            continue
        # A writer may give a name that was given up to something else.
        is_taken = address in old.redirects and now == address
        is_kept = now and now.page == allowed.page(was.page) and new.shows(now)
        is_placeholder = (id := allowed.id(*was)) != was.anchor == allowed.restore(id)
        if not (is_taken or is_kept or is_placeholder):
            yield Difference("address", str(address), str(was), now and str(now))
