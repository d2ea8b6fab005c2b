"""Reading a page from a few files, and looking at the result as a user would."""

from textwrap import dedent

from docweir.formats import FORMATS
from docweir.formats.rst_myst.options import Options
from docweir.layout import Layout
from docweir.model import SphinxConf
from docweir.source import Sources, StandIn, Text


class Reader:
    def __init__(self, root):
        self.root = root

    def __call__(self, text, files=None, *, path="index.rst", attributes=None, tags=(), **conf):
        for name, content in {path: dedent(text).lstrip("\n"), **(files or {})}.items():
            file = self.root / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        values = {
            name: value if isinstance(value, Text) else StandIn(value)
            for name, value in (attributes or {}).items()
        }
        sources = Sources(self.root)
        options = Options(sources, Layout(sources), values, frozenset(tags), SphinxConf(**conf))
        return Result(path, options)


class Result:
    def __init__(self, path, options):
        self.path, self.options, self.sources = path, options, options.sources
        self.outline = FORMATS["rst"].outline(self.sources.read(path))
        self.reading = FORMATS["rst"].read_page(path, options, frozenset()).reading
        self.problems = [*self.outline.problems, *self.reading.problems]
        self.texts = [prose.text.string for prose in self.reading.prose]
        self.code = [text.string for text in self.reading.code]

    def typed(self, span):
        return self.sources.read(span.path).text[span.start : span.end]

    def position(self, span):
        return self.sources.read(span.path).position(span.start)

    @property
    def found(self):
        return [(problem.rule, *self.position(problem.span)) for problem in self.problems]

    def prose(self, word):
        return next(prose for prose in self.reading.prose if word in prose.text.string)

    def place(self, word):
        text = self.prose(word).text
        start = text.string.index(word)
        span = text.span(start, start + len(word))
        return span.path, *self.position(span)

    def marks(self, word):
        prose = self.prose(word)
        return [(kind, prose.text.string[start:end]) for kind, start, end in prose.marks]

    def replaced(self, word, replacement):
        """The page after a prose fix; None where there is no safe one."""
        prose = self.prose(word)
        start = prose.text.string.index(word)
        changes = prose.fix(start, start + len(word), replacement)
        return self.changed(changes) if changes else None

    def changed(self, changes):
        text = self.sources.read(self.path).text
        for change in sorted(changes, key=lambda change: change.span, reverse=True):
            text = text[: change.span.start] + change.text + text[change.span.end :]
        return text

    def anchors(self, kind):
        return {anchor.name: anchor.title for anchor in self.reading.anchors if anchor.kind == kind}

    def references(self):
        return [(found.kind, found.page or found.target) for found in self.reading.references]
