"""Whether an `ifdef`, `ifndef` or `ifeval` holds."""

import re

from docweir.formats.asciidoc.attributes.store import Store
from docweir.formats.asciidoc.ifeval import evaluate
from docweir.formats.asciidoc.inline import substitute_attributes
from docweir.formats.asciidoc.preprocess.directives import Directive
from docweir.source import StandIn

_JOINER = re.compile(r"[,+]")


def is_one_line(directive: Directive) -> bool:
    return directive.name != "ifeval" and bool(directive.brackets.string)


def holds(directive: Directive, store: Store) -> bool | None:
    """Whether the text under `directive` is shown; None if Asciidoctor ignores the directive."""
    target = directive.target.string.lower()
    if directive.name == "ifeval":
        if target:
            return None
        return evaluate(directive.brackets.string.strip(), lambda side: _expand(side, store))
    if not target:
        return None
    joiner = _JOINER.search(target)
    if joiner is None:
        defined = target in store
    else:
        each = (name in store for name in target.split(joiner[0]))
        defined = any(each) if joiner[0] == "," else all(each)
    return defined == (directive.name == "ifdef")


def _expand(side: str, store: Store) -> str:
    return substitute_attributes(StandIn(side), store, "drop")[0].string if "{" in side else side
