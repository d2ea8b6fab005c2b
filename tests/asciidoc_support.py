"""Reading AsciiDoc in tests: with docweir, and with real Asciidoctor in one process."""

import json
import re
import subprocess
from pathlib import Path

from docweir.formats import asciidoc
from docweir.formats.asciidoc import tree
from docweir.source import Sources, StandIn
from docweir.sphinxext.adoc.blocks import BookConverter
from docweir.sphinxext.adoc.conversion import Conversion

SHAPE_SCRIPT = Path(__file__).parent / "asciidoc" / "shape.rb"


class Book:
    """Files on disk, of which "main.adoc" is the page."""

    def __init__(self, root, files, attributes=None, **options):
        self.root = root
        for name, content in ({"main.adoc": files} if isinstance(files, str) else files).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content.encode())
        given = (attributes or {}).items()
        locked = {name: None if value is None else StandIn(value) for name, value in given}
        self.sources = Sources(root)
        self.options = asciidoc.Options(self.sources, locked, **options)

    def parse(self):
        return asciidoc.parse("main.adoc", self.options)

    def read(self, **options):
        return asciidoc.read_page("main.adoc", self.options, **options)

    def resolve(self):
        return asciidoc.resolve("main.adoc", self.options)

    def findings(self, **options):
        """Each problem as "Rule path:line:column message"."""
        problems = self.read(**options).problems
        return sorted(f"{p.rule} {self.where(p.span)} {p.message}" for p in problems)

    def where(self, span):
        line, column = self.sources.read(span.path).position(span.start)
        return f"{span.path}:{line}:{column}"

    def typed(self, span):
        return self.sources.read(span.path).text[span.start : span.end]

    def prose(self, **options):
        return [prose.text.string for prose in self.read(**options).prose]


def assert_positions_inside(book):
    """Read the book in every way, and check each position that comes of it against its file."""
    document = book.parse()
    spans = [block.span for block in document.walk()]
    spans += [problem.span for problem in document.problems]
    for reading in (book.read(), book.read(alone=True)):
        for entry in (*reading.anchors, *reading.references, *reading.problems, *reading.comments):
            spans.append(entry.span)
        spans += [comment.next_block for comment in reading.comments]
        spans += [*reading.shown, *(inclusion.directive for inclusion in reading.inclusions)]
        for text in (*(prose.text for prose in reading.prose), *reading.code):
            for word in re.finditer(r"\S+", text.string):
                spans.append(text.span(*word.span()))
                if typed := text.typed_span(*word.span()):
                    assert book.typed(typed) == word[0]
        for prose in reading.prose:
            assert all(0 <= m.start < m.end <= len(prose.text.string) for m in prose.marks)
    for span in filter(None, spans):
        assert 0 <= span.start <= span.end <= len(book.sources.read(span.path).text), span
    book.resolve()
    BookConverter(Conversion(document, "main", book.sources)).book()


def run_asciidoctor(paths, *flags):
    """What Asciidoctor writes for each of these files."""
    command = ["asciidoctor", "-q", "-a", "skip-front-matter", *flags, *paths]
    subprocess.run(command, check=True, timeout=300)
    return [path.with_suffix(".html").read_text(encoding="utf-8") for path in paths]


def asciidoctor_shapes(paths, *flags):
    return list(map(json.loads, run_asciidoctor(paths, "-r", SHAPE_SCRIPT, *flags)))


def shape(block):
    """The same as shape.rb makes of Asciidoctor's block."""
    found = {"context": block.context, "id": block.id, "title": _plain(block.title)}
    if block.context != "document":
        found["roles"] = list(block.roles)
        found["caption"] = block.caption
    found["blocks"] = [shape(child) for child in getattr(block, "items", block.blocks)]
    return _pruned(found | _particulars(block))


def _particulars(block):
    match block:
        case tree.Section(context="section"):
            number = None if block.caption else block.number
            return {"level": block.level, "name": block.name, "number": number}
        case tree.Section():
            return {"level": block.level}
        case tree.ListBlock(context="olist") | tree.Container(context="admonition"):
            return {"style": block.style, "text": _plain(getattr(block, "text", None))}
        case tree.ListItem():
            terms = [_plain(term) for term in block.terms]
            return {"text": _plain(block.text), "checked": block.checked, "terms": terms}
        case tree.Table():
            parts = {"head": block.head, "body": block.body, "foot": block.foot}
            rows = {name: [list(map(_cell, row)) for row in part] for name, part in parts.items()}
            return rows | {"columns": len(block.columns)}
        case tree.Media(context="image"):
            return {"uri": block.uri, "alt": block.alt}
    named = ("text", "attribution", "citetitle")
    found = {name: _plain(getattr(block, name, None)) for name in named}
    return found | {"language": block.language if block.context == "listing" else None}


def _cell(cell):
    found = {"span": [cell.colspan, cell.rowspan], "align": [cell.halign, cell.valign]}
    text = re.sub(r"\n{2,}", "\n\n", "\n\n".join(map(_plain, cell.paragraphs)))
    return _pruned(found | {"text": text, "blocks": [shape(block) for block in cell.blocks]})


def _plain(inline):
    return inline and inline.plain.strip(" \t\n")


def _pruned(found):
    return {name: value for name, value in found.items() if value not in (None, "", [])}
