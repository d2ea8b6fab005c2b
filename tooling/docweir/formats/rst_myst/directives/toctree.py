"""The entries of a `toctree`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.attributes import expand_attributes
from docweir.formats.rst_myst.extensions import GENERATED_PAGES, suppresses
from docweir.formats.rst_myst.files import MISSING
from docweir.formats.rst_myst.lines import Lines
from docweir.formats.rst_myst.state import PageState
from docweir.model import Reference
from docweir.source import Text

_TITLED = re.compile(r"(.*[^\s<])\s*<([^<>]*)>")


class ToctreeEntry(NamedTuple):
    reference: Reference | None
    title: Text | None
    built_in: str = ""  # Without a reference: "self", or a page that Sphinx makes.


def entries(page: PageState, block: tree.Directive) -> Iterator[ToctreeEntry]:
    lines = Lines.of(block.body) if block.body else Lines([], [])
    listed: set[str] = set()
    for index, entry in enumerate(lines.data):
        typed = lines.line(index)
        span = typed.strip().span()
        if span is None or entry[0] == ":":  # A misplaced option is reported as such.
            continue
        line = expand_attributes(page, typed)
        titled = _TITLED.fullmatch(line.string) if line.string.endswith(">") else None
        title, target = (line.slice(*titled.span(1)), titled[2]) if titled else (None, line.string)
        name = page.other_page(page.without_suffix(target))
        unsure = page.may_be_written(name)
        if entry[0] == " " and not titled:
            message = (
                "This entry is indented more than the rest of its toctree, so it is not found."
            )
            page.report(MISSING, typed.strip(), f"{message} Align it.")
        elif name in listed and "://" not in target:
            message = f"The toctree already lists '{name}', so readers get it twice. Remove one."
            page.report("RepeatedEntry", typed, message)
        elif "://" in target:
            yield ToctreeEntry(Reference("link", span, target), title)
        elif "glob" in block.options and not titled and re.search(r"[*?[]", target):
            unsure |= page.extensions.read_other_formats
            yield ToctreeEntry(
                Reference("glob", span, "", page.other_page(target), False, unsure), None
            )
        elif target != "self" and name not in GENERATED_PAGES:
            if not suppresses(page.options.conf, "toc", "duplicate_entry"):
                listed.add(name)
            reference = Reference("toctree", span, "", name, bool(title), unsure)
            yield ToctreeEntry(reference, None if title and _is_excluded(page, target) else title)
        else:
            yield ToctreeEntry(None, title, target)


def _is_excluded(page: PageState, target: str) -> bool:
    """Tell whether the variant excludes the entry's page, so that readers get no entry."""
    stem = page.layout.file(page.without_suffix(target), page.path)
    paths = filter(page.options.sources.is_file, (stem + suffix for suffix in page.suffixes))
    return any(map(page.layout.admission.excludes, paths))
