"""What readers get from a built site, told from its files alone."""

import hashlib
import posixpath
import re
from collections import Counter
from functools import cache
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from sites import files_in

# Each build makes these from the names and the words of all its pages.
_INDEXES = re.compile(
    r"\.buildinfo|objects\.inv|searchindex\.js|\.docweir-output|_search/|\.doctrees/"
)
_ADDRESSES = ("href", "src")


class BuiltSite:
    """Addresses are replaced by what they lead to, so that a renaming changes nothing here."""

    def __init__(self, folder):
        self.files = files_in(folder)
        self._main = cache(self._parse_main)

    def _parse_main(self, name):
        # The sidebar is most of a page, and the same in all.
        found = re.search(r"<article\b.*</article>", self.files[name].decode(), re.DOTALL)
        return BeautifulSoup(found[0], "html.parser") if found else None

    def title(self, name):
        return re.search("<title>(.*?)</title>", self.files[name].decode(), re.DOTALL)[1]

    def pages(self):
        """Return the names of the pages with content, which redirects have not."""
        return [name for name in self.files if name.endswith(".html") and self._main(name)]

    def other_files(self):
        return Counter(
            _digest(data)
            for name, data in self.files.items()
            if not (name.endswith(".html") or _INDEXES.search(name))
        )

    def content(self, name):
        """Return a page's text, its code, its links and its images."""
        if name not in self.files:
            return None
        main = self._main(name)
        return {
            "text": _text(main),
            "code": [element.text for element in main("pre")] + [_text(e) for e in main("code")],
            "links": self._links(main, name),
            "images": [self._leads_to(e["src"], name) for e in main(src=True)],
            "alternatives": [e["alt"] for e in main(alt=True) if not _is_address(e["alt"])],
        }

    def markup(self, name):
        """Return a page's elements and their attributes, apart from IDs and addresses."""
        return [
            (element.name, _text(element)[:40], sorted(_shown_attributes(element)))
            for element in self._main(name)(True)
        ]

    def navigation(self, name):
        """Return the links in the sidebar from the entry of this page to the next like it."""
        html = self.files[name].decode()
        start = html.index('<div class="sidebar-tree">')
        sidebar = BeautifulSoup(html[start : html.index("</aside>", start)], "html.parser")
        return [
            (_text(entry), self._links(entry, name), [len(list(e.parents)) for e in entry("li")])
            for entry in sidebar.select("li.toctree-l1.current")
        ]

    def _links(self, element, name):
        links = element.select("a[href]:not(.headerlink)")
        return [(_text(link), self._leads_to(link["href"], name)) for link in links]

    def _leads_to(self, address, origin):
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            return address
        path = posixpath.join(posixpath.dirname(origin), unquote(parts.path))
        name = posixpath.normpath(path) if parts.path else origin
        if name not in self.files:
            return f"nothing at {address}"
        if not name.endswith(".html"):
            return _digest(self.files[name])
        if not (parts.fragment and self._main(name)):
            return self.title(name)
        place = self._main(name).find(id=unquote(parts.fragment))
        # A place is known by how many texts follow it.
        return self.title(name), place and len(place.find_all_next(string=re.compile(r"\w")))


def _shown_attributes(element):
    for name, value in element.attrs.items():
        if name not in (*_ADDRESSES, "id", "for", "name", "aria-controls", "aria-labelledby"):
            yield name, "" if _is_address(value) else str(value)


def _is_address(alternative):
    """Sphinx gives an image without a text its address, in which other pages' images count."""
    return "_images/" in alternative


def _text(element):
    return " ".join(element.text.split())


def _digest(data):
    return hashlib.sha256(data).hexdigest()[:12]
