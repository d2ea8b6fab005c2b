"""Every string that readers get with a page, for `Variants.Leak` to search."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docweir.checks.forbidden import quick_test
from docweir.checks.rule import PageInVariant
from docweir.errors import DocweirError
from docweir.model import Block, Reading
from docweir.source import Joined, Sources, Span, StandIn, Text, Typed, decode

_IN_A_NAME = " in a name or an address"
_AROUND = " around every page"
_OF_WORDS = ("attribution", "index", "meta", "title")
_SVG_TEXT = re.compile(r"<(text|title|desc|foreignObject)\b[^>]*(?<!/)>(.*?)</\1>", re.DOTALL)
_BETWEEN_TAGS = re.compile(r"(?:^|(?<=>))[^<>]+")


class Published(NamedTuple):
    text: Text
    code: Sequence[tuple[int, int]] = ()  # The stretches of it in which case matters.
    where: str = ""  # For the message, if readers do not meet it in the page's text.
    is_title: bool = False  # Other pages may show it too, as in their navigation.


def published_texts(page: PageInVariant) -> Iterator[Published]:
    """Yield the page's strings, some twice. Those without a forbidden phrase may be left out."""
    reading, project, is_suspect = page.reading, page.project, quick_test(page.variant.forbid)
    for prose in [prose for prose in reading.prose if is_suspect(prose.text.string)]:
        code = [(mark.start, mark.end) for mark in prose.marks if mark.kind == "code"]
        yield Published(prose.text, code, is_title=prose.kind in ("heading", "caption", "term"))
    yield from (_as_code(code) for code in reading.code if is_suspect(code.string))
    blocks = reading.find("raw", "label", "image", "code")
    for block in blocks:
        if block.kind in ("raw", "label") and block.text:
            yield Published(block.text) if block.name in _OF_WORDS else _as_code(block.text)
    for text, is_name in reading.labels():
        if is_suspect(text.string):
            yield _as_code(text, _IN_A_NAME) if is_name else Published(text)
    for name, span in _names(reading, blocks):
        if is_suspect(name):
            yield _as_code(StandIn(name, span), _IN_A_NAME)._replace(is_title=True)
    top = Span(project.sources.locate(page.page.path).path, 0, 0)
    for address in filter(None, (page.page.name, reading.permalink)):
        yield _as_code(StandIn(address, top), " in this page's address")._replace(is_title=True)
    if reading.title and is_suspect(reading.title) and not reading.find("heading"):
        yield Published(StandIn(reading.title, top))
    for path in dict.fromkeys(use.path for use in reading.media):
        yield from _in_file(path, project.sources)
    for value in project.conf(page.variant).labels:
        conf = project.sources.locate(project.conf_path or "").path
        yield Published(StandIn(value, Span.whole_file(conf)), (), _AROUND)
    for title in project.layout.site_titles(page.page.path, is_suspect):
        yield Published(title, (), _AROUND)


def _as_code(text: Text, where: str = "") -> Published:
    return Published(text, [(0, len(text.string))], where)


def _names(reading: Reading, blocks: Sequence[Block]) -> Iterator[tuple[str, Span | None]]:
    yield from ((a.name, a.span) for a in reading.anchors if a.kind in ("id", "label", "citation"))
    yield from ((r.target, r.span) for r in reading.references if r.kind == "link")
    for block in blocks:
        if block.name and block.kind != "label":
            yield block.name, block.at if isinstance(block.at, Span) else block.span


def _in_file(path: str, sources: Sources) -> Iterator[Published]:
    """Yield the words in a drawing, or all of a download that is text."""
    try:
        string = decode(path, sources.read_bytes(sources.locate(path).path))
    except DocweirError:
        return
    if not path.lower().endswith(".svg"):
        yield _as_code(Typed(string, path, 0), " in this download")
        return
    for element in _SVG_TEXT.finditer(string):
        runs = _BETWEEN_TAGS.finditer(element[2])
        parts = [Typed(run[0], path, element.start(2) + run.start()) for run in runs]
        yield Published(Joined(parts, " "), (), " in this image")
