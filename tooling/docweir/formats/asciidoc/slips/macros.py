"""Macros, links and block markup that are printed, wholly or in part.

The brackets of one broken macro can upset the next, so these checks are exclusive.
"""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.run import TOKEN, pattern
from docweir.formats.asciidoc.slips.output import CLOSES, MASK, OPENS, Output
from docweir.formats.asciidoc.slips.registry import TextCheck
from docweir.formats.asciidoc.slips.slip import Slip, quote
from docweir.formats.asciidoc.slips.undeclared import in_undeclared_macro, upsets_brackets
from docweir.model import nearest

_FORMS = {
    "link": "link:address[text]",
    "xref": "xref:id[text]",
    "image": "image:file[description]",
    "mailto": "mailto:address[text]",
    "footnote": "footnote:[text]",
    "anchor": "anchor:id[]",
    "pass": "pass:[text]",
    "video": "video::file[]",
    "kbd": "kbd:[keys]",
    "btn": "btn:[label]",
    "menu": "menu:File[Save]",
}
# What follows the name of a well-formed macro that needs `experimental`.
_OF_THE_UI = {"kbd": r":\[[^\]]+\]", "btn": r":\[[^\]]+\]", "menu": r":\w[^\[\n]*(?<! )\[[^\]]*\]"}
_MACRO = (
    r"(?:(?<![\w/:=-])|(?=(?:link|xref):\S+\[))(?:"
    rf"(?P<name>(?i:link|xref))::?(?:[^\s:{CLOSES}*_]\S*|(?<=xref:) +\S+"
    rf"| +[^\s{OPENS}]+\[|[ \n]+(?=[{OPENS}]))"
    r"|(?P<media>(?i:image|video))(?:::\S+|: ?\S+\.(?i:png|jpe?g|gif|svg|webp)\b\S*|:\S+\[)"
    r"|(?P<other>mailto|footnote|anchor|pass|kbd|btn|menu)(?:::?[^\s\[]*| ?: ?)\["
    r"|(?P<menu>menu):\w[^\[\n.]{0,40}\["
    r"|(?P<mail>mailto):(?=[\w.+-]+@\w)"
    r"|(?P<empty>link|xref)\[(?=[^\W\d][^\]]* )"
    r"|(?P<bare>footnote|kbd|btn)\[|(?P<ui>btn|kbd|menu):[A-Z]\w+"
    r"|(?P<stuck>(?i:link|xref))(?:;\w| ?\{[\w-]+\}| ?https?://)\S*\["
    r")"
)
# A name such as "menu:" may be prose, unless other markup is printed too.
_LEFT_BY_MACROS = (
    r"\[|\]|<|>|&|=|\^|\*|//(?<!://)|----|\.(?<=[.:] \.)[A-Z]"
    r"|:(?:(?<=(?i:link|xref):)|(?<=(?i:image|video):)|(?<=mailto:))"
)
# A target and its text, with no macro's name before them.
_NAMELESS = (
    r"(?<!\S)(?:[\w./#]+(?:-\w+){2,}|[\w./@:-]+\.(?:adoc|html)(?:#[\w-]+)?)"
    r"\[(?:[A-Z][^\]\n]*|[^\]\n ]* [^\]\n]*)?\]"
)
_NO_SCHEME = r"(\S{0,12}?)(?:https?(?::/*|;?//)|ttps?://|(?<![\w.])www\.)\w[^\s\[]*\["
_FOR_A_NEW_WINDOW = r"(?<!\S)[^\s\[{\x1a]*\[[^\[\]]{3,}(?:\^|window=\"?_blank\"?)\]"
# What belongs on a line of its own, in the middle of one.
_OUT_OF_LINE = (
    # Before a host and its port, two slashes start an address.
    (rf"(?<![:/\"'=({OPENS}])(?<!/ )//(?!\w+:\d)(?= ?[A-Za-z]+\b[ :])|\A//[/ ]", "A comment"),
    (
        # Between two words of a sentence, a bare style is only mentioned.
        r"(?!(?<=[a-z] )\[\w+\] [a-z])"
        r"\[(?:(?:id|role|cols|options|subs)=|source[,\]]|\.[a-z-]+\]|discrete\]|NOTE\]|IMPORTANT\]|WARNING\])",
        "An attribute list",
    ),
    (r"\|={3,}|(?<=[^\s=-])(?: ?-{4,5}| ?={4})$|(?<![^\n])={4}(?= ?\w)", "A delimiter"),
    (
        r"(?:(?<=[.:\]])|(?<=\A\S)|(?<=\A\S\S))(?<!=)={1,5}(?= [A-Z][a-z])"
        rf"|(?<=[.:] )={{2,5}}(?= [A-Z])|(?<=\A{TOKEN} )={{1,5}}(?= [A-Z])",
        "A heading",
    ),
    (
        r"(?<=[a-z][.:] )\.(?:Procedure|Prerequisites|Verification|Additional resources)\b",
        "A title",
    ),
    (
        r"(?<=[a-z][.:] )\*(?= [A-Z])|(?<=[a-z]{2}\.)\*(?= [A-Z][a-z]+ [a-z])"
        rf"|(?<= [Ss]ee )\*(?= [{OPENS}])",
        "A list item",
    ),
)
# An extension takes its macro out of another's brackets before those are read.
_INNER_MACRO = r"\[(?:[^\[\]]*\s)?(?!link:|xref:|image:|https?:|mailto:)[a-z]{2,}:[\w-]*\["
_MISSPELT = r"(?<![\w:\x1a])([a-z]{3,8})::?[^\s\[:][^\s\[]*\[[^\]\n]*\]"


