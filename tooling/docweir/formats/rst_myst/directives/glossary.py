"""The terms and definitions of a `glossary`."""

from collections.abc import Callable

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.lines import Lines


def glossary(lines: Lines, nested: Callable[[Lines], list[tree.Block]]) -> list[tree.Block]:
    """Split a glossary, which unlike a definition list allows several terms for a definition."""
    blocks: list[tree.Block] = []
    index = 0
    while index < len(lines):
        line = lines.data[index]
        if line.startswith((" ", ".. ")):
            is_comment = line[0] == "."
            indented = lines.indented(index + is_comment)
            if not is_comment:
                if not blocks:
                    message = "This definition has no term above it, so readers lose it. Add one."
                    at = lines.line(index).strip()
                    blocks.append(tree.Fault("DirectiveContent", at, message))
                blocks.append(tree.Parent(nested(indented)))
            index += len(indented) + is_comment
            continue
        if line:
            term = lines.line(index).slice(0, len(line.partition(" : ")[0].rstrip()))
            blocks.append(tree.Term(term, in_glossary=True))
        index += 1
    return blocks
