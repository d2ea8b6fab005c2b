"""The outline of a tree of blocks, whichever markup its directives were typed in."""

from collections.abc import Callable, Iterable, Iterator

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.directives import tables
from docweir.model import Branch, Outline, Problem, RuleName
from docweir.source import Span, Text


def outline_of(
    blocks: list[tree.Block],
    includes: Iterable[str],
    cell: Callable[[Text], list[tree.Block]],
) -> Outline:
    """Return the outline of a file's blocks. `cell` parses a cell of a `csv-table`."""
    branches: list[Branch] = []
    problems: list[Problem] = []
    pending: list[tuple[Iterator[tree.Block], int | None]] = [(iter(blocks), None)]
    while pending:
        siblings, parent = pending[-1]
        block = next(siblings, None)
        if block is None:
            pending.pop()
        elif type(block) is tree.Fault and block.name == RuleName.MALFORMED:
            problems += filter(None, [block.problem()])
        elif isinstance(block, tree.Parent):
            children: Iterable[tree.Block] = block.children
            if type(block) is tree.Directive and block.kind.family == "csv-table":
                children = [child for text in tables.csv_cells(block) for child in cell(text)]
            elif type(block) is tree.Directive and (branch := _branch(block, parent)):
                parent = len(branches)
                branches.append(branch)
            pending.append((iter(children), parent))
    return Outline(tuple(branches), tuple(problems), tuple(includes))


def _branch(block: tree.Directive, parent: int | None) -> Branch | None:
    if not (block.condition and block.argument and block.extent):
        return None
    directive, argument, end = block.at.span(), block.argument.span(), block.extent.end
    if not (directive and argument):
        return None
    body = Span(directive.path, min(argument.end, end), end)
    return Branch(directive, body, end, block.condition, parent)
