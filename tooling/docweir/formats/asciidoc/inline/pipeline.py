"""The order of the substitutions."""

from collections.abc import Callable, Mapping

from docweir.formats.asciidoc.inline import html, links, macros, passthroughs, replacements, xrefs
from docweir.formats.asciidoc.inline.quotes import substitute_quotes
from docweir.formats.asciidoc.inline.references import substitute_references
from docweir.formats.asciidoc.inline.run import Run, pattern
from docweir.formats.asciidoc.inline.state import InlineState, Pass
from docweir.formats.asciidoc.inline.subs import BASIC, Subs

# Each kind of macro, after something that a text must hold to have one.
_MACROS: tuple[tuple[str, Pass], ...] = (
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
_ANY_MACRO = r"""[\["@(<:](?<!\((?!\())(?<!:(?!//))"""  # One of these is in every macro.


def _substitute_macros(run: Run, space: InlineState) -> Run:
    for sign, find in _MACROS if pattern(_ANY_MACRO).search(run.string) else ():
        if sign in run.string:
            run = run.edited(find(run, space))
    return run


_SUBSTITUTIONS: Mapping[str, Callable[[Run, InlineState], Run]] = {
    "specialcharacters": html.escape_late,
    "quotes": substitute_quotes,
    "attributes": substitute_references,
    "replacements": replacements.substitute_replacements,
    "macros": _substitute_macros,
    "post_replacements": replacements.substitute_breaks,
    "callouts": replacements.substitute_callouts,
}


def substitute(run: Run, space: InlineState, subs: Subs) -> Run:
    """Run `subs` on text as it was typed."""
    if "macros" in subs:
        run = passthroughs.shield(run, space)
    if subs[:1] == BASIC:
        subs = subs[1:]  # In a run, a plain "<" already counts as escaped.
    else:
        run = html.as_raw(run)
    for index, name in enumerate(subs):
        if name == "attributes":
            space.escapes_later = BASIC[0] in subs[index:]
        run = _SUBSTITUTIONS[name](run, space)
    return run


def finish(run: Run, space: InlineState) -> Run:
    """The run as readers get it, once no substitution is left to shield anything from."""
    if run.string.isascii():
        return run
    return html.recognise_html(passthroughs.unshield(run, space), space)
