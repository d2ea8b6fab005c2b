"""Plain folders, in which a target is a path and a page is named after its file."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from docweir.layout.admission import Admission
from docweir.layout.conventions import Conventions
from docweir.layout.unresolved import Unresolved
from docweir.model import Anchor
from docweir.settings import Patterns
from docweir.source import Sources, Text

_PLAIN = Conventions()


class Layout:
    """The rules of plain folders, which parsers, lint and the build all ask.

    A path is from the project root. A page's name is its address in the site, without ".html".
    An answer says where to look; whether anything is there is for the caller to find out.
    """

    def __init__(
        self,
        sources: Sources,
        source: str = ".",
        suffixes: Iterable[str] = (),
        split_level: int = 0,
        book_paths: Mapping[str, str] = {},
        book_attributes: Mapping[str, Mapping[str, Text | None]] = {},
        redirected: Mapping[str, str] = {},
    ) -> None:
        self.sources = sources
        self.source = source
        self._root = sources.root.as_posix() + "/"
        self.admission = Admission(sources)  # Each variant has a copy of the layout, with its own.
        self._suffixes = list(suffixes)
        self._long_suffixes = [s for s in self._suffixes if "." in s[1:]]  # Such as ".rst.txt".
        self._split_level = split_level
        self._redirected = redirected
        self._book_attributes = book_attributes
        self.moved: dict[str, str] = {}  # The names of books, by those that their files would give.
        self.moved |= {self.page_name(path): f"{own}/index" for path, own in book_paths.items()}
        self._fronts = set(self.moved.values())

    def from_source(self, path: str) -> str:
        return path.removeprefix(self.source + "/")

    def page_name(self, path: str) -> str:
        """Return the name of the page that the file becomes."""
        own = self.from_source(path)
        suffix = next((s for s in self._long_suffixes if own.endswith(s)), None)
        name = own.removesuffix(suffix) if suffix else posixpath.splitext(own)[0]
        return self.moved.get(name, name)

    def split_level(self, path: str) -> int:
        """Return the deepest level at which the sections of a book become pages, or 0."""
        return self._split_level

    def chapter(self, book: str, stem: str) -> str:
        """Return the name of a chapter's page. `book` is that of the front page."""
        return f"{posixpath.dirname(book) if book in self._fronts else book}/{stem}"

    def landing(self, page: str, anchor: Anchor | None) -> str:
        """Return the name of the published page that shows this anchor of `page`, or its top."""
        return self.chapter(page, anchor.chapters[-1]) if anchor and anchor.chapters else page

    # Asciidoctor's rules.

    def include(self, target: str, including: str) -> str | Unresolved:
        """Return the file that an include in the file `including` names."""
        return self._join(posixpath.dirname(including), target)

    def media(self, uri: str, page: str, image: str | None = None) -> list[str] | Unresolved:
        """Return the files that an image or a recording in the page at `page` may be, best first.

        `uri` has `imagesdir` in front, and `image` is an image's target without that.
        """
        path = self._join(posixpath.dirname(page), uri)
        if posixpath.isabs(path):  # In a page, that means the top of the site.
            return [path, self._join(self.source, uri.lstrip("/"))]
        return [path]

    def xref(self, document: str, page: str) -> str | Unresolved:
        """Return the name of the page that `page` calls `document`, which has no suffix."""
        folder = posixpath.dirname(self.from_source(page))
        name = posixpath.normpath(posixpath.join(folder, document)).lstrip("/")
        # To Asciidoctor it is only an address, which may be one that redirects.
        files = (self._join(self.source, name + suffix) for suffix in self._suffixes)
        if name in self._redirected and not any(map(self.sources.is_file, files)):
            name = self._redirected[name]
        return self.moved.get(name, name)

    def _join(self, folder: str, target: str) -> str:
        """Join paths as Asciidoctor does, where ".." pays no heed to symbolic links."""
        path = posixpath.normpath(posixpath.join(folder, target))
        return path.removeprefix(self._root)

    # What a layout may add to plain folders.

    def conventions(self, path: str) -> Conventions:
        """Return the conventions that hold in the file at `path`."""
        return _PLAIN

    @property
    def nav_files(self) -> Collection[str]:
        """The files that hold the site's navigation, in order."""
        return ()

    def is_source(self, path: str, has_more: bool) -> bool:
        """Tell whether a file is documentation. `has_more` says if the plain folders hold any."""
        return True

    def is_page(self, path: str) -> bool | None:
        """Tell whether a file's place makes it a page, or return None if that does not decide."""
        return None

    def is_withheld(self, path: str) -> bool:
        """Tell whether a file lies among the pages, under a name that keeps it off the site."""
        return False

    def module_of(self, path: str) -> str | None:
        """Return the name of the module that a page is in, unless that is the main one."""
        return None

    def site_titles(self, page: str, matters: Callable[[str], object]) -> Iterator[Text]:
        """Yield the titles that the site shows around a page, as typed, if any of them matters."""
        yield from ()

    def site_settings(self) -> Iterator[tuple[str, object]]:
        """Yield the name and the value of each setting that the layout's own files give."""
        yield from ()

    def unresolved_include(self, target: str, including: str, page: str) -> str | None:
        """Return what readers see for a failed include, if that is not Asciidoctor's line."""
        return None

    def why_no_page(self, target: str, page: str, pages: Iterable[str]) -> tuple[str, str]:
        """Say why a target in the page at `page` names none of `pages`, and give advice."""
        return f"There is no page '{target}'", ""

    def versions(self) -> list[str]:
        """Return the values from git, and from no file, on which readings depend."""
        return []

    def attribute_names(self) -> set[str]:
        """Return the attributes that the layout itself gives to some page."""
        return {name for own in self._book_attributes.values() for name in own}

    def attributes(self, page: str, given: Mapping[str, Text | None]) -> Mapping[str, Text | None]:
        """Return the attributes that a page starts with, where the settings give these."""
        for books, own in self._book_attributes.items():
            if Patterns([books]).match(self.from_source(page)):
                given = {**given, **own}
        return given

    def built_in_attributes(self, page: str, given: Iterable[str]) -> Mapping[str, str | None]:
        """Return the attributes that a page has beyond Asciidoctor's, and cannot change."""
        return {}

    def alias(self, target: str, page: str) -> str | Unresolved:
        """Return the name that the page at `page` had, if it was once called `target`."""
        return Unresolved("Only a page of an Antora component has aliases.")

    def xref_file(self, target: str, page: str) -> str | Unresolved:
        """Return the attachment or image that a cross-reference in the page at `page` names."""
        return Unresolved("Only an Antora component has attachments.")

    def linked_file(self, url: str, page: str) -> str | None:
        """Return the attachment or image that a relative address in the page at `page` leads to."""
        return None

    def published_at(self, path: str) -> str | None:
        """Return the address of an attachment or image, from the top of the site."""
        return None

    # Sphinx's rules.

    def file(self, target: str, origin: str) -> str:
        """Return the file that a directive or role names. A "/" starts at the source folder."""
        if target.startswith("/"):
            return posixpath.join(self.source, target.lstrip("/"))
        return posixpath.join(posixpath.dirname(origin), target)

    def doc(self, target: str, page: str) -> str:
        """Return the name of the page that `:doc:` or a toctree in `page` calls `target`."""
        name = posixpath.join("/", self.from_source(page), "..", target)
        name = posixpath.normpath(name).lstrip("/")
        return self.moved.get(name, name)
