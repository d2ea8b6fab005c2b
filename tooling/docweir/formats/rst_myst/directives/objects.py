"""The directives that describe a function, an option or the like."""

import re

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.details import of_directive, of_options
from docweir.formats.rst_myst.names import sphinx_id
from docweir.formats.rst_myst.walk import Place, Walk

# The IDs of described objects, before their names.
_ID_PREFIXES = {"envvar": "envvar-", "confval": "confval-", "module": "module-"}
_DESCRIPTION = re.compile(
    r"(?<![\\,(])\n[A-Z][a-z]++(?: [^\s(),]++){2,20}(?<=[a-z]\.)$", re.MULTILINE
)
_DECLARED_NAME = re.compile(r"(?<![\w.-])([\w.-]++)\s*+(?:[(\[=]|$)")


def described(walk: Walk, block: tree.Directive, place: Place) -> None:
    """Read an object's signatures as code, and its description as prose."""
    walk.begin()
    with walk.tree.inside("group", block.name, 0, block.at, of_options(walk.page, block)):
        _signatures(walk, block)
        walk.sections(block.children, place.inside())
    walk.lead = None


def _signatures(walk: Walk, block: tree.Directive) -> None:
    if block.argument:
        walk.tree.code(block.argument, kind="label")
        if sentence := _DESCRIPTION.search(block.argument.string):
            message = "Without a blank line before it, this text is read as a signature. Add one."
            walk.page.report(
                "MissingBlankLine", block.argument.slice(sentence.start() + 1), message
            )
        for name in _object_ids(walk, block, block.argument.string):
            walk.names.fragment(sphinx_id(name), block.at.span())


def imported(walk: Walk, block: tree.Directive, place: Place) -> None:
    """Read a directive's own text, and note that autodoc adds a docstring to it."""
    walk.page.note_import(block)
    walk.begin("")
    with walk.tree.inside("unread", block.name, 0, block.at, of_directive(walk.page, block)):
        walk.sections(block.children, place.inside())
    walk.lead = None


def _object_ids(walk: Walk, block: tree.Directive, signatures: str) -> list[str]:
    domain, _, kind = block.name.rpartition(":")
    if kind in ("option", "cmdoption"):
        options = re.findall(r"(?:^|, |\n)([-/+]*[\w-]+)", signatures)
        return [f"cmdoption-{walk.scope.get('program', '')}-{option}" for option in options]
    names = [match[1] for line in signatures.split("\n") if (match := _DECLARED_NAME.search(line))]
    if kind in ("module", "currentmodule") and names:
        walk.scope["currentmodule"] = names[0]
    prefix = _ID_PREFIXES.get(kind) or ("c." if domain == "c" else "")
    if not prefix and domain in ("", "py") and "currentmodule" in walk.scope:
        prefix = walk.scope["currentmodule"] + "."
    return [prefix + name for name in names]
