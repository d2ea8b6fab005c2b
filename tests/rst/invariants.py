"""What must hold for any input. The seeded tests and the fuzzer share it."""

import re

from docweir.errors import DocweirError
from docweir.formats import FORMATS
from docweir.formats.rst_myst.options import Options
from docweir.layout import Layout
from docweir.model import SphinxConf
from docweir.source import Sources, StandIn
from rst.samples import OTHER_FILES

_CONF = SphinxConf(rst_prolog=".. |dash| unicode:: U+2014\n.. |tool| replace:: the *tool*")
_ATTRIBUTES = {"ver": StandIn("4.2"), "empty": StandIn("")}


def prepare(root):
    """Write the files that the sample pages name."""
    for name, content in OTHER_FILES.items():
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def check(root, text):
    """Read `text` as a page: no crash, every position inside its file, every word in its place."""
    (root / "index.rst").write_bytes(text.encode(errors="replace"))
    sources = Sources(root)
    options = Options(sources, Layout(sources), _ATTRIBUTES, frozenset({"on"}), _CONF)
    try:
        outline = FORMATS["rst"].outline(sources.read("index.rst"))
        reading = FORMATS["rst"].read_page("index.rst", options, frozenset()).reading
        FORMATS["rst"].show("index.rst", options)
    except DocweirError:
        return
    problems = [*outline.problems, *reading.problems]
    spans = [
        *(found.span for found in (*problems, *reading.anchors, *reading.references)),
        *(change.span for problem in problems for change in problem.fix),
        *(span for branch in outline.branches for span in (branch.directive, branch.body)),
        *(span for c in reading.comments for span in (c.span, c.next_block) if span),
        *reading.shown,
    ]
    for problem in problems:
        problem.message.encode()
    for span in spans:
        assert 0 <= span.start <= span.end <= len(sources.read(span.path).text), span
    for prose in reading.prose:
        assert all(0 <= mark.start < mark.end <= len(prose.text.string) for mark in prose.marks)
    for found in (*(prose.text for prose in reading.prose), *reading.code):
        _check_words(sources, found)


def _check_words(sources, text):
    for word in list(re.finditer(r"[^\W_]+", text.string))[:200]:
        if text.touches_value(*word.span()):
            continue
        pieces = list(text.pieces(*word.span()))
        assert all(piece.span for piece in pieces), word
        if not all(piece.verbatim for piece in pieces) and word[0] in "Café au lait":
            continue  # A file in another encoding has no positions of its own.
        typed = "".join(sources.read(s.path).text[s.start : s.end] for s, _, _ in pieces)
        assert typed == word[0], (typed, word)
