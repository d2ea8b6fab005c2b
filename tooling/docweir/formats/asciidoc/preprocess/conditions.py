"""Whether an `ifdef`, `ifndef` or `ifeval` holds."""

from docweir.formats.asciidoc.attributes.store import Store
from docweir.formats.asciidoc.ifeval import evaluate
from docweir.formats.asciidoc.inline.parse import substitute_attributes
from docweir.formats.asciidoc.lexer import Directive, split_condition
from docweir.source import StandIn


def holds(directive: Directive, store: Store) -> bool | None:
    """Tell whether the text under `directive` is shown; None if Asciidoctor ignores it."""
    target = directive.target.string.lower()
    if directive.name == "ifeval":
        if target:
            return None
        return evaluate(directive.brackets.string.strip(), lambda side: _expand(side, store))
    if not target:
        return None
    names, one_is_enough = split_condition(target)
    defined = (any if one_is_enough else all)(map(store.lookup, names))
    return defined == (directive.name == "ifdef")


def _expand(side: str, store: Store) -> str:
    return substitute_attributes(StandIn(side), store, "drop")[0].string if "{" in side else side
