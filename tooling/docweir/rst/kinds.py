"""The directives that docweir knows: their arguments, their options and what their bodies hold."""

from typing import Literal, NamedTuple

# "data" is read by the directive itself, and "opaque" is neither prose nor code.
Body = Literal["blocks", "sections", "code", "data", "opaque", "none", "unknown"]
# "word" is one without spaces. A question mark makes the argument optional.
Argument = Literal["", "word", "word?", "text", "text?"]


class Kind(NamedTuple):
    family: str  # Directives of one family are read alike.
    argument: Argument
    body: Body
    options: frozenset[str] | None  # None where any option may be right.
    needs_body: bool = False


def _kinds(
    names: str,
    family: str,
    argument: Argument,
    body: Body,
    options: str | None,
    needs: bool = False,
) -> dict[str, Kind]:
    known = None if options is None else frozenset(options.split())
    return dict.fromkeys(names.split(), Kind(family, argument, body, known, needs))


_COMMON = "class name"
_NOTE = f"{_COMMON} collapsible"
_CODE = f"{_COMMON} force linenos dedent lineno-start emphasize-lines caption substitutions"
_CLIP = "start-after end-before tab-width encoding"
_IMAGE = f"{_COMMON} alt height width scale align target loading"
_TABLE = f"{_COMMON} align width widths"
_ROWS = f"{_TABLE} header-rows stub-columns"
_CSV = f"{_ROWS} header file url encoding delim keepspace quote escape"
_INCLUDE = f"{_COMMON} {_CLIP} literal code parser start-line end-line number-lines"
_EXCERPT = (
    f"{_CODE} {_CLIP} lineno-match language pyobject lines start-at end-at prepend append diff"
)
_TOCTREE = f"{_COMMON} maxdepth caption glob hidden includehidden numbered titlesonly reversed"
_ADMONITIONS = "attention caution danger error hint important note tip warning"
_HISTORY = """
    deprecated versionadded versionchanged versionremoved
    version-added version-changed version-deprecated version-removed
"""
_PYTHON = """
    attribute class classmethod data decorator decoratormethod exception function method module
    property staticmethod type
"""
_OBJECTS = f"{_PYTHON} cmdoption confval describe envvar object option"
_SETTINGS = """
    codeauthor cssclass currentmodule default-domain moduleauthor program
    sectionauthor tabularcolumns title
"""

BUILT_IN: dict[str, Kind] = {
    **_kinds(_ADMONITIONS, "admonition", "", "blocks", _NOTE, True),
    **_kinds("seealso", "admonition", "", "blocks", _NOTE, True),
    **_kinds("admonition", "admonition", "text", "blocks", _NOTE, True),
    **_kinds(_HISTORY, "history", "text", "blocks", ""),
    **_kinds("topic", "titled", "text", "blocks", _COMMON, True),
    **_kinds("sidebar", "titled", "text?", "blocks", f"{_COMMON} subtitle", True),
    **_kinds("rubric", "titled", "text", "none", f"{_COMMON} heading-level"),
    **_kinds("centered", "titled", "text", "none", ""),
    **_kinds("contents", "titled", "text?", "none", "depth local backlinks class"),
    **_kinds("epigraph highlights pull-quote", "quote", "", "blocks", "", True),
    **_kinds("compound", "wrapper", "", "blocks", _COMMON, True),
    **_kinds("container", "wrapper", "text?", "blocks", "name", True),
    **_kinds("rst-class", "wrapper", "text", "blocks", ""),
    **_kinds("hlist", "wrapper", "", "blocks", "columns"),
    **_kinds("acks header footer", "wrapper", "", "blocks", ""),
    **_kinds("highlight", "highlight", "word", "none", "force linenothreshold"),
    **_kinds("line-block", "wrapper", "", "opaque", _COMMON, True),
    **_kinds("code-block sourcecode", "code", "word?", "code", _CODE),
    **_kinds("code", "code", "word?", "code", f"{_COMMON} force number-lines substitutions", True),
    **_kinds("parsed-literal", "parsed-literal", "", "code", _COMMON, True),
    **_kinds("literalinclude", "literalinclude", "text", "none", _EXCERPT),
    **_kinds("include", "include", "text", "none", _INCLUDE),
    **_kinds("raw", "raw", "text", "opaque", "file url encoding class"),
    **_kinds("image", "image", "text", "none", _IMAGE),
    **_kinds("figure", "image", "text", "blocks", f"{_IMAGE} figwidth figclass figname"),
    **_kinds("table", "table", "text?", "blocks", _TABLE, True),
    **_kinds("list-table", "list-table", "text?", "blocks", _ROWS, True),
    **_kinds("csv-table", "csv-table", "text?", "data", _CSV),
    **_kinds("toctree", "toctree", "", "data", _TOCTREE),
    **_kinds("only", "only", "text", "sections", ""),
    **_kinds("glossary", "glossary", "", "data", "sorted"),
    **_kinds("math", "silent", "text?", "opaque", f"{_COMMON} label no-wrap nowrap"),
    **_kinds("index", "silent", "text", "none", "name"),
    **_kinds("meta productionlist", "silent", "text?", "opaque", None),
    **_kinds("sectnum section-numbering target-notes", "silent", "", "none", None),
    **_kinds(_SETTINGS, "silent", "text?", "opaque", None),
    **_kinds("role", "role", "text", "opaque", None),
    **_kinds("default-role", "default-role", "word?", "none", ""),
    **_kinds(_OBJECTS, "object", "text", "sections", None),
    **_kinds("py:currentmodule", "object", "word", "opaque", None),
    **_kinds(
        " ".join(f"py:{name}" for name in _PYTHON.split()), "object", "text", "sections", None
    ),
    **_kinds("replace", "substitution", "", "data", "", True),
    **_kinds("unicode", "substitution", "text", "none", "trim ltrim rtrim"),
    **_kinds("date", "substitution", "", "data", ""),
}
_CONTAINERS = """
    card-carousel div grid grid-item margin tab-set tab-set-code tabs toggle
"""
_TITLED = "card collapse dropdown grid-item-card group-tab tab tab-item"
_SAMPLES = """
    code-tab command-output doctest ipython jupyter-execute program-output prompt
    substitution-code-block testcode testoutput
"""
_DIAGRAMS = """
    autosummary digraph graph graphviz jinja mermaid plantuml plot testcleanup testsetup tikz uml
"""
_AUTODOC = """
    autoattribute autoclass autodata autodecorator autoexception autofunction automethod automodule
    autoproperty autotype
"""
# Those of widely used extensions, whose bodies would otherwise have to be guessed at.
OF_EXTENSIONS: dict[str, Kind] = {
    **_kinds("todo", "admonition", "", "blocks", None),
    **_kinds("ifconfig", "wrapper", "text", "sections", None),
    **_kinds(_AUTODOC, "imported", "text?", "sections", None),
    **_kinds(_CONTAINERS, "wrapper", "text?", "blocks", None),
    **_kinds(_TITLED, "titled", "text?", "blocks", None),
    **_kinds(_SAMPLES, "code", "text?", "code", None),
    **_kinds(_DIAGRAMS, "silent", "text?", "opaque", None),
}
_DOMAINS = ("c:", "cpp:", "http:", "js:", "rst:", "std:")
UNKNOWN = Kind("unknown", "text?", "unknown", None)


def kind_of(name: str) -> Kind:
    """What a directive is, from its name in lower case."""
    kind = BUILT_IN.get(name) or OF_EXTENSIONS.get(name)
    if kind is None and name.startswith(_DOMAINS):
        return Kind("object", "text?", "sections", None)
    return kind or UNKNOWN
