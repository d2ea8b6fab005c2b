"""The additions that make Sphinx read reStructuredText as `docweir.formats.rst` does."""

from docutils.parsers.rst import directives, languages
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import new_document

from docweir.formats.rst_myst.specs import BUILT_IN
from docweir.sphinxext.rst import attributes, confinement, lists, only
from docweir.sphinxext.rst.parser import Parser

# What each directive gains. The first class runs first.
_ADDITIONS: dict[str, tuple[type, ...]] = {
    "only": (only.Only,),
    "ifconfig": (only.IfConfig,),
    "list-table": (only.ListTable,),
    "hlist": (lists.HList,),
    "code": (attributes.Code,),
    "code-block": (attributes.Code,),
    "sourcecode": (attributes.Code,),
    "toctree": (attributes.Entries,),
    "literalinclude": (confinement.LiteralInclude, attributes.Code),
    "include": (confinement.Include,),
    "figure": (confinement.Figure,),
    "csv-table": (confinement.Data,),
    "raw": (confinement.Data,),
    **{name: (attributes.Version,) for name, kind in BUILT_IN.items() if kind.family == "history"},
}


def setup(app: Sphinx) -> None:
    app.add_source_parser(Parser, override=True)
    app.add_transform(lists.JoinLists)
    app.add_role("substitution-code", attributes.code_role, override=True)
    app.add_directive_to_domain("std", "glossary", attributes.Glossary, override=True)
    app.connect("config-inited", _extend_directives)
    app.connect("doctree-read", confinement.refuse_excluded_dependencies, priority=800)


def _extend_directives(app: Sphinx, config: Config) -> None:
    """Extend the directives once all extensions are set up, to build on their replacements."""
    english, document = languages.get_language("en"), new_document("conf.py")
    for name, additions in _ADDITIONS.items():
        if name == "ifconfig" and "sphinx.ext.ifconfig" not in app.extensions:
            continue
        base, _ = directives.directive(name, english, document)  # type: ignore[arg-type]
        assert base
        if issubclass(base, additions):  # From an earlier application in this process.
            continue
        options = dict(base.option_spec or {})
        if attributes.Code in additions:
            options["substitutions"] = directives.flag
        extended = type(base.__name__, (*additions, base), {"option_spec": options})
        app.add_directive(name, extended, override=True)
