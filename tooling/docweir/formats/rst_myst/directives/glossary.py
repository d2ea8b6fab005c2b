"""The terms and definitions of a `glossary`."""

from collections.abc import Callable
from typing import cast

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
            indented = cast(Lines, lines.get_indented(index + is_comment)[0])
            if not is_comment:
                if not blocks:
                    message = "This definition has no term above it, so readers lose it. Add one."
                    problem = tree.problem("DirectiveContent", lines.line(index).strip(), message)
                    blocks += [tree.Fault(problem)] if problem else []
                blocks.append(tree.Parent(nested(indented)))
            index += len(indented) + is_comment
            continue
        if line:
            term = lines.line(index).slice(0, len(line.partition(" : ")[0].rstrip()))
            blocks.append(tree.Term(term, in_glossary=True))
        index += 1
    return blocks