@TextCheck("MalformedMacro", shown=_LEFT_BY_MACROS, is_exclusive=True)
def _named_macros(output: Output) -> Iterator[Slip]:
    prose = output.prose
    for found in pattern(_MACRO).finditer(prose):
        assert found.lastgroup
        typed_name = found[found.lastgroup]
        name, rest = typed_name.lower(), prose[found.end(found.lastgroup) :]
        if name == "link" and rest.startswith((": ", ":\n")) and not _is_split_link(output, found):
            continue
        if name in _OF_THE_UI and re.match(_OF_THE_UI[name], rest):
            message = (
                f"Readers see '{name}:' macros as typed, because the attribute 'experimental' "
                "is not set. Add ':experimental:' to the header, or to the settings."
            )
            yield Slip(output.ends(*found.span()), message, (), "DisabledSyntax", is_page_wide=True)
            continue
        yield _malformed(output, found, name, _fault(typed_name, rest))


@TextCheck("MalformedMacro", shown=r"\[", is_exclusive=True)
def _misspelt(output: Output) -> Iterator[Slip]:
    for found in pattern(_MISSPELT).finditer(output.prose):
        meant = "image" if found[1] == "img" else nearest(found[1], ("link", "xref", "image"), 0.7)
        if meant and meant != found[1]:
            yield _malformed(output, found, meant, f"there is no macro '{found[1]}'")


def _malformed(output: Output, found: re.Match[str], macro: str, fault: str) -> Slip:
    name = "MalformedLink" if macro in ("link", "xref", "mailto") else ""
    return output.printed(found, f": {fault}. Write '{_FORMS[macro]}'.", name)


def _is_split_link(output: Output, found: re.Match[str]) -> bool:
    """Tell whether "link: " is a macro with a space in it, and not a word of the sentence."""
    link = output.element(found.end())
    if link is not None and not (isinstance(link, e.Link) and not link.bare):
        return False
    before = output.prose[: found.start()]
    return found[0][0] == "l" and not re.search(
        r"(?i)\b(?:following|this|a|below|direct|download) \Z", before[-12:]
    )


