"""A format with a paragraph on each line. "#name" is an anchor, and ">name" refers to one."""

from docweir.formats.protocol import Format
from docweir.model import Anchor, Prose, Reading, Reference, TreeBuilder
from docweir.source import Typed


class Toy(Format):
    name = "toy"
    title = "Toy"
    suffixes = included_suffixes = (".toy",)

    def read(self, path, options, *, alone, forced, recover):
        file, reading = options.sources.read(path), Reading()
        tree = TreeBuilder(reading)
        for index, line in enumerate(file.lines):
            span = file.line_span(index)
            if line.startswith("#"):
                reading.anchors.append(Anchor(line[1:], "id", span))
            elif line.startswith(">"):
                reading.references.append(Reference("xref", span, line[1:]))
            else:
                tree.prose(Prose(Typed(line, file.path, span.start), "paragraph"))
        tree.finish()
        return reading

    def show(self, path, options):
        return options.sources.read(path).text

    def reference_to(self, attribute):
        return f"${attribute}"

    def comment(self, text):
        return (f"; {text}",)
