"""A file's conditional branches, from the parser that reads its pages, and its includes."""

import re
from collections.abc import Iterable

from docweir.model import Outline
from docweir.source import SourceFile

_MAY_HAVE_BRANCHES = re.compile(r"\.\.\s*(?:only|ifconfig)\b|\bonly\s*::", re.IGNORECASE)
_INCLUDE = re.compile(r"\.\. +include ?:: +(\S+(?: +[^\s|]+)*)", re.IGNORECASE)


def outline(file: SourceFile) -> Outline:
    """What `file` says in every variant. The names in its conditions are as typed.

    Most files have no condition and are not parsed, so `includes` may hold those of samples too.
    """
    includes: Iterable[str] = _INCLUDE.findall(file.text) if "::" in file.text else ()
    if not _MAY_HAVE_BRANCHES.search(file.text):
        return Outline(includes=tuple(includes))
    from docweir.formats.rst_myst.assemble import parsed_file
    from docweir.formats.rst_myst.branches import outline_of

    return outline_of(parsed_file(file), includes)