def _fault(name: str, rest: str) -> str:
    """Say why the macro was not recognised. `rest` is all that follows its name."""
    if not name.islower():
        return "a macro's name is in lower case"
    if rest.startswith("::") and name in ("image", "video") and re.match(r"::\S+\[.*\]", rest):
        return "with two colons it must stand alone, after a blank line or a '+'"
    if not rest.startswith(":"):
        return "a colon must follow the macro's name"
    if rest.startswith("::") and name != "video":
        return "it has one colon too many" if name != "image" else "it must end in brackets"
    if rest.startswith((": ", ":\n")):
        return "no space may follow the colon"
    if re.match(r"[^\[\s]*\[", rest):
        return "its '[' is not closed" if "]" not in rest else "its parts are out of order"
    if re.match(r"\S+\s+\[", rest):
        return "no space may stand before its brackets"
    return "its target must have no spaces, and end in brackets"


@TextCheck("MalformedLink", shown=r"\[|\^", typed=r"\[", is_exclusive=True)
def _addresses(output: Output) -> Iterator[Slip]:
    """Find an address that was meant to have the text in the brackets next to it."""
    prose = output.prose
    for element, start, end in output.stretches:
        if _is_link(element) and re.match(r"\^(?![\w\[(])", prose[end + 1 : end + 3]):
            message = "Readers see the '^' after this link. Put it inside: 'address[text^]'."
            yield Slip(output.ends(end + 1, end + 2), message)
        if not isinstance(element, e.Link | e.Xref):
            continue
        if not (isinstance(element, e.Link) and element.bare) or output.source.endswith(
            "]", 0, element.at[1] + 1
        ):
            if re.match(r"\[(?!\d|\[)[^\]]*\]", prose[end + 1 :]):
                message = "Readers see brackets after this link. Keep only those with its text."
                yield Slip(output.ends(end + 1, end + 2), message)
        elif after := re.match(r"[.,)]?\[|\s+\[(?=[^\]\d][^\]]{2,}\])", prose[end + 1 :]):
            is_spaced = after[0][0].isspace()
            fault = f"'{after[0][0]}' stands before" if len(after[0]) > 1 else "no ']' closes"
            fault = "a space stands before" if is_spaced else fault
            message = (
                f"Readers see the bare address and then its text, because {fault} the '['. "
                "Write 'address[text]'."
            )
            first, last = output.ends(end + 1, end + 1 + after.end())
            yield Slip(element.at, message, ((first, last, ""),) if is_spaced else ())
        elif re.search(r"(?<![\w\]])\[[^\[\]]{3,}\]\Z", prose[max(start - 200, 0) : start]):
            message = "Readers see the link's text in brackets before it. Write 'address[text]'."
            yield Slip(element.at, message)
    for found in pattern(_NO_SCHEME).finditer(prose):
        if in_undeclared_macro(output, found.end() - 1):
            continue
        if MASK not in found[0] and "{" not in found[1]:
            advice = "Start it with 'link:https://', after a space."
            yield output.printed(found, f", and no link. {advice}")
    for found in (*pattern(_NAMELESS).finditer(prose), *pattern(_FOR_A_NEW_WINDOW).finditer(prose)):
        starts_a_line = prose[found.start() - 1 : found.start()] in ("", "\n")
        if found[0].startswith("include::") and starts_a_line and output.place == "paragraph":
            continue  # It was escaped, or it would have been read as a directive.
        advice = "Start it with 'xref:' or 'link:', or put braces around the name of an attribute."
        yield output.printed(found, f", and no link. {advice}")


@TextCheck("MalformedLink", shown="<<|>>", is_exclusive=True)
def _angled(output: Output) -> Iterator[Slip]:
    source = (
        r"(?<![\w<])<< ?(?!EO[FT]\b)[a-z_#][\w#.{}-](?:\w?(?:[,\[]|>>)|[\w#.{}-]{2,})"
        r"|(?<![\w<])<<[A-Z]\w*[a-z][\w.{}-]*[,\[]"
        r"|(?<![\w<])<[a-z_][\w#.{}-]*(?:,[^<>]*)?>>"
        r"|(?<!\S)[\w{}-]{4,},[^<>\n]*[^\s<>]>>|<<(?=[" + OPENS + "])"
    )
    if found := pattern(source).search(output.prose):
        yield output.printed(found, ", and no link. Write '<<id>>' or '<<id,text>>'.")


