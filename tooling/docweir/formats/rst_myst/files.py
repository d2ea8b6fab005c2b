"""The files that a page names: finding them as Sphinx does, and reading them."""

import codecs
import posixpath

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.state import PageState
from docweir.layout.generated import why_maybe_built
from docweir.model import Inclusion, RuleName
from docweir.model.suggest import files_like
from docweir.source import SourceFile, Span, StandIn, Text, Typed, decode

MISSING = RuleName.MISSING_FILE


def is_url(target: str) -> bool:
    return target.startswith("data:") or ("://" in target and target[:5].lower() != "file:")


def locate(page: PageState, target: str, at: Text, origin: str | None = None) -> str | None:
    """Return the file that `target` names, or None after a report.

    Sphinx starts from the page's folder, even in an included file, and for "/" from the source.
    """
    sources = page.options.sources
    if is_url(target):
        message = f"'{target}' is not fetched, so readers get nothing. Keep a copy in the project."
        page.report(MISSING, at, message)
        return None
    path = page.layout.file(target, origin or page.path)
    state, real = ("outside", path) if target[:5].lower() == "file:" else sources.locate(path)
    if state == "file":
        refusal = page.layout.admission.refusal(path, page.path)
        if refusal is None:
            return real
        message = f"Readers get nothing here: {refusal}"
    elif state == "outside":
        message = f"'{target}' is outside the project root, so it is not read. Move it inside."
    elif state == "folder":
        message = f"'{target}' is a folder, so readers get nothing here. Name a file."
    elif cause := sources.why_missing(path):
        message = f"Readers get nothing here: {cause}"
    elif cause := why_maybe_built(sources, path, target):
        if problem := tree.Fault(MISSING, at, cause).problem():
            page.reading.problems.append(problem.uncertain())
        return None
    else:
        folder, name = posixpath.split(path)
        hint = page.suggest(name, files_like(name, sources.names_in(folder)))
        message = f"'{target}' does not exist, so readers get nothing here.{hint}"
    page.report(MISSING, at, message)
    return None


def find(page: PageState, target: str) -> str | None:
    """Return the file that `target` names, or None. Nothing is reported."""
    state, real = page.options.sources.locate(page.layout.file(target, page.path))
    return real if state == "file" else None


def image_address(argument: Text | None) -> str:
    """Drop the spaces that are not escaped, as docutils does."""
    parts = argument.string.split("\\ ") if argument else ()
    return " ".join(["".join(part.split()) for part in parts])


def check_image(page: PageState, target: str, at: Text) -> None:
    """Note the files of a local image. "name.*" stands for every format that is there."""
    if is_url(target):
        return
    if not target.endswith(".*"):
        publish(page, target, at)
        return
    folder, stem = posixpath.split(page.layout.file(target[:-1], page.path))
    names = [name for name in page.options.sources.names_in(folder) if name.startswith(stem)]
    for name in names or [stem + "*"]:
        publish(page, posixpath.join(posixpath.dirname(target), name), at)


def publish(page: PageState, target: str, at: Text) -> str | None:
    """Note a file that is copied into the site, and return its path."""
    if path := locate(page, target, at):
        span = at.span() or Span(page.path, 0, 0)
        page.reading.media.append(Inclusion(span, path, is_markup=False))
    return path


def read(
    page: PageState, block: tree.Directive, target: str, origin: str | None = None
) -> tuple[str, Text] | None:
    """Return the path and the text of a file that a directive brings in; None after a report."""
    path = locate(page, "".join(map(str.strip, target.splitlines())), block.at, origin)
    if path is None:
        return None
    page.count_include()
    text = _decoded(page, block, path)
    if text is None:
        return None
    page.count_characters(len(text.string))
    if span := block.at.span():
        is_markup = block.includes_markup() and isinstance(text, Typed)
        page.reading.inclusions.append(Inclusion(span, path, is_markup))
    return path, text


def _decoded(page: PageState, block: tree.Directive, path: str) -> Text | None:
    sources, encoding = page.options.sources, block.option("encoding")
    if encoding is None and block.includes_markup():
        return whole(sources.read(path))
    try:
        data = sources.read_bytes(path)
        string = data.decode(encoding or "utf-8")
    except (LookupError, ValueError):
        message = f"{path} cannot be read as {encoding or 'UTF-8'}, so readers get none of it."
        at = block.options["encoding"].at if encoding is not None else block.at
        page.report(
            "UnreadableInclude", at, f"{message} Give its right ':encoding:', such as latin-1."
        )
        return None
    if string.encode(errors="replace") == data or codecs.lookup(encoding or "").name == "utf-8-sig":
        return whole(sources.read(path))
    # Positions count the characters of UTF-8 files, so findings in this one are at the directive.
    return StandIn(decode(path, string.encode(errors="replace")), block.at.span())


def whole(file: SourceFile) -> Typed:
    return Typed(file.text, file.path, 0)
