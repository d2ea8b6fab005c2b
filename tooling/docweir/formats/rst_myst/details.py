"""What readers get from a directive's options and argument, beyond the texts that lint reads."""

from docweir.formats.rst_myst import files, tree
from docweir.formats.rst_myst.state import PageState
from docweir.model import Detail

_OF_CSV = ("delim", "escape", "header", "header-rows", "keepspace", "quote")
_OF_FILES = ("encoding", "file", "url")
_OF_EXCERPTS = (
    *("append", "encoding", "end-at", "end-before", "language", "lines", "prepend", "pyobject"),
    *("start-after", "start-at"),
)
_OF_CODE = ("caption", "content-substitutions", "force", "substitutions")
# By family, the options whose effect the tree has elsewhere. Any other may be published.
_NO_DETAILS = {
    "code": _OF_CODE,
    "csv-table": _OF_CSV + _OF_FILES,
    "image": ("alt", "target"),
    "include": (*_OF_EXCERPTS, "end-line", "literal", "start-line"),
    "list-table": ("header-rows",),
    "literalinclude": _OF_CODE + _OF_EXCERPTS,
    "raw": _OF_FILES,
    "titled": ("subtitle",),
    "toctree": ("caption", "glob"),
}
# Their argument may name a file, which is drawn.
_DIAGRAMS = ("graphviz", "mermaid", "plantuml", "plot", "uml")


def of_options(page: PageState, block: tree.Directive) -> tuple[Detail, ...]:
    no_details = ("name", *_NO_DETAILS.get(block.kind.family, ()))
    values = sorted((name, option.value.string) for name, option in block.options.items())
    return tuple(
        _option(page, block, name, value) for name, value in values if name not in no_details
    )


def _option(page: PageState, block: tree.Directive, name: str, value: str) -> Detail:
    """Return an option's detail. A path or a card's target counts by where it leads."""
    if name == "link" and (kind := block.option("link-type")) in ("doc", "ref"):
        return Detail(kind, page.other_page(value) if kind == "doc" else value.lower())
    if (name == "diff" or name.startswith("img-")) and (path := files.find(page, value)):
        return Detail("file" if name in ("diff", "file") else name, path)
    return Detail(name, " ".join(value.split()))


def of_directive(page: PageState, block: tree.Directive) -> tuple[Detail, ...]:
    """Return those of its options, and of an argument that is no text of the page."""
    if block.kind.family == "only":  # Its condition matters only where the builder decides it.
        verdict = page.verdict(block)
        return (Detail("condition", verdict),) if isinstance(verdict, str) else ()
    own = of_options(page, block) if block.options else ()
    if block.argument is None:
        return own
    argument = " ".join(block.argument.string.split())
    is_file = block.name in _DIAGRAMS or block.name == "literalinclude"
    return _file(page, argument) if is_file else Detail("argument", argument), *own


def _file(page: PageState, target: str) -> Detail:
    path = files.find(page, target)
    return Detail("file", path) if path else Detail("argument", target)
