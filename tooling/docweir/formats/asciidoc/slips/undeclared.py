"""Macros of Asciidoctor's extensions that are printed as typed."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.run import SYMBOLS, TAGS, Ends, pattern
from docweir.formats.asciidoc.slips.output import CLOSES, MASK, Output
from docweir.formats.asciidoc.slips.registry import TextCheck
from docweir.formats.asciidoc.slips.slip import Slip, quote
from docweir.model import RuleName
from docweir.settings.macros import BUILT_IN

# It stands as a word does. Its name has two letters or more, and starts in lower case.
_HEAD = (
    rf"""(?<![^\s("“'{TAGS}{SYMBOLS}\u2e80-\uffef\],;])"""
    rf"(?P<name>[a-z][A-Za-z0-9_-]*[A-Za-z0-9]):(?P<block>:?)"
    rf"(?P<target>(?:[^\s\[\]:{MASK}][^\s\[\]{MASK}]*+)?)\["
)
_WHOLE = rf"{_HEAD}(?P<text>[^\[\]]*+)\](?![A-Za-z0-9_\[(=]|[.:/@]\w)"
# In a footnote or a link's text, its "]" has ended that instead.
_CUT = rf"{_HEAD}(?P<text>[^\[\]]*)(?:[{CLOSES}](?=[^\[]*\])|\Z)"
# A path or an address, a page that lacks its "xref:", and a type.
_NO_TARGET = (
    r"(?://|\\|www\.|https?\b).*|.*\.adoc(?:#.*)?|<.*"
    r"|(?i:str(?:ing)?|u?int\d*|integer|number|float\d*|double|bool(?:ean)?|byte|char|object|any)"
)
# An index or a slice, an optional part of some syntax, and a list of values.
_NO_TEXT = r"[\d\s*:,+-]+|[ijknNx]|idx|index|key|(?:[,:;/@.=?&|<$-]|\W*\.\.\.).*|\S+\|\S+|'.*'"
_OF_AN_ADDRESS = r"(?i).*host(?:name)?|ip|address|server|user(?:name)?"
# Manual pages have a number in their brackets, and citations a key.
_OF_MANUALS = r"man(?:page)?|man(?:link|ref)|link[a-z]{3,}"
_OF_CITATIONS = r"cite(?:np)?|bibitem"


@TextCheck("MalformedMacro", shown=r"\[", made=(e.Call,))
def _in_another_form(output: Output) -> Iterator[Slip]:
    """Find a declared macro that has no template for the way that it is typed."""
    for call in output.elements:
        if not isinstance(call, e.Call) or call.template is not None or call.is_escaped:
            continue
        index, end = output.index_of(call.at[0]), output.index_of(call.at[1])
        if index is None or end is None or output.code_at(index):
            continue
        typed = output.typed(index, end + 1)
        fault = "the settings declare only its block form, which has two colons"
        if typed.startswith(f"{call.name}::"):
            fault = "with two colons it must stand alone, and have a template for a block"
        yield Slip(call.at, f"Readers see {quote(typed)} as typed: {fault}.")


@TextCheck("MalformedMacro", shown=r"\[")
def _undeclared(output: Output) -> Iterator[Slip]:
    declared = {call.name for call in output.elements if isinstance(call, e.Call)}
    for found in (*pattern(_WHOLE).finditer(output.prose), *_cut(output)):
        if (name := found["name"]) not in declared and _is_macro(found, output):
            yield _to_declare(name, "as typed", output.ends(*found.span()))


@TextCheck("MalformedMacro", typed=r":(?<=[a-z0-9_-]link:)", made=(e.Link,))
def _taken_for_links(output: Output) -> Iterator[Slip]:
    for link in output.elements:
        if isinstance(link, e.Link) and link.macro:
            yield _to_declare(link.macro, "as a plain link", link.at)


def _to_declare(name: str, how: str, at: Ends) -> Slip:
    message = (
        f"Readers see the macro '{name}' {how}, because Asciidoctor's extensions do not "
        "run. Give the AsciiDoc that stands for it under [macros] in the settings, such "
        f'as: {name} = "[.{name}]#{{text}}#".'
    )
    return Slip(at, message, name=RuleName.UNSUPPORTED, is_project_wide=True)


def _cut(output: Output) -> Iterator[re.Match[str]]:
    notes = (own.text for own in output.elements if isinstance(own, e.Footnote) and own.text)
    is_note = any(note.origins is output.origins for note in notes)
    for found in pattern(_CUT).finditer(output.prose):
        if is_note or isinstance(output.element(found.end() - 1), e.Link | e.Xref):
            yield found


def upsets_brackets(output: Output) -> bool:
    """Tell whether an extension's macro in a footnote or a link explains the unpaired brackets."""
    notes = (own.text for own in output.elements if isinstance(own, e.Footnote) and own.text)
    texts = output, *(Output(output.source, note, output.elements, "title") for note in notes)
    return any(_is_macro(found, text) for text in texts for found in _cut(text))


def in_undeclared_macro(output: Output, index: int) -> bool:
    """Tell whether a place in the prose is a part of an extension's macro."""
    macros = pattern(_WHOLE).finditer(output.prose)
    return any(own.start() <= index < own.end() and _is_macro(own, output) for own in macros)


def _is_macro(found: re.Match[str], output: Output) -> bool:
    name, target, text = found["name"], found["target"], found["text"].replace("\n", " ")
    embeds = found["block"] and re.match("https?://", target)
    if _is_slip_of_built_in(name) or (pattern(_NO_TARGET).fullmatch(target) and not embeds):
        return False
    if found["block"]:  # Elsewhere it is a name in some code, as "std::vector[]".
        is_alone = found[0] in output.string.split("\n") and output.place != "title"
        return is_alone and name not in ("tag", "end")
    if re.fullmatch(_OF_MANUALS, name) and target and re.fullmatch(r"\d\w?", text):
        return True
    if pattern(_NO_TEXT).fullmatch(text) or pattern(_OF_AN_ADDRESS).fullmatch(name):
        return False
    # With no target, "default:[none]" is likelier than a macro, unless the brackets hold words.
    has_words = re.match(r"[^\W\d_a-z][^\W\d_A-Z]|[^\W\d_]+ [^\W\d_]+ ", text)
    return bool(target or has_words or re.fullmatch(_OF_CITATIONS, name))


def _is_slip_of_built_in(name: str) -> bool:
    """Tell whether one wrong key, or the word before it, explains the name."""
    from rapidfuzz.distance import OSA

    name = name.lower()
    if name in BUILT_IN or name == "img" or name.endswith(("link", "xref")):
        return name in BUILT_IN or name == "img" or len(name) == len("link") + 1
    common = ("link", "xref", "image", "include", "ifdef", "ifndef", "ifeval", "endif")
    return any(OSA.distance(name, other) <= 1 for other in common)
