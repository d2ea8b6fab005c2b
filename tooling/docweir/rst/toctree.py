"""The entries of a `toctree`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docweir.model import Reference
from docweir.rst import tree
from docweir.rst.attributes import expand_attributes
from docweir.rst.lines import Lines
from docweir.rst.page import Page
from docweir.source import Text

# Sphinx makes these pages itself.
GENERATED_PAGES = frozenset({"genindex", "modindex", "py-modindex", "search"})
_TITLED = re.compile(r"(.*[^\s<])\s*<([^<>]*)>")


class Entry(NamedTuple):
    reference: Reference | None
    title: Text | None


def entries(page: Page, block: tree.Directive) -> Iterator[Entry]:
    lines = Lines.of(block.body) if block.body else Lines([], [])
    for index in range(len(lines)):
        typed = lines.line(index)
        span = typed.span()
        if span is None:
            continue
        line = expand_attributes(page, typed)
        titled = _TITLED.fullmatch(line.string) if line.string.endswith(">") else None
        title, target = (line.slice(*titled.span(1)), titled[2]) if titled else (None, line.string)
        name = page.other_page(page.without_suffix(target))
        if "://" in target:
            yield Entry(Reference("link", span, target), title)
        elif "glob" in block.options and not titled and re.search(r"[*?[]", target):
            yield Entry(Reference("glob", span, page=page.other_page(target)), None)
        elif target != "self" and name not in GENERATED_PAGES:
            yield Entry(Reference("toctree", span, page=name, has_text=bool(title)), title)
        else:
            yield Entry(None, title)
