"""The settings that say where pages are published: `[redirects]` and `[book-paths]`."""

import posixpath
import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

# Sphinx writes these pages and folders itself.
RESERVED_PAGES = ("genindex", "py-modindex", "search")
_RESERVED_FOLDERS = ("_downloads", "_images", "_sources", "_static")
_UNFIT = re.compile(r'[\x00-\x1f\\:*?"<>|]')


class Address(NamedTuple):
    """A place in the site. `page` is a page's name, or the URL of a page elsewhere."""

    page: str
    anchor: str = ""

    @property
    def is_external(self) -> bool:
        return self.page.lower().startswith(("http://", "https://"))

    def __str__(self) -> str:
        return f"{self.page}#{self.anchor}" if self.anchor else self.page


def parse_address(text: str) -> Address:
    """Parse "a/b", "/a/b.html#c" or "a/", or raise ValueError with the cause."""
    path, _, anchor = text.strip().partition("#")
    if Address(path).is_external:
        return Address(path, anchor)
    name = _inside_site(unquote(path)).removesuffix(".html")
    return Address(posixpath.join(name, "index") if path.endswith("/") else name, unquote(anchor))


def parse_redirects(table: Mapping[str, object]) -> dict[Address, Address]:
    """Parse the table `[redirects]`, or raise ValueError with the cause."""
    redirects: dict[Address, Address] = {}
    for key, value in table.items():
        if not isinstance(value, str):
            hint = " Put a key that has a dot in quotes." if isinstance(value, dict) else ""
            raise ValueError(f"the redirect of '{key}' must be a string.{hint}")
        old, new = parse_address(key), parse_address(value)
        if old.is_external or not old.page or not new.page:
            raise ValueError(
                f"'{key}' = '{value}' is no redirect. Name pages from the top of the site, as in "
                '"install" = "setup/installing#steps"'
            )
        if old.page in RESERVED_PAGES:
            raise ValueError(f"'{key}' cannot be redirected: Sphinx writes that page")
        if old in redirects:
            raise ValueError(f"'{old}' is redirected twice")
        redirects[old] = new
    return redirects


def parse_book_path(value: object) -> str:
    """Parse the folder that a book is published in, or raise ValueError with the cause."""
    folder = _inside_site(value) if isinstance(value, str) and "#" not in value else ""
    if not folder:
        raise ValueError('a book\'s path must be the name of a folder, such as "user-guide"')
    return folder


def _inside_site(path: str) -> str:
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if ".." in parts or _UNFIT.search(path):
        raise ValueError(f"{path!r} is no path inside the site")
    if parts and parts[0] in _RESERVED_FOLDERS:
        raise ValueError(f"{path!r} is in a folder that Sphinx writes")
    return "/".join(parts)
