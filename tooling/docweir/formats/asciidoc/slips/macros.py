"""Macros and cross-references that are printed, wholly or in part."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.run import pattern
from docweir.formats.asciidoc.slips.misplaced import foreign_markup, out_of_line
from docweir.formats.asciidoc.slips.output import CLOSES, MASK, OPENS, Output
from docweir.formats.asciidoc.slips.slip import Slip, quote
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
# A target and its text, with no macro's name before them.
_NAMELESS = (
    r"(?<!\S)(?:[\w./#]+(?:-\w+){2,}|[\w./@:-]+\.(?:adoc|html)(?:#[\w-]+)?)"
    r"\[(?:[A-Z][^\]\n]*|[^\]\n ]* [^\]\n]*)?\]"
)
_FOR_A_NEW_WINDOW = r"(?<!\S)[^\s\[{\x1a]*\[[^\[\]]{3,}(?:\^|window=\"?_blank\"?)\]"
# A title may be a target too, but it starts with a plain word.
_NO_TARGET = r"\A:[^:]|\A(?:xref|link):(?!:)|\[|\A\S+ \Z|\A[a-z0-9]+[_-]\S+\s+[a-z]"
_MISSPELT = r"(?<![\w:\x1a])([a-z]{3,8})::?[^\s\[:][^\s\[]*\[[^\]\n]*\]"


def printed_macros(output: Output, *, brackets_too: bool) -> Iterator[Slip]:
    """The first only, since the brackets of one broken macro can upset the next."""
    finders = [foreign_markup, _named_macros, _misspelt, _addresses, _angled, out_of_line]
    for slip in (slip for find in finders + [_brackets] * brackets_too for slip in find(output)):
        yield slip
        if not slip.is_page_wide:
            return


def _named_macros(output: Output) -> Iterator[Slip]:
    prose = output.prose
    for found in pattern(_MACRO).finditer(prose):
        assert found.lastgroup
        typed_name = found[found.lastgroup]
        name, rest = typed_name.lower(), prose[found.end(found.lastgroup) :]
        at = output.ends(*found.span())
        if name == "link" and rest.startswith((": ", ":\n")) and not _is_split_link(output, found):
            continue
        if name in _OF_THE_UI and re.match(_OF_THE_UI[name], rest):
            message = (
                f"Readers see '{name}:' macros as typed, because the attribute 'experimental' "
                "is not set. Add ':experimental:' to the header, or to the settings."
            )
            yield Slip(at, message, is_page_wide=True)
            continue
        seen = f"Readers see {quote(output.typed(*found.span()))} as typed"
        yield Slip(at, f"{seen}: {_fault(typed_name, rest)}. Write '{_FORMS[name]}'.")


def _misspelt(output: Output) -> Iterator[Slip]:
    for found in pattern(_MISSPELT).finditer(output.prose) if "[" in output.string else ():
        meant = "image" if found[1] == "img" else nearest(found[1], ("link", "xref", "image"), 0.7)
        if meant and meant != found[1]:
            seen = f"Readers see {quote(output.typed(*found.span()))} as typed"
            message = f"{seen}: there is no macro '{found[1]}'. Write '{_FORMS[meant]}'."
            yield Slip(output.ends(*found.span()), message)


def _is_split_link(output: Output, found: re.Match[str]) -> bool:
    """Whether "link: " is a macro with a space in it, and not a word of the sentence."""
    link = output.element(found.end())
    if link is not None and not (isinstance(link, e.Link) and not link.bare):
        return False
    before = output.prose[: found.start()]
    return found[0][0] == "l" and not re.search(
        r"(?i)\b(?:following|this|a|below|direct|download) \Z", before[-12:]
    )


def _fault(name: str, rest: str) -> str:
    """Why the macro was not recognised. `rest` is all that follows its name."""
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


def _addresses(output: Output) -> Iterator[Slip]:
    """An address that was meant to have the text in the brackets next to it."""
    prose = output.prose
    if "[" not in output.source:
        return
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
    for found in pattern(
        r"(\S{0,12}?)(?:https?(?::/*|;?//)|ttps?://|(?<![\w.])www\.)\w[^\s\[]*\["
    ).finditer(prose):
        if MASK not in found[0] and "{" not in found[1]:
            message = (
                f"Readers see {quote(output.typed(*found.span()))} as typed, and no link. "
                "Start it with 'link:https://', after a space."
            )
            yield Slip(output.ends(*found.span()), message)
    for found in (*pattern(_NAMELESS).finditer(prose), *pattern(_FOR_A_NEW_WINDOW).finditer(prose)):
        starts_a_line = prose[found.start() - 1 : found.start()] in ("", "\n")
        if found[0].startswith("include::") and starts_a_line and output.place == "paragraph":
            continue  # It was escaped, or it would have been read as a directive.
        message = (
            f"Readers see {quote(output.typed(*found.span()))} as typed, and no link. Start it "
            "with 'xref:' or 'link:', or put braces around the name of an attribute."
        )
        yield Slip(output.ends(*found.span()), message)


def _angled(output: Output) -> Iterator[Slip]:
    source = (
        r"(?<![\w<])<< ?(?!EO[FT]\b)[a-z_#][\w#.{}-](?:\w?(?:[,\[]|>>)|[\w#.{}-]{2,})"
        r"|(?<![\w<])<<[A-Z]\w*[a-z][\w.{}-]*[,\[]"
        r"|(?<![\w<])<[a-z_][\w#.{}-]*(?:,[^<>]*)?>>"
        r"|(?<!\S)[\w{}-]{4,},[^<>\n]*[^\s<>]>>|<<(?=[" + OPENS + "])"
    )
    if ("<<" in output.string or ">>" in output.string) and (
        found := pattern(source).search(output.prose)
    ):
        typed = quote(output.typed(*found.span()))
        message = f"Readers see {typed} as typed, and no link. Write '<<id>>' or '<<id,text>>'."
        yield Slip(output.ends(*found.span()), message)
    for found in pattern(rf"\[\[[^\W\d][^\[\]{{{MASK}]*\]\]").finditer(output.prose):
        if not output.is_escaped(found.start()):
            message = (
                f"Readers see {quote(output.typed(*found.span()))} as typed, and it is no anchor. "
                "An ID has only letters, digits, '_', '-', '.' and ':'."
            )
            yield Slip(output.ends(*found.span()), message)


def spoilt_xrefs(output: Output) -> Iterator[Slip]:
    """Cross-references that took too much for their target, or left a bracket behind."""
    for element, start, end in output.stretches:
        if not isinstance(element, e.Xref):
            continue
        if pattern(_NO_TARGET).search(element.target):
            message = (
                f"This link leads nowhere, because its target is read as {quote(element.target)}. "
                "Write 'xref:id[text]' or '<<id,text>>', with no space in or after the ID."
            )
            yield Slip(element.at, message)
        elif output.string[end - 1] == "^" and output.is_typed(end - 1):
            origin = output.origins[end - 1]
            message = "Readers see this '^': only a link can open a new window with it. Remove it."
            yield Slip((origin, origin), message, ((origin, origin + 1, ""),))
        elif (output.string[start - 1 : start] == "<") != (output.string[end + 1 : end + 2] == ">"):
            message = "Readers see a surplus angle bracket beside this link. Remove it."
            yield Slip(output.ends(max(start - 1, 0), end + 1), message)


def _brackets(output: Output) -> Iterator[Slip]:
    """A square bracket without a partner, which is what most other broken macros leave."""
    if "[" not in output.string and "]" not in output.string:
        return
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
    yield Slip((origin, origin), message)


def _is_link(element: e.Element) -> bool:
    return isinstance(element, e.Link | e.Xref)
