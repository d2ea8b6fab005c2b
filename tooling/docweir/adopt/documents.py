"""Where a repository keeps its documentation, and which files are books."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from docweir.adopt.books import BOOK_NAMES, BookFinder
from docweir.adopt.elsewhere import Elsewhere
from docweir.adopt.recorded import Recorded
from docweir.adopt.sphinx_projects import find_projects, other_projects
from docweir.errors import DocweirError
from docweir.formats import FORMATS, format_of
from docweir.formats.asciidoc.format import SUFFIXES as USUAL_SUFFIXES
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.project.books import infer_books
from docweir.project.discovery import discover
from docweir.report.summary import counted
from docweir.settings import Patterns

# About the repository, rather than for the readers of its product.
_HOUSEKEEPING = re.compile(
    r"(readme|contributing|change(s|log)|licen[cs]e|code[-_]of[-_]conduct|authors|security)\b[^/]*"
    r"|(?-i:[A-Z]+_[A-Z_]+)\.\w+",
    re.IGNORECASE,
)
_README = re.compile(r"(?i:(?:.*/)?readme\b[^/]*)")
_ABOUT_A_FOLDER = re.compile(rf"{_README.pattern}|.*/CONTRIBUTING\.\w+")
_USUAL_FOLDERS = ("docs", "doc", "documentation")
_MOST_PATTERNS = 12


class Documents(Struct):
    source: str
    files: list[str]  # From the root, as are `books`.
    books: list[str]
    book_patterns: list[str] = []  # Empty where docweir's own guess is right, and shorter.
    exclude: list[str] = []
    antora: Sequence[str] = ()  # The folders of components.
    attributes: dict[str, str | None] = {}  # Those of their playbook.
    elsewhere: Elsewhere = field(default_factory=Elsewhere)  # What else their site has.
    markdown: bool = False  # Its pages are Markdown, which no conf.py turns on.


def find_documents(
    project: Project, notes: list[str], source: str | None = None, recorded: Recorded | None = None
) -> Documents:
    """Find the documents in `source`, or else in the folder that seems to hold them."""
    recorded = recorded or Recorded()
    source = source or recorded.source
    suffixes = (*FORMATS["asciidoc"].suffixes, ".rst", ".md", "conf.py")
    found = _within(source or ".", discover(project.settings, project.sources, suffixes))
    projects = [recorded.source] if recorded.source else find_projects(project.sources, found)
    built = _within(source or ".", recorded.books)
    if recorded.books and not recorded.source:
        projects = []
    if left := sorted(set(recorded.books) - set(built)):
        notes.append(f"These books of the build are outside '{source}': {some_of(left)}.")
    documents = [path for path in found if not path.endswith((".py", ".md"))]
    markdown, is_alone = _markdown_pages(project, found, projects, documents)
    documents = sorted([*documents, *markdown])
    documents = [p for p in documents if not _is_style(project, p) and _reads(project, p, notes)]
    if not (documents or projects):
        raise DocweirError(
            f"{project.settings.root / (source or '')}: no .adoc, .asciidoc or .rst files here, "
            "nor Markdown. Run `docweir init` at the top of a repository that has documentation."
        )
    content = [path for path in documents if path in built or not _HOUSEKEEPING.fullmatch(path)]
    if source is None or source not in projects:
        source = _source(project, content or documents, projects, source or ".")
    notes += filter(None, [other_projects(projects, source)])
    foreign = [] if source in projects else _foreign_projects(source, found)
    files = [p for p in _within(source, documents) if not any(_within(f, [p]) for f in foreign)]
    elsewhere = {path for folder in (*projects, *foreign) for path in _within(folder, content)}
    if outside := sorted(set(content) - set(files) - elsewhere):
        notes.append(f"Files outside '{source}', such as {outside[0]}, are read only if included.")
    layout = _with_books(project, source, files, set(content), built, notes)
    notices = [p for p in _within(source, found) if is_alone or not p.endswith(".md")]
    styles = {posixpath.dirname(p) + "/**" for p in notices if _is_style(project, p)}
    layout.exclude += _from(source, sorted(styles))
    layout.exclude += (f"{literal(folder)}/**" for folder in _from(source, foreign))
    layout.markdown = is_alone
    if is_alone:
        aside = [path for path in _within(source, found) if _HOUSEKEEPING.fullmatch(path)]
        layout.exclude += [literal(path) for path in aside if path.endswith(".md")]
    elif unread := [p for p in _within(source, _markdown(found)) if p not in markdown]:
        notes.append(unread_markdown(unread))
    return layout


def _foreign_projects(source: str, found: list[str]) -> list[str]:
    """Return the folders in `source` whose pages mean something only with their own conf.py."""
    confs = [path for path in _within(source, found) if path.endswith("/conf.py")]
    folders = [folder for folder in map(posixpath.dirname, confs) if folder != source]
    formats = {folder: set(map(format_of, _within(folder, found))) for folder in folders}
    return [f for f in folders if "rst" in formats[f] and "asciidoc" not in formats[f]]


def unread_markdown(paths: list[str]) -> str:
    return f"Markdown is not read: {some_of(paths)}. To publish it, set 'markdown = true'."


def _markdown(found: list[str]) -> list[str]:
    """Return the Markdown files that may be pages. Most repositories have some that are not."""
    return [
        path
        for path in found
        if path.endswith(".md") and not _HOUSEKEEPING.fullmatch(posixpath.basename(path))
    ]


def _markdown_pages(
    project: Project, found: list[str], projects: list[str], others: list[str]
) -> tuple[list[str], bool]:
    """Return the Markdown pages, and whether they are the only documents and not Sphinx's."""
    pages, sources = _markdown(found), project.sources
    has_top_conf = sources.is_file("conf.py") and "extensions" in sources.read("conf.py").text
    folders = ["."] if has_top_conf else projects
    in_sphinx = {path for folder in folders for path in _within(folder, pages)}
    if folders or any(not _HOUSEKEEPING.fullmatch(path) for path in others):
        return sorted(in_sphinx), False
    usual = next(filter(None, (_within(folder, pages) for folder in _USUAL_FOLDERS)), pages)
    return usual, bool(usual)


