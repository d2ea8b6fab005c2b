"""Which AsciiDoc files are books, where the settings do not say."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from docweir.formats.asciidoc.inline.references import NAME
from docweir.model import Outline
from docweir.project.pages import reachable
from docweir.source import Sources

_REFERENCE = re.compile(rf"\{{{NAME}\}}")
# Looser than the lexer on purpose: it finds an include in a comment, and a broken one, too.
_TYPED_INCLUDE = re.compile(r"^(?:[ \t]*//.*?|ifn?def::[^\[\n]*\[)?include::([^\[\n]+)\[", re.M)


def infer_books(
    paths: Sequence[str],
    source: str,
    sources: Sources,
    outline: Callable[[str], Outline],
    excluded: Sequence[str] = (),
) -> list[str]:
    """Return the files that do not look like parts, and that no file includes.

    An include counts in an `excluded` file and in a comment too: taking it out publishes nothing.
    """
    real = {path: sources.locate(path).path for path in paths}
    read = set(real.values())

    def targets(file: str) -> Iterator[str]:
        yield from outline(file).includes if file in read else ()
        yield from _TYPED_INCLUDE.findall(sources.read(file).text)

    includes = include_graph([*paths, *excluded], sources, targets)

    def may_be_book(path: str) -> bool:
        parts = posixpath.relpath(path, source).split("/")
        return not any(part.startswith("_") for part in parts) and not outline(path).is_module

    def below(files: Sequence[str]) -> set[str]:
        return reachable(files, lambda file: includes.get(file, ()))

    included = set().union(*includes.values())
    books = [path for path in paths if real[path] not in included and may_be_book(path)]
    # In a loop of includes every file is included. Its first file becomes the book, so that
    # the loop is read and reported.
    covered = below([file for file in includes if file not in included])
    for path in sorted(paths, key=lambda path: (path.count("/"), path)):
        file = real[path]
        if file not in covered and may_be_book(path) and file in below(list(includes[file])):
            books.append(path)
            covered |= below([file])
    return sorted(books)


def include_graph(
    paths: Sequence[str], sources: Sources, targets: Callable[[str], Iterable[str]]
) -> dict[str, set[str]]:
    """Map each file, with links resolved, to those that the `targets` of its includes may be."""
    files = list(dict.fromkeys(sources.locate(path).path for path in paths))
    return {
        file: {
            included
            for target in dict.fromkeys(targets(file))
            for included in _candidates(file, target, sources, files)
        }
        - {file}
        for file in files
    }


def _candidates(file: str, target: str, sources: Sources, files: Sequence[str]) -> Iterator[str]:
    """Yield the files that an include may bring in, whatever values its attributes have."""
    folder = posixpath.dirname(file)
    if "{" not in target:
        yield sources.locate(posixpath.normpath(posixpath.join(folder, target))).path
        return
    *folders, name = target.split("/")
    # An attribute for a folder can lead anywhere, so only what follows the last one is known.
    known_from = max((i + 1 for i, part in enumerate(folders) if "{" in part), default=0)
    if known_from:
        tail = "/".join(part for part in (*folders[known_from:], name) if part not in (".", ".."))
    else:
        tail = posixpath.join(sources.locate(posixpath.join(folder, *folders)).path, name)
    if not posixpath.splitext(_REFERENCE.sub("", name))[0].removesuffix(".adoc") and (
        known_from or not folders
    ):
        return
    literal_parts = _REFERENCE.split(tail.removeprefix("./"), maxsplit=3)
    pattern = ("(?:.*/)?" if known_from else "") + "[^/]*".join(map(re.escape, literal_parts))
    yield from filter(re.compile(pattern).fullmatch, files)