@TextCheck("MalformedAnchor", shown=r"\[\[", is_exclusive=True)
def _anchors(output: Output) -> Iterator[Slip]:
    advice = "An ID has only letters, digits, '_', '-', '.' and ':'."
    for found in pattern(rf"\[\[[^\W\d][^\[\]{{{MASK}]*\]\]").finditer(output.prose):
        if not output.is_escaped(found.start()):
            slip = output.printed(found, f", and it is no anchor. {advice}")
            yield slip._replace(is_guess=found[0] != output.prose)  # TOML and wikis have them too.


@TextCheck("BlockInLine", shown=r"\[|=|\*|//(?<!://)|----|\.(?<= \.)[A-Z]", is_exclusive=True)
def _block_markup(output: Output) -> Iterator[Slip]:
    for source, what in _OUT_OF_LINE:
        if (found := pattern(source).search(output.prose)) and not output.is_escaped(found.start()):
            seen = f"Readers see {quote(output.word_at(found.start()))} as typed."
            message = f"{seen} {what} must start a line of its own."
            yield Slip(output.ends(*found.span()), message, is_guess=found[0][0] in "/*")


@TextCheck("StrayBracket", shown=r"\[|\]", is_exclusive=True, needs_paired_code=True)
def _brackets(output: Output) -> Iterator[Slip]:
    """Find a square bracket without a partner, which is what most other broken macros leave."""
    # Not a bracket that is named, nor an interval such as "[0, 1)".
    innocent = (
        r"""\([\[\]]\)|(["'])[\[\]]\1|\[[\w.+ -]{1,12},[\w.+ -]{1,22}\)|\(-?\d[\d.]*, ?\w+\]"""
    )
    prose = pattern(innocent).sub(lambda found: MASK * len(found[0]), output.prose)
    opened: list[int] = []
    surplus = None
    for found in re.finditer(r"[\[\]]", prose):
        if found[0] == "[":
            opened.append(found.start())
        elif opened:
            opened.pop()
        elif surplus is None:
            surplus = found.start()
    index = opened[0] if surplus is None and opened else surplus
    if index is None or "\\]" in output.source or not output.is_typed(index):
        return
    if upsets_brackets(output) or _has_passed_partner(output, prose[index]):
        return
    if re.compile(r"(?<=[a-z] )\[ [a-z]").match(prose, index):  # A word of the sentence.
        return
    if pattern(_INNER_MACRO).search(output.source):
        return
    origin = output.origins[index]
    link = next((s for s in output.stretches if s.holds(index) and _is_link(s.element)), None)
    if link and opened:
        message = (
            "This link's text ends at the first ']', so readers see a bracket too many or lose "
            "one. Write '\\]' inside the text, or remove the surplus '['."
        )
    elif link is None and any(s.end == index - 1 and _is_link(s.element) for s in output.stretches):
        message = "Readers see a surplus ']' after this link. Remove it."
        yield Slip((origin, origin), message, ((origin, origin + 1, ""),) if not opened else ())
        return
    else:
        message = (
            f"Readers see the '{prose[index]}' in {quote(output.word_at(index))}, which has no "
            "partner. Remove it, or complete the macro that it belongs to."
        )
    yield Slip((origin, origin), message, is_guess=link is None)


def _has_passed_partner(output: Output, bracket: str) -> bool:
    """Tell whether the brackets are typed in pairs, and a passthrough prints this one's partner."""
    partner = "]" if bracket == "[" else "["
    return output.source.count("[") == output.source.count("]") and any(
        partner in passed.content.string for _, passed in output.tokens(e.Shielded)
    )


def _is_link(element: e.Element) -> bool:
    return isinstance(element, e.Link | e.Xref)
