"""Addresses that lead nowhere, whatever is published where."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Nearly every address is like this, and needs no closer look.
_ORDINARY = re.compile(
    r"https?://(?!https?/)[\w-]+(?:\.[\w-]+)*(?::\d+)?(?:/[^:#\\]*)?(?:#[^#\\]*)?"
)
_WEB = re.compile(r"(?i)https?://")
# The endings that no common file has. ".md", ".sh", ".py", ".rs" and ".pl" are countries too.
_HOST = (
    r"(?:www\.[a-z0-9-]+(?:\.[a-z0-9-]+)+|(?:[a-z0-9-]+\.)+"
    r"(?:com|org|net|io|dev|edu|gov|info|cloud|eu|uk|de|fr|jp|cn|ch|nl|ca|au))(?::\d+)?(?=[/?#]|$)"
)
_DAMAGED_SCHEME = re.compile(
    r"(?i)(?P<scheme>https?)(?:;//|::+//|//|:///+|:/(?!/)|:\\+|:(?![/\\:]))(?P<rest>[\w{].*)"
)
_MISSPELT_SCHEME = re.compile(
    r"(?i)(?:ttps?|htps?|htts|hhttps?|htttps?|httpps?|httpss|htpps?|httsp|htpts?)://"
)
_SCHEME_AGAIN = re.compile(r"(?i)https?://(?:www\.)?(https?):?//(.+)")
_TWO_FRAGMENTS = re.compile(r"[^#]*#[\w.-]+#[\w.-]+")


class Mangled(NamedTuple):
    cause: str  # It completes "The address ...".
    meant: str | None = None


def mangled(url: str) -> Mangled | None:
    return None if _ORDINARY.fullmatch(url) else next(_faults(url), None)


def _faults(url: str) -> Iterator[Mangled]:
    if not url:
        yield Mangled("is empty")
    before_query = re.split("[?#]", url)[0]
    first, *later = [*_WEB.finditer(before_query), None]
    if first and first.start() and _is_stray(url[: first.start()]):
        start = url[: first.start()]
        closer = {"(": ")", "<": ">", "“": "”"}.get(start, start)
        yield Mangled(f"has '{start}' before its start", url[first.start() :].removesuffix(closer))
    if again := _SCHEME_AGAIN.fullmatch(url):
        yield Mangled("starts twice", f"{again[1]}://{again[2]}")
    if first and not first.start() and later[0]:
        host, second = url[first.end() : later[0].start()], url[later[0].end() :]
        # An archive or a proxy has another site's address in its path.
        if "/" not in host or second.startswith(host.partition("/")[0]):
            yield Mangled("runs into a second one", url[later[0].start() :])
    if damaged := _DAMAGED_SCHEME.fullmatch(url):
        meant = None if damaged["rest"][0] == "{" else f"{damaged['scheme']}://{damaged['rest']}"
        yield Mangled(f"lacks '://' after '{damaged['scheme']}'", meant)
    if misspelt := _MISSPELT_SCHEME.match(url):
        yield Mangled(f"starts with '{misspelt[0]}'", "https://" + url[misspelt.end() :])
    if macro := re.match("(?:link|xref|image|include):+", url):
        yield Mangled(f"starts with the macro name '{macro[0]}'")
    if re.match(_HOST, url):
        yield Mangled("lacks 'https://', which makes it a path in this site", f"https://{url}")
    if re.fullmatch(rf"[\w.+-]+@{_HOST}", url):
        yield Mangled("lacks 'mailto:', which makes it a path in this site", f"mailto:{url}")
    if first and url.endswith("\\"):
        yield Mangled("ends in a backslash", url.rstrip("\\"))
    if _TWO_FRAGMENTS.fullmatch(url):
        yield Mangled("has two anchors")


def _is_stray(start: str) -> bool:
    """Return whether this text before "https://" is a mistake, unlike "git+" or "view-source:"."""
    if re.fullmatch(r"(?i)(?:https?|link|xref|mailto|url):+/?", start):
        return True
    return not re.search(r"(?i)^[a-z][\w.+-]*[:+]|\{", start)
