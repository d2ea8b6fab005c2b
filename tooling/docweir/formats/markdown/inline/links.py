"""Where a Markdown link or image leads, by MyST-Parser's rules."""

import posixpath
import re
from urllib.parse import unquote

from docweir.formats.markdown import dialect
from docweir.formats.markdown.state import MarkdownPage
from docweir.formats.rst_myst import files
from docweir.formats.rst_myst.extensions import GENERATED_PAGES
from docweir.model import Reference, RuleName
from docweir.source import Text

_SCHEME = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*):")
_FILE_SUFFIX = re.compile(r"\.[a-zA-Z]\w{0,4}$")
_PAGE_SUFFIXES = (".md", ".rst", ".adoc", ".ipynb")


def follow(
    page: MarkdownPage, address: str, at: Text, has_text: bool, *, is_autolink: bool = False
) -> str | None:
    """Note where a link leads. If that is a download, return its path."""
    myst, scheme = page.myst, _SCHEME.match(address)
    kind, target = scheme[1] if scheme else "", unquote(address)
    if page.myst.sub_delimiters[0] * 2 in target or kind == "inv":
        return None  # An undefined attribute has a finding of its own.
    if not address:
        message = "This link has no address, so it leads nowhere. Give it one, or remove it."
        page.report(RuleName.BROKEN_XREF, at, message)
    elif myst.all_links_external or not dialect.has_directives(myst):
        page.refer("link", at, address)
    elif kind == "path":
        return files.locate(page, _from_page(page, target.removeprefix("path:"), at), at)
    elif kind == "project" or not (kind or address.startswith("//")):
        return _inside(page, target.removeprefix("project:"), at, has_text)
    elif kind in ("http", "https") or (kind not in myst.url_schemes and "//" in address):
        page.refer("link", at, address)
    elif kind and kind not in myst.url_schemes and not is_autolink:
        return _inside(page, target, at, has_text)  # A label, such as `setup:linux`.
    return None


def _inside(page: MarkdownPage, target: str, at: Text, has_text: bool) -> str | None:
    path, _, fragment = _from_page(page, target, at).partition("#")
    span, sources = at.span(), page.options.sources
    if span is None or not (path or fragment):
        return None
    name = page.other_page(page.without_suffix(path))
    place = page.layout.file(path, page.path)
    state = sources.locate(place).state
    is_page = page.without_suffix(path) != path
    unsure = "ref" in page.extensions.kinds_elsewhere or page.extensions.add_objects
    listed = (f"{role} {(path or fragment).lower()}" for role in ("any", "doc", "ref", "term"))
    unsure |= not page.extensions.targets.isdisjoint(listed)
    if not path:
        reference = Reference("xref", span, fragment, None, has_text, unsure, label=fragment)
    elif is_page and _is_in_source(page, place):
        unsure = page.may_be_written(name) and state != "file"
        reference = Reference("xref", span, fragment, name, has_text, unsure, label=target)
    elif is_page:
        message = f"'{path}' is outside the source folder, so it is no page and the link is dead."
        page.report(RuleName.BROKEN_XREF, at, f"{message} Link to its address on the web.")
        return None
    elif state == "file" or name in GENERATED_PAGES:
        return files.locate(page, path, at) if state == "file" else None
    elif not fragment and any(sources.locate(place + s).state == "file" for s in _PAGE_SUFFIXES):
        reference = Reference("doc", span, "", name, has_text)
    elif "/" not in path and not fragment and (unsure or not _FILE_SUFFIX.search(path)):
        reference = Reference("ref", span, path, None, True, unsure)
    elif _FILE_SUFFIX.search(path) and not path.endswith((".html", ".htm")):
        if "/" in path or fragment or state != "missing" or sources.why_missing(place):
            return files.locate(page, path, at)
        reference = Reference("ref", span, path, label=path)  # A label may end as files do.
    else:  # It is published as it is typed.
        reference = Reference("link", span, target)
    page.reading.references.append(reference)
    return None


def _is_in_source(page: MarkdownPage, path: str) -> bool:
    return not posixpath.relpath(path, page.layout.source).startswith("../")


def image(page: MarkdownPage, address: str, at: Text) -> str:
    """Check that the image exists, and return its path from the page."""
    target = unquote(address)
    if not (_SCHEME.match(target) or target.startswith("//")):
        target = _from_page(page, target, at, is_image=True)
    if page.myst.sub_delimiters[0] * 2 not in target and not target.startswith("//"):
        files.check_image(page, target, at)
    return target


def _from_page(page: MarkdownPage, target: str, at: Text, is_image: bool = False) -> str:
    """Return a path from the page, where an include has asked that it start at its own file."""
    span = at.span() if page.relative else None
    if span is None or span.path not in page.relative or target.startswith(("/", "#")):
        return target
    prefix, images = page.relative[span.path]
    if not (images if is_image else prefix is not None and target.startswith(prefix)):
        return target
    path = posixpath.join("/", posixpath.dirname(span.path), target)
    return posixpath.relpath(path, posixpath.join("/", posixpath.dirname(page.path)))
