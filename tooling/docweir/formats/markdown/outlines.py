"""A Markdown file's conditional branches, from the parser that reads its pages."""

import re

from docweir.model import Outline
from docweir.model.myst import USUAL_MYST
from docweir.source import SourceFile, Typed

_MAY_HAVE_BRANCHES = re.compile(
    r"(?:```|~~~|:::)[ {]*(?:only|ifconfig)\b|\.\.\s*(?:only|ifconfig)\b|\bonly\s*::", re.IGNORECASE
)
_INCLUDE = re.compile(r"(?:```|~~~|:::) *\{include\} +(\S+(?: +\S+)*)")


def outline(file: SourceFile) -> Outline:
    """What `file` says in every variant. `includes` may hold those of samples too."""
    includes = _INCLUDE.findall(file.text)
    if not _MAY_HAVE_BRANCHES.search(file.text):
        return Outline(includes=tuple(includes))
    from docweir.formats.markdown.blocks.parser import parse
    from docweir.formats.rst_myst.branches import outline_of

    blocks = parse(Typed(file.text, file.path, 0), USUAL_MYST)
    return outline_of(blocks, includes, lambda cell: parse(cell, USUAL_MYST))
