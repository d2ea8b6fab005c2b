"""The order of the substitutions."""

import re
from collections.abc import Callable, Iterable

from docweir.formats.asciidoc.inline import (
    declared,
    html,
    links,
    macros,
    passthroughs,
    quotes,
    replacements,
    xrefs,
)
from docweir.formats.asciidoc.inline.references import substitute_references
from docweir.formats.asciidoc.inline.run import Run, any_of
from docweir.formats.asciidoc.inline.state import InlineState, Pass
from docweir.formats.asciidoc.inline.subs import BASIC, IN_ARGUMENT, Subs

# Each kind of macro, after something that a text must hold to have one.
_MACROS: tuple[tuple[str, Pass], ...] = (
    ("[", declared.declared_macros),
    (":[", macros.keys_and_buttons),
    ("menu:", macros.menu_macros),
    ('"', macros.quoted_menus),
    ("[", macros.images),
    ("indexterm", macros.index_macros),
    ("((", macros.index_terms),
    ("://", links.addresses),
    ("[", links.link_macros),
    ("@", links.email_addresses),
    ("[[", xrefs.anchors),
    ("anchor:", xrefs.anchor_macros),
    ("<<", xrefs.angled_xrefs),
    ("xref:", xrefs.xref_macros),
    ("footnote", xrefs.footnotes),
)
_MACRO_SIGNS = ("[", ">", "((", "://", "@", "<<")  # One of these is in every macro.


def _substitute_macros(run: Run, space: InlineState) -> Run:
    for sign, find in _MACROS:
        if sign in run.string:
            run = run.edited(find(run, space))
    return run


class _Step:
    """A substitution. It runs only on a text that has one of its signs, if it names any."""

    def __init__(self, function: Callable[[Run, InlineState], Run], signs: Iterable[str]) -> None:
        self.function = function
        self.signs = tuple(signs)
        self.has_sign = re.compile(any_of(signs)).search


_SHIELD = _Step(passthroughs.shield, passthroughs.SIGNS)
_STEPS = {
    "specialcharacters": _Step(html.escape_late, ()),
    "quotes": _Step(quotes.substitute_quotes, quotes.SIGNS),
    "attributes": _Step(substitute_references, ("{",)),
    "replacements": _Step(replacements.substitute_replacements, replacements.SIGNS),
    "macros": _Step(_substitute_macros, _MACRO_SIGNS),
    IN_ARGUMENT[1]: _Step(_substitute_macros, _MACRO_SIGNS),
    "post_replacements": _Step(replacements.substitute_breaks, (" +", "\n")),
    "callouts": _Step(replacements.substitute_callouts, ("<",)),
}
# The substitutions leave a text as it is unless it has one of these.
SIGNS = {sign for step in (_SHIELD, *_STEPS.values()) for sign in step.signs}


def substitute(run: Run, space: InlineState, subs: Subs) -> Run:
    """Run `subs` on text as it was typed."""
    if "macros" in subs and _SHIELD.has_sign(run.string):
        run = _SHIELD.function(run, space)
    if subs[:1] == BASIC:
        subs = subs[1:]  # In a run, a plain "<" already counts as escaped.
    else:
        run = html.as_raw(run)
    for index, name in enumerate(subs):
        if (step := _STEPS[name]).has_sign(run.string):
            if name == "attributes":
                space.escapes_later = BASIC[0] in subs[index:]
            run = step.function(run, space)
    return run


def finish(run: Run, space: InlineState) -> Run:
    """Return the run as readers get it, once no substitution is left to shield anything from."""
    if run.string.isascii():
        return run
    return html.recognise_html(passthroughs.unshield(run, space), space)
