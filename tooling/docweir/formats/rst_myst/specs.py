"""The directives that docweir knows: their arguments, their options and what their bodies hold."""

from typing import Literal, NamedTuple

# "data" is read by the directive itself, and "opaque" is neither prose nor code.
Body = Literal["blocks", "sections", "code", "data", "opaque", "none", "unknown"]
# "word" is one without spaces. A question mark makes the argument optional.
Argument = Literal["", "word", "word?", "text", "text?"]
LOST = "so readers lose the whole directive"


class Spec(NamedTuple):
    family: str  # Directives of one family are read alike.
    argument: Argument
    body: Body
    options: frozenset[str] | None  # None where any option may be right.
    needs_body: bool = False


def _specs(
    names: str,
    family: str,
    argument: Argument,
    body: Body,
    options: str | None,
    needs: bool = False,
) -> dict[str, Spec]:
    known = None if options is None else frozenset(options.split())
    return dict.fromkeys(names.split(), Spec(family, argument, body, known, needs))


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
_ADMONITIONS = "attention caution danger error hint important note tip warning seealso"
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

BUILT_IN: dict[str, Spec] = {
    **_specs(_ADMONITIONS, "admonition", "", "blocks", _NOTE, True),
    **_specs("admonition", "admonition", "text", "blocks", _NOTE, True),
    **_specs(_HISTORY, "history", "text", "blocks", ""),
    **_specs("topic", "titled", "text", "blocks", _COMMON, True),
    **_specs("sidebar", "titled", "text?", "blocks", f"{_COMMON} subtitle", True),
    **_specs("rubric", "titled", "text", "none", f"{_COMMON} heading-level"),
    **_specs("centered", "titled", "text", "none", ""),
    **_specs("contents", "titled", "text?", "none", "depth local backlinks class"),
    **_specs("epigraph highlights pull-quote", "quote", "", "blocks", "", True),
    **_specs("compound", "wrapper", "", "blocks", _COMMON, True),
    **_specs("container", "wrapper", "text?", "blocks", "name", True),
    **_specs("rst-class", "wrapper", "text", "blocks", ""),
    **_specs("hlist", "wrapper", "", "blocks", "columns"),
    **_specs("acks header footer", "wrapper", "", "blocks", ""),
    **_specs("highlight", "highlight", "word", "none", "force linenothreshold"),
    **_specs("line-block", "wrapper", "", "opaque", _COMMON, True),
    **_specs("code-block sourcecode", "code", "word?", "code", _CODE),
    **_specs("code", "code", "word?", "code", f"{_COMMON} force number-lines substitutions", True),
    **_specs("parsed-literal", "parsed-literal", "", "code", _COMMON, True),
    **_specs("literalinclude", "literalinclude", "text", "none", _EXCERPT),
    **_specs("include", "include", "text", "none", _INCLUDE),
    **_specs("raw", "raw", "text", "opaque", "file url encoding class"),
    **_specs("image", "image", "text", "none", _IMAGE),
    **_specs("figure", "image", "text", "blocks", f"{_IMAGE} figwidth figclass figname"),
    **_specs("table", "table", "text?", "blocks", _TABLE, True),
    **_specs("list-table", "list-table", "text?", "blocks", _ROWS, True),
    **_specs("csv-table", "csv-table", "text?", "data", _CSV),
    **_specs("toctree", "toctree", "", "data", _TOCTREE),
    **_specs("only", "only", "text", "sections", ""),
    **_specs("glossary", "glossary", "", "data", "sorted"),
    **_specs("math", "silent", "text?", "opaque", f"{_COMMON} label no-wrap nowrap"),
    **_specs("index", "silent", "text", "none", "name"),
    **_specs("meta productionlist", "silent", "text?", "opaque", None),
    **_specs("sectnum section-numbering target-notes", "silent", "", "none", None),
    **_specs(_SETTINGS, "silent", "text?", "opaque", None),
    **_specs("role", "role", "text", "opaque", None),
    **_specs("default-role", "default-role", "word?", "none", ""),
    **_specs(_OBJECTS, "object", "text", "sections", None),
    **_specs("py:currentmodule", "object", "word", "opaque", None),
    **_specs(
        " ".join(f"py:{name}" for name in _PYTHON.split()), "object", "text", "sections", None
    ),
    **_specs("replace", "substitution", "", "data", "", True),
    **_specs("unicode", "substitution", "text", "none", "trim ltrim rtrim"),
    **_specs("date", "substitution", "", "data", ""),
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
OF_EXTENSIONS: dict[str, Spec] = {
    **_specs("todo", "admonition", "", "blocks", None),
    **_specs("ifconfig", "only", "text", "sections", ""),
    **_specs(_AUTODOC, "imported", "text?", "sections", None),
    **_specs(_CONTAINERS, "wrapper", "text?", "blocks", None),
    **_specs(_TITLED, "titled", "text?", "blocks", None),
    **_specs(_SAMPLES, "code", "text?", "code", None),
    **_specs(_DIAGRAMS, "silent", "text?", "opaque", None),
}
_DOMAINS = ("c:", "cpp:", "http:", "js:", "rst:", "std:")
UNKNOWN = Spec("unknown", "text?", "unknown", None)


def kind_of(name: str) -> Spec:
    """Return what a directive is, from its name in lower case."""
    kind = BUILT_IN.get(name) or OF_EXTENSIONS.get(name)
    if kind is None and name.startswith(_DOMAINS):
        return Spec("object", "text?", "sections", None)
    return kind or UNKNOWN