def _with_books(
    project: Project,
    source: str,
    files: list[str],
    content: set[str],
    built: list[str],
    notes: list[str],
) -> Documents:
    """Choose the books, unless the team's build has `built` some, and what to leave out."""
    asciidoc = [path for path in files if format_of(path) == "asciidoc"]
    finder = BookFinder(project, source, asciidoc)
    unincluded = infer_books(asciidoc, source, project.sources, project.outline)
    modules = finder.books_among_modules()
    candidates = sorted({*unincluded, *modules})
    about = [p for p in asciidoc if p not in content or _ABOUT_A_FOLDER.fullmatch(p)]
    guessed = [path for path in candidates if path not in about]
    whole = finder.books(guessed, strictly=True)
    # A README is a book where it is the only one, or has parts of its own.
    readmes = [path for path in candidates if path in about and _README.fullmatch(path)]
    has_others = whole or any(format_of(path) != "asciidoc" for path in content if path in files)
    readmes = [path for path in readmes if not has_others or finder.assembles(path, whole)]
    guessed = sorted([*guessed, *readmes]) or ([] if has_others else candidates)
    if built:
        guessed = sorted({*built, *(path for path in guessed if path not in about)})
    in_use = finder.reach(guessed)
    housekeeping = [path for path in about if path not in in_use]
    # Sphinx publishes every file of other formats, whatever its folder is called.
    others = [*(path for path in files if format_of(path) != "asciidoc"), *finder.reach(built)]
    folders = [f for f in finder.unpublished_folders(guessed) if not _within(f, others)]
    set_aside = {*housekeeping, *(path for f in folders for path in _within(f, files))}
    guessed = [path for path in guessed if path not in set_aside]
    books = built or finder.books(guessed)
    if not built and (abandoned := finder.abandoned(books)):
        notes.append(
            "Left out, as books that seem abandoned, since most of the files that they include "
            f"are gone: {some_of(abandoned, 9)}. If you publish one, move it from 'exclude' "
            "to 'books'."
        )
        set_aside.update(abandoned)
        housekeeping += abandoned
        books, guessed = ([p for p in each if p not in abandoned] for each in (books, guessed))
    patterns = patterns_for(
        _from(source, books), _from(source, sorted(set(asciidoc) - {*books, *housekeeping}))
    )
    if folders:
        sizes = [
            f"{folder}/ ({counted(len(_within(folder, files)), 'file')})" for folder in folders
        ]
        notes.append(f"Left out, as archives, templates or tests: {some_of(sizes, 9)}.")
    if strays := sorted(set(guessed) - finder.reach(books)):
        why = "files that the build does not reach" if built else "parts that nothing includes"
        notes.append(
            f"Left out of 'books', as {why}: {some_of(strays)}. Lint reports them as unused."
        )
    inferred = [path for path in unincluded if path not in set_aside]
    is_guessed = books == inferred and all(book.endswith(USUAL_SUFFIXES) for book in books)
    return Documents(
        source=source,
        files=[path for path in files if path not in set_aside],
        books=books,
        book_patterns=[] if is_guessed and len(patterns) > _MOST_PATTERNS else patterns,
        exclude=[
            *map(literal, _from(source, housekeeping)),
            *(f"{literal(folder)}/**" for folder in _from(source, folders)),
        ],
    )


