"""The gettext catalogues of a project, found and read as Sphinx does."""

import posixpath
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from functools import cached_property, lru_cache
from io import BytesIO, StringIO

from docweir.comparison.nodes import Translation, as_message
from docweir.project import Project
from docweir.settings import Variant


class Catalogs:
    """The catalogues of every language, since a build may be given any of them."""

    def __init__(self, project: Project, variant: Variant) -> None:
        self._sources = project.sources
        self._source = project.settings.source
        self._conf = project.conf_run(variant).values
        self._by_domain: dict[str, dict[str, Mapping[str, str]]] = {}
        self.unreadable: set[str] = set()  # Among the files that were needed so far.

    @cached_property
    def folders(self) -> list[tuple[str, str]]:
        """List each folder of catalogues, after its language."""
        listed = self._conf.get("locale_dirs", ["locales"])
        tops = [f"{self._source}/{top}" for top in listed] if isinstance(listed, list) else []
        found = [
            (language, self._sources.locate(f"{top}/{language}/LC_MESSAGES"))
            for top in map(posixpath.normpath, tops)
            for language in self._sources.names_in(top)
        ]
        return [(language, path) for language, (state, path) in found if state == "folder"]

    def translations(self, page: str, message: str) -> tuple[Translation, ...]:
        """Return the translations of one of a page's messages."""
        domain = self.domain(page)
        if domain not in self._by_domain:
            self._by_domain[domain] = dict(sorted(self._read(domain).items()))
        catalogs = self._by_domain[domain].items()
        return tuple(Translation(lang, message, c[message]) for lang, c in catalogs if message in c)

    def may_translate(self, page: str, message: str) -> bool:
        return bool(self.translations(page, message) or self.unreadable)

    def files(self) -> Iterator[str]:
        """List the catalogues of all pages."""
        for _, folder in self.folders:
            names = self._sources.tree.files_below(folder)
            yield from (f"{folder}/{name}" for name in names if name.endswith((".po", ".mo")))

    def localized(self, image: str) -> Iterator[str]:
        """List the files that take the place of an image in other languages."""
        pattern = self._conf.get("figure_language_filename", "{root}.{language}{ext}")
        root, extension = posixpath.splitext(image)
        folder, name = posixpath.split(root)
        parts = {"root": root, "ext": extension, "path": folder and f"{folder}/", "basename": name}
        for language, _ in self.folders:
            path = str(pattern)
            for part, value in {**parts, "language": language}.items():
                path = path.replace(f"{{{part}}}", value)
            yield from self._sources.files_among([path])

    def unread(self) -> Iterator[str]:
        """List the unreadable catalogues, and those of the words around each page."""
        yield from self.unreadable
        yield from self._sources.files_among(f"{folder}/sphinx.po" for _, folder in self.folders)

    def domain(self, page: str) -> str:
        """Return the name of a page's catalogue."""
        compact = self._conf.get("gettext_compact", True)
        if isinstance(compact, str):
            return compact
        return page.partition("/")[0] if compact else page

    def _read(self, domain: str) -> dict[str, Mapping[str, str]]:
        with_fuzzy = bool(self._conf.get("gettext_allow_fuzzy_translations"))
        catalogs: dict[str, Mapping[str, str]] = {}
        for language, folder in self.folders:
            found = self._sources.files_among(f"{folder}/{domain}.{s}" for s in ("po", "mo"))
            if path := next(found, None):
                # One catalogue may hold all books, and be larger than any source.
                with self._sources.tree.open(path) as stream:
                    own = _messages(stream.read(), path.endswith(".mo"), with_fuzzy)
                if own is None:
                    self.unreadable.add(path)
                catalogs[language] = {**(own or {}), **catalogs.get(language, {})}
        return catalogs


@lru_cache(maxsize=256)
def _messages(data: bytes, is_compiled: bool, with_fuzzy: bool) -> dict[str, str] | None:
    """Return the translations by their messages, or None if the file is no catalogue."""
    import struct

    from babel.messages import mofile, pofile

    stream = BytesIO(data.removeprefix(BOM_UTF8))
    try:
        with redirect_stdout(StringIO()):  # Babel prints the lines that it skips.
            catalog = mofile.read_mo(stream) if is_compiled else pofile.read_po(stream)
    except (ValueError, LookupError, OSError, struct.error):
        return None
    return {
        as_message(entry.id): " ".join(entry.string.split())
        for entry in catalog
        if isinstance(entry.id, str) and isinstance(entry.string, str)
        if entry.id and entry.string.strip() and (with_fuzzy or not entry.fuzzy)
    }
