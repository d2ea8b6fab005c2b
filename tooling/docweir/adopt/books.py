"""Which of the AsciiDoc files that nothing includes are books, and which are forgotten parts."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from docweir.formats.asciidoc.delimiters import underlined_level
from docweir.formats.asciidoc.lexer import lex
from docweir.formats.asciidoc.lines import ATTRIBUTES, BLANK, ENTRY, HEADING, Line
from docweir.formats.asciidoc.outline.context import find_context
from docweir.project import Project
from docweir.project.books import include_graph
from docweir.project.pages import reachable

BOOK_NAMES = ("master", "main", "index", "book")

_WORD = r"(?:.*[-_])?(?:{})(?:[-_].*)?"
_RETIRED = re.compile(_WORD.format("archived?|archives|attic|obsolete|retired|unused"), re.I)
_SCAFFOLDING = re.compile(_WORD.format("templates?|tests?|testdata|fixtures"), re.I)
# The names of modular documentation.
_PART = re.compile(r"(?:assembly|proc|con|ref|snip|snippet)[-_].*")
_FOLDERS_OF_PARTS = frozenset(
    {"assemblies", "modules", "topics", "snippets", "partials", "includes", "fragments"}
)
_FEWEST_LOST_PARTS = 3  # Fewer may be slips in a book that is published.
_HOME_NAMES = ("welcome", "home")
_CODE_TESTS = re.compile(r"(?:.*/src/)?(?:tests?|testdata|fixtures)|src/test")


class BookFinder:
    """The AsciiDoc files of a repository, and what each includes. Paths are from the root."""

    def __init__(self, project: Project, source: str, files: Sequence[str]) -> None:
        self._project = project
        self._source = source
        self._files = files
        sources, outline = project.sources, project.outline
        self._includes = include_graph(files, sources, lambda file: outline(file).includes)

    def reach(self, books: Sequence[str]) -> set[str]:
        starts = (self._project.sources.locate(book).path for book in books)
        return reachable(starts, lambda file: self._includes.get(file, ())) | set(books)

    def unpublished_folders(self, unincluded: Sequence[str]) -> list[str]:
        """Find archives, templates and tests, by their names, if no other book reaches them."""
        retired = self._outermost(_RETIRED)
        current = [path for path in unincluded if not _is_under(path, retired)]
        declared = [path for path in current if self._says_it_is_a_book(path)]
        # Among books, "templates" is as likely to be the subject of one.
        books_under = Counter(posixpath.dirname(posixpath.dirname(path)) for path in declared)
        scaffolding = [
            folder
            for folder in (self._outermost(_SCAFFOLDING) if declared else ())
            if not any(posixpath.dirname(path) == folder for path in declared)
            or books_under[posixpath.dirname(folder)] < 2
        ]
        # A program's tests are known by their place, too.
        tests = filter(_CODE_TESTS.fullmatch, self._outermost(_SCAFFOLDING))
        scaffolding += (folder for folder in tests if not declared)
        books = self.books([path for path in current if not _is_under(path, scaffolding)])
        reached = self.reach(books)
        unreached = [
            folder
            for folder in (*retired, *scaffolding)
            if books and not any(_is_under(path, [folder]) for path in reached)
        ]
        return sorted(folder for folder in unreached if not _is_under(folder, unreached))

    def books_among_modules(self) -> list[str]:
        """Return the files that declare a module's type, and yet stand as books or home pages.

        Some teams give every file a type. A true module lies among the parts of books.
        """
        outline, included = self._project.outline, set().union(*self._includes.values())
        modules = [path for path in self._files if outline(path).is_module]
        among_parts = {posixpath.dirname(path) for path in modules if path in included}

        def is_book(path: str) -> bool:
            folder, stem = posixpath.split(posixpath.splitext(path)[0])
            is_on_top = (folder or ".") == self._source and folder not in among_parts
            is_home = stem in _HOME_NAMES or (outline(path).includes and stem[0] != "_")
            return stem in BOOK_NAMES or bool(is_on_top and is_home)

        return [
            path
            for path in modules
            if self._project.sources.locate(path).path not in included
            and not self._is_named_a_part(path)
            and is_book(path)
        ]

    def abandoned(self, books: Sequence[str]) -> list[str]:
        """Return the books that have lost most of their parts, if most other books have not."""
        lost = list(filter(self._has_lost_its_parts, books))
        assembled = [book for book in books if self._project.outline(book).includes]
        return lost if 2 * len(lost) < len(assembled) else []

    def _has_lost_its_parts(self, book: str) -> bool:
        targets = set(self._project.outline(book).includes)
        folder = posixpath.dirname(book)
        paths = (posixpath.join(folder, t) for t in targets if not re.search("[{:]", t))
        lost = sum(map(self._is_lost, paths))
        return lost >= _FEWEST_LOST_PARTS and 2 * lost > len(targets)

    def _is_lost(self, path: str) -> bool:
        """Tell whether a file is missing, and neither a build nor a submodule seems to bring it."""
        sources = self._project.sources
        state, path = sources.locate(path)
        if state != "missing" or sources.seems_generated(path) or sources.why_missing(path):
            return False
        while sources.locate(path or ".").state == "missing":
            path = posixpath.dirname(path)
        return bool(sources.names_in(path or "."))

    def assembles(self, path: str, books: Sequence[str]) -> bool:
        """Tell whether a file includes several titled parts that none of these books has."""
        own = self.reach([path]) - self.reach(books) - {path}
        return sum(map(self._has_title, own.intersection(self._files))) > 1

    def books(self, unincluded: Sequence[str], *, strictly: bool = False) -> list[str]:
        """Return the books among these files. If none is, all with text are, unless `strictly`."""
        declared = set(filter(self._says_it_is_a_book, unincluded))
        others = [p for p in unincluded if p not in declared and not self._is_named_a_part(p)]
        assembling = [path for path in others if self._project.outline(path).includes]
        top = min((path.count("/") for path in (*declared, *others)), default=0)
        # A file among the parts of other books is a part too, and one among its own parts is not.
        parts = Counter(
            map(posixpath.dirname, self.reach([*declared, *assembling]) - {*unincluded})
        )
        in_declared = self.reach(sorted(declared))
        strays = Counter(map(posixpath.dirname, unincluded))

        def is_book(path: str) -> bool:
            folder = posixpath.dirname(path)
            if path not in assembling:
                is_whole = self._has_title(path) if declared else self._has_text(path)
                return is_whole and (not folder or parts[folder] < strays[folder])
            own = [p for p in self.reach([path]) - {path} if posixpath.dirname(p) == folder]
            if folder and not in_declared.isdisjoint(own):
                return folder in map(posixpath.dirname, declared)
            return path.count("/") == top or parts[folder] - len(own) < strays[folder]

        books = declared.union(filter(is_book, others))
        return sorted(books or filter(self._has_text, () if strictly else unincluded))

    def _outermost(self, name: re.Pattern[str]) -> list[str]:
        """Find the folders of files that have such a name, and are in no other that has."""
        above = {f for p in self._files for f in accumulate(p.split("/")[:-1], posixpath.join)}
        inner = (folder for folder in above if not _is_under(self._source + "/", [folder]))
        named = [folder for folder in inner if name.fullmatch(posixpath.basename(folder))]
        return sorted(folder for folder in named if not _is_under(folder, named))

    def _says_it_is_a_book(self, path: str) -> bool:
        stem = posixpath.splitext(posixpath.basename(path))[0]
        sets_doctype = "doctype" in self._project.outline(path).defines
        return stem in BOOK_NAMES or (
            sets_doctype and self._has_text(path) and not self._is_named_a_part(path)
        )

    def _is_named_a_part(self, path: str) -> bool:
        *folders, name = posixpath.relpath(path, self._source).split("/")
        return bool(_PART.fullmatch(name) or _FOLDERS_OF_PARTS.intersection(folders))

    def _has_title(self, path: str) -> bool:
        """Tell whether a file starts with a heading."""
        first = next((line for line in self._text_lines(path) if line.kind != ATTRIBUTES), None)
        if first is None or first.kind == HEADING:
            return first is not None
        below = dict(pairwise(lex(self._project.sources.read(path)).lines)).get(first)
        return below is not None and underlined_level(first.string, below.string) is not None

    def _has_text(self, path: str) -> bool:
        """Tell whether a file has more than attributes, comments and conditionals."""
        return bool(self._project.outline(path).includes or self._text_lines(path))

    def _text_lines(self, path: str) -> list[Line]:
        """Return the lines that are no attribute entries, comments, directives or front matter."""
        file = self._project.sources.read(path)
        tokens, comments = lex(file), find_context(file).comment_lines
        return [
            line
            for index, line in enumerate(tokens.lines)
            if index >= tokens.body and index not in comments and line not in tokens.directives
            if line.kind not in (BLANK, ENTRY)
            if not (index and tokens.lines[index - 1].string.endswith(" \\"))
        ]


def _is_under(path: str, folders: Sequence[str]) -> bool:
    return any(path.startswith(folder + "/") for folder in folders)
