"""The books and attributes in a build's calls of Asciidoctor."""

import hashlib
import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from docweir.adopt.recorded import Recorded
from docweir.adopt.recording.calls import Call, from_root
from docweir.adopt.recording.editions import Attributes, Conversion
from docweir.formats.asciidoc.attributes.builtin import SETTINGS
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.project.discovery import discover

_SUFFIXES = (".adoc", ".asciidoc", ".asc", ".ad")
_MENTION = re.compile(rb"\{([\w-]+)\}|^ifn?def::([\w,+-]+)", re.MULTILINE)
# These dress or place Asciidoctor's own output. With docweir, the theme and the layout do that.
_OF_THE_OUTPUT = re.compile(
    r"(?:pdf|epub3?|ebook|docinfo|iconfont|highlightjs|rouge|pygments|coderay|revealjs)[\w-]*"
    r"|styles(?:dir|heet)|(?:link|copy)css|webfonts|data-uri|media|optimize|compress|scripts"
    r"|out(?:dir|file|filesuffix)|imagesoutdir|(?:front|back)-cover-image|title-logo-image"
    r"|allow-uri-read|attribute-(?:missing|undefined)|no(?:header|footer)"
)
_WITH_EXTENSIONS_BUILT_IN = re.compile(r"asciidoctor[-/](?:pdf|epub3|diagram|kroki|tabs)|.*/pdf")


class Books:
    """The repository's AsciiDoc files, as a build's calls name them."""

    def __init__(self, project: Project) -> None:
        self._root = project.settings.root
        self._sources = project.sources
        self._by_digest = defaultdict(list)
        self.mentioned: set[str] = set()  # The attributes that some document uses or tests.
        self._files = discover(project.settings, project.sources, _SUFFIXES)
        for path in self._files:
            if os.access(self._root / path, os.R_OK):
                content = (self._root / path).read_bytes()
                self._by_digest[hashlib.sha256(content).hexdigest()].append(path)
                for names in map(b"".join, _MENTION.findall(content)):
                    self.mentioned.update(re.split("[,+]", names.decode().lower()))

    def changes_text(self, name: str) -> bool:
        """Tell whether builds that differ only in this attribute are different editions."""
        is_a_look = name in SETTINGS or name in ("site-title", "site-url")
        return name in self.mentioned or name == "lang" or not is_a_look

    def conversions(self, calls: Sequence[Call], recorded: Recorded) -> Iterator[Conversion]:
        """Fill in the books, and yield their conversions.

        Where the build writes every book itself, its calls still tell the attributes.
        """
        books = list(map(self._book, calls))
        recorded.books = sorted(set(filter(None, books)))
        foreign: dict[str, None] = {}
        lost: dict[str, None] = {}
        for call, own in zip(calls, books, strict=True):
            book = own or from_root(call.source, self._root) or call.source
            if own is None:
                foreign[book] = None
                if recorded.books or not self._files:
                    continue
            attributes = self._attributes(call, book)
            images = attributes.get("imagesdir")
            if images and not self._has_images(book, images.removesuffix("@")):
                lost[attributes.pop("imagesdir") or ""] = None
            written = [call.output] if call.output.endswith(".html") else []
            yield Conversion(book, call.format, attributes, call.copies or written)
        unread = [p for p in foreign if not p.endswith(_SUFFIXES) and self._sources.is_file(p)]
        if unread:
            recorded.notes.append(
                f"Lint does not check these books of the build: {some_of(unread)}. docweir knows "
                "an AsciiDoc book by its suffix. Rename each to end in .adoc, and run init again."
            )
        if written_by_build := [path for path in foreign if path not in unread]:
            recorded.notes.append(
                "The build converts files that it writes itself, or that are no AsciiDoc sources "
                f"of this project, so they are not in 'books': {some_of(written_by_build)}."
            )
        if lost:
            recorded.notes.append(
                f"The build's imagesdir ({some_of(list(lost))}) is no folder of the sources, so it "
                "is not taken over. Set it to the images' folder, as seen from a book."
            )
        if based := [call.base for call in calls if Path(call.source).parent != Path(call.base)]:
            recorded.notes.append(
                f"The build starts includes from '{from_root(based[0], self._root) or based[0]}', "
                "with -B. docweir starts from the book's folder, so it may report them as missing."
            )
        required = dict.fromkeys(name for call in calls for name in call.extensions)
        if unknown := [name for name in required if not _WITH_EXTENSIONS_BUILT_IN.fullmatch(name)]:
            recorded.notes.append(
                f"docweir does not run these extensions of the build: {some_of(unknown)}. "
                "Declare their macros in [macros]."
            )

    def _book(self, call: Call) -> str | None:
        """Return the file that was converted, or that the build copied or piped to convert it."""
        path = from_root(call.source, self._root)
        if path in self._files:
            return path
        names = set(Path(call.source).parts)

        def likeness(own: str) -> int:
            return len(names.intersection(Path(own).parts))

        return max(self._by_digest.get(call.digest, ()), key=likeness, default=None)

    def _attributes(self, call: Call, book: str) -> Attributes:
        attributes: Attributes = {}
        for typed, value in call.attributes.items():
            name = typed.removesuffix("@").strip("!").lower()
            is_soft = typed.endswith("@") or value.endswith("@")
            if _OF_THE_OUTPUT.fullmatch(name) and name not in self.mentioned:
                continue
            if "!" in typed:
                attributes.pop(name, None)
                attributes |= {} if is_soft else {name: None}  # A default of "unset" is none.
            elif re.fullmatch(r"\w[\w-]*", name):
                value = value.removesuffix("@")
                if name == "imagesdir" and (folder := from_root(value, self._root)):
                    value = posixpath.relpath(f"/{folder}", f"/{posixpath.dirname(book)}")
                attributes[name] = value + "@" * is_soft
        return attributes

    def _has_images(self, book: str, folder: str) -> bool:
        """Tell whether an address of the output also leads from the book to the images."""
        return "//" in folder or ((self._root / book).parent / folder).is_dir()
