"""Where a repository keeps its documentation, and which files are books."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from docweir.asciidoc.format import SUFFIXES as ASCIIDOC_SUFFIXES
from docweir.errors import DocweirError
from docweir.formats import format_of
from docweir.project import Project
from docweir.project.books import infer_books
from docweir.project.discovery import discover
from docweir.settings import Patterns

# About the repository, rather than for the readers of its product.
_HOUSEKEEPING = re.compile(
    r"(readme|contributing|change(s|log)|licen[cs]e|code[-_]of[-_]conduct|authors|security)\b[^/]*",
    re.IGNORECASE,
)
_BOOK_NAMES = ("master", "main", "index", "book")
_MOST_PATTERNS = 12


@dataclass(frozen=True)
class Layout:
    source: str
    files: list[str]  # From the root, as are `books`.
    books: list[str]
    book_patterns: list[str] | None  # None where docweir's own guess is right, and shorter.
    exclude: list[str]


def find_layout(project: Project, notes: list[str]) -> Layout:
    found = discover(project.settings, project.sources, (*ASCIIDOC_SUFFIXES, ".rst", "conf.py"))
    documents = [path for path in found if not path.endswith(".py")]
    documents = [p for p in documents if not _is_style(project, p) and _reads(project, p, notes)]
    if not documents:
        raise DocweirError(
            f"{project.settings.root}: no .adoc, .asciidoc or .rst files here. "
            "Run `docweir init` at the top of a repository that has documentation."
        )
    content = [path for path in documents if not _HOUSEKEEPING.fullmatch(path)] or documents
    source = _source(project, content, [p for p in found if posixpath.basename(p) == "conf.py"])
    files = _within(source, documents)
    if outside := sorted(set(content) - set(files)):
        notes.append(f"Files outside '{source}', such as {outside[0]}, are read only if included.")
    asciidoc = [path for path in files if format_of(path) == "asciidoc"]
    unincluded = infer_books(asciidoc, source, project.sources, project.outline)
    housekeeping = [path for path in unincluded if path not in content]
    guessed = [path for path in unincluded if path in content]
    books = _without_orphans(project, guessed, asciidoc)
    others = set(asciidoc) - {*books, *housekeeping}
    patterns = _patterns(_from(source, books), _from(source, sorted(others)))
    styles = {posixpath.dirname(p) + "/**" for p in _within(source, found) if _is_style(project, p)}
    return Layout(
        source=source,
        files=[path for path in files if path not in housekeeping],
        books=books,
        book_patterns=None if books == guessed and len(patterns) > _MOST_PATTERNS else patterns,
        exclude=[*map(_literal, _from(source, housekeeping)), *_from(source, sorted(styles))],
    )


def _reads(project: Project, path: str, notes: list[str]) -> bool:
    try:
        project.outline(path, format_of(path))
    except DocweirError as error:
        notes.append(f"Mend or exclude this file, or lint will stop at it: {error}")
        return False
    return True


def _is_style(project: Project, path: str) -> bool:
    """Whether this is a notice that came with a Vale style."""
    if not _HOUSEKEEPING.fullmatch(posixpath.basename(path)) or "/" not in path:
        return False
    rules = (project.sources.root / path).parent.glob("*.yml")
    return any(
        re.search(rb"(?m)^extends: *[a-z]+\s*$", r.read_bytes()) for r in rules if r.is_file()
    )


def _source(project: Project, documents: list[str], confs: list[str]) -> str:
    """The Sphinx project that holds most of the documents, or else the folder that holds all."""
    folders = [posixpath.dirname(conf) or "." for conf in confs]
    folders = [folder for folder in folders if folder != "." and _within(folder, documents)]
    if folders:
        # Projects that are nested deeper are mostly examples and test data.
        best = max(folders, key=lambda f: (-f.count("/") // 2, len(_within(f, documents))))
        asciidoc = [path for path in documents if format_of(path) == "asciidoc"]
        if len(_within(best, documents)) > len(set(asciidoc) - set(_within(best, asciidoc))):
            return best
    real = [project.sources.locate(path).path for path in documents]
    common = posixpath.commonpath([posixpath.dirname(path) for path in (*documents, *real)])
    # Deeper than one folder, the common one is more likely today's only topic than the top.
    return common.partition("/")[0] or "."


def _within(folder: str, paths: Sequence[str]) -> list[str]:
    return [path for path in paths if folder == "." or path.startswith(folder + "/")]


def _from(folder: str, paths: Sequence[str]) -> list[str]:
    return [posixpath.relpath(path, folder) for path in paths]


def _without_orphans(project: Project, unincluded: list[str], files: list[str]) -> list[str]:
    """A file that nothing includes, in a folder of parts, is a forgotten part and no book."""
    candidates = set(unincluded)
    surplus_of_parts: dict[str, int] = defaultdict(int)
    for path in files:
        surplus_of_parts[posixpath.dirname(path)] += -1 if path in candidates else 1
    top = min((path.count("/") for path in unincluded), default=0)

    def is_book(path: str) -> bool:
        folder, name = posixpath.split(path)
        if path.count("/") == top and project.outline(path).includes:
            return True
        return (
            surplus_of_parts[folder] < 0
            or not folder
            or posixpath.splitext(name)[0] in _BOOK_NAMES
            or "doctype" in project.outline(path).defines
        )

    return list(filter(is_book, unincluded)) or unincluded


def _patterns(books: list[str], others: list[str]) -> list[str]:
    """A few patterns that match every book and nothing else, so that they suit new books too."""
    patterns: list[str] = []
    left = books
    while left:
        options = {p: Patterns([p]).match for p in _generalisations(left[0])}
        exact = [
            p for p, match in options.items() if match(left[0]) and not any(map(match, others))
        ]
        best = max(exact, key=lambda pattern: sum(map(options[pattern], left)))
        patterns.append(best)
        left = [path for path in left if not options[best](path)]
    return patterns


def _generalisations(path: str) -> Iterator[str]:
    """From the likeliest meaning to the widest."""
    *folders, name = map(_literal, path.split("/"))
    every = "*" + posixpath.splitext(name)[1]
    if posixpath.splitext(name)[0] not in _BOOK_NAMES:
        yield "/".join((*folders, every))
        yield "/".join((*folders, f"[!_]{every}"))
    yield "/".join((*folders, name))
    for kept in reversed(range(len(folders))):
        for wildcard in ("*", "**"):
            yield "/".join((*folders[:kept], wildcard, name))
    for kept in reversed(range(len(folders) + 1)):
        yield "/".join((*folders[:kept], "**", every))


def _literal(path: str) -> str:
    return re.sub(r"[*?\[]", r"[\g<0>]", path)