def _reads(project: Project, path: str, notes: list[str]) -> bool:
    # A key or a signature can be an .asc too.
    is_sure = path.endswith((*USUAL_SUFFIXES, ".rst", ".md"))
    try:
        file = project.sources.read_strictly(path)
        # Not by `project.outline`, which would run a conf.py that may not be the documents'.
        project.outlines[file.path] = FORMATS[format_of(path)].outline(file)
    except DocweirError as error:
        notes += [f"Mend or exclude this file, or lint will fail on it: {error}"] * is_sure
        return False
    return is_sure or "-----BEGIN " not in file.text


def _is_style(project: Project, path: str) -> bool:
    """Tell whether a file is a notice that came with a Vale style."""
    if not _HOUSEKEEPING.fullmatch(posixpath.basename(path)) or "/" not in path:
        return False
    rules = (project.sources.root / path).parent.glob("*.yml")
    return any(
        re.search(rb"(?m)^extends: *[a-z]+\s*$", r.read_bytes()) for r in rules if r.is_file()
    )


def _source(project: Project, documents: list[str], projects: list[str], top: str) -> str:
    """Find the main Sphinx project, or else the folder in `top` that holds all documents."""
    if projects:
        asciidoc = [path for path in documents if format_of(path) == "asciidoc"]
        outside = set(asciidoc) - set(_within(projects[0], asciidoc))
        if max(len(_within(projects[0], documents)), 1) > len(outside):
            return projects[0]
    if top != ".":
        return top
    real = [project.sources.locate(path).path for path in documents]
    common = posixpath.commonpath([posixpath.dirname(path) for path in (*documents, *real)])
    # Deeper than one folder, the common one is more likely today's only topic than the top.
    return common.partition("/")[0] or "."


def _within(folder: str, paths: Sequence[str]) -> list[str]:
    return [path for path in paths if folder == "." or path.startswith(folder + "/")]


def _from(folder: str, paths: Sequence[str]) -> list[str]:
    return [posixpath.relpath(path, folder) for path in paths]


def patterns_for(books: list[str], others: list[str]) -> list[str]:
    """Find a few patterns that match every book and nothing else, and so suit new books too."""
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
    """Yield patterns that match a path, from the likeliest meaning to the widest."""
    *folders, name = map(literal, path.split("/"))
    every = "*" + posixpath.splitext(name)[1]
    if posixpath.splitext(name)[0] not in BOOK_NAMES:
        yield "/".join((*folders, every))
        yield "/".join((*folders, f"[!_]{every}"))
    yield "/".join((*folders, name))
    for kept in reversed(range(len(folders))):
        for wildcard in ("*", "**"):
            yield "/".join((*folders[:kept], wildcard, name))
    for kept in reversed(range(len(folders) + 1)):
        yield "/".join((*folders[:kept], "**", every))


def literal(path: str) -> str:
    return re.sub(r"[*?\[]", r"[\g<0>]", path)
