"""Typed characters that reach nobody, because they paired up as markup by accident."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.run import SYMBOLS, TOKEN, pattern
from docweir.formats.asciidoc.slips.output import Output, Stretch
from docweir.formats.asciidoc.slips.registry import TextCheck
from docweir.formats.asciidoc.slips.slip import Replacement, Slip, quote
from docweir.model import RuleName

_MAY_VANISH = (
    r"\+|\^|~|_(?<![^\W_]_(?=[^\W_]))|#(?<![^\W_]#(?=[^\W_]))|\((?:\(|[CR]\)|TM\))"
    r"|<[-=>]|=[-=>]|-[-=>]|\][*`]|\*(?:(?<=[^\w\s]\*)|(?<=\w\*)[\w/`*]|(?<!\w\*)\W)"
)
_EFFECTS = {
    "strong": "bold",
    "emphasis": "italic",
    "mark": "highlighted",
    "superscript": "raised",
    "subscript": "lowered",
    "monospaced": "code",
}
# What writers mark on purpose starts and ends like a word, a placeholder or a quotation.
# In a grammar, it may end in a repetition, as in "[, name]*".
_STARTS_WELL = rf"""(?:[<\[{{("'$@%/.~\\-]|{TOKEN}){{0,4}}(?:\w|{TOKEN})"""
_ENDS_WELL = rf"""(?:\w|{TOKEN})(?:[>\]}}()"'”’:;,.?!%=]|{TOKEN}){{0,4}}(?:(?<=\])\*)?\Z"""
_DUNDER = r"init|main|name|file|all|version|pycache|future|metaclass|proto|class|dict|doc|str|call"
_TYPOGRAPHY = "—→⇒←⇐©®™"
_REPLACED = r"\s?(--|[-=]>|<[-=]|\((?:C|R|TM)\))"
_MENU_PATH = rf"[A-Z][\w ]* [{SYMBOLS}] [A-Z]"
_TAGS_OF_STYLE = r"</?(?:b|i|u|em|strong|mark|span|a|code|var|sub|sup|del|ins|br)\b"
# A tag that is passed through with a style of its own is meant for the browser.
_STYLED_BY_HAND = r"(?:\+\+\+|pass:\[)<([\w-]+)\s[^<>]*\bstyle="
# An ID may have capitals and colons. A role with those is likelier text, as in "[.NET]".
_ID_AND_ROLES = (
    r"\[(?:#(?:[^\W\d]|[{:])[\w{}:.-]*+ ?|\.?[a-z{][\w{}-]*+(?: |\.(?!\w))?|role=.*(?=\]))++#?\]"
)
# Attributes of blocks, which nobody means readers to see.
_OF_LAYOUT = r"\[(?:[hv]?align|float|width|height|style|colou?r)="


@TextCheck("AccidentalMarkup", typed=_MAY_VANISH, made=(e.Styled,), most=1)
def _from_addresses(output: Output) -> Iterator[Slip]:
    """Find marks that paired up before the links were found, and so left an address."""
    source = output.source
    styled = [s for s in output.elements if isinstance(s, e.Styled) and s.style in _EFFECTS]
    marks = sorted((origin, style.at) for style in styled for origin in style.at)
    for link in output.elements:
        if not isinstance(link, e.Link | e.Xref | e.Image) or link.at[1] >= len(source):
            continue
        first = link.at[0]
        target = re.compile(r"[^\s\[,>]*").match(source, first)
        assert target
        is_bare = isinstance(link, e.Link) and not source.startswith("[", target.end())
        for _, (start, end) in marks[
            bisect_left(marks, (first,)) : bisect_left(marks, (target.end(),))
        ]:
            is_inside = first < start < target.end() - 1 or (
                first < end < target.end() and not is_bare
            )
            if is_inside and (not is_bare or end < target.end() or source[start] != "`"):
                mark = source[end : end + 1]
                message = (
                    f"This link's target loses a '{mark}', which pairs up with another as markup. "
                    "Put the target between '++' and '++', as in 'link:++address++[text]'."
                )
                yield Slip((first, target.end() - 1), message)


@TextCheck("AccidentalMarkup", typed=_MAY_VANISH, made=(e.Styled,))
def _from_prose(output: Output) -> Iterator[Slip]:
    for stretch in output.stretches:
        if not isinstance(stretch.element, e.Styled) or _touches_code(output, stretch):
            continue
        if lost := _lost_brackets(output, stretch):
            yield lost
        elif stretch.style in _EFFECTS and _is_accident_in_prose(output, stretch):
            advice = "Put each word that has them between two '+', or a backslash before the first."
            message = f"{_paired_up(output, stretch)} {advice}"
            yield Slip(stretch.element.at, message, is_guess=_mark(output, stretch) in "^~#")


@TextCheck("AccidentalMarkup", typed=r"\+|\(\(", made=(e.Shielded, e.IndexTerm))
def _plus_signs_and_parentheses(output: Output) -> Iterator[Slip]:
    for found, advice in (
        (_passed_by_accident(output), "Write '{plus}' for each, or '{cpp}' for C++."),
        (_index_terms(output, r"[^()]*\)[^)]"), "Put a backslash before them."),
    ):
        for index, slip in found:
            if not output.code_at(index):
                yield Slip(slip.at, f"{slip.message} {advice}")


@TextCheck(RuleName.GARBLED_CODE, typed=_MAY_VANISH, made=(e.Styled,), needs_paired_code=True)
def _garbled_spans(output: Output) -> Iterator[Slip]:
    """Yield one slip for each cause. Marks that pair up across two spans spoil both."""
    spoilt: set[Stretch] = set()
    for index, other, slip in _garbled(output) if output.code else ():
        spans = [code for code in dict.fromkeys(map(output.code_at, (index, other))) if code]
        if spans and not spoilt.intersection(spans):
            spoilt.update(spans)
            fixes = [_passed_through(output, span) for span in spans]
            fix = tuple(filter(None, fixes)) if all(fixes) else ()
            message = f"{slip.message} Put the code between '`+' and '+`'."
            yield Slip(slip.at, message, fix)


def garbled_block(output: Output) -> Iterator[Slip]:
    """Find what vanishes from a code block whose `subs` allow markup."""
    by_hand = (rf"</?{name}[\s>]" for name in re.findall(_STYLED_BY_HAND, output.source))
    meant = "|".join((_TAGS_OF_STYLE, *by_hand))
    for element in output.elements:
        if isinstance(element, e.Html) and not re.match(meant, element.markup):
            message = (
                f"Readers do not see {quote(element.markup)}, which the browser takes for a tag. "
                "Keep the block's own substitutions with a '+', as in subs=\"+quotes\"."
            )
            yield Slip(element.at, message)
    advice = "Drop the block's subs, or add '+macros' and put these characters in 'pass:c[...]'."
    for _, _, slip in _garbled(output, in_block=True):
        yield Slip(slip.at, f"{slip.message} {advice}")


def _garbled(output: Output, *, in_block: bool = False) -> Iterator[tuple[int, int, Slip]]:
    """Yield what would be wrong in code: the indexes of its two ends, and the symptom."""
    for stretch in output.stretches:
        element, start, end = stretch
        if not isinstance(element, e.Styled) or not (in_block or _touches_code(output, stretch)):
            continue
        if lost := _lost_brackets(output, stretch):
            yield start, end, lost
        elif stretch.style in _EFFECTS and _is_accident_in_code(output, stretch):
            yield start, end, Slip(element.at, _paired_up(output, stretch))
    for index, slip in _passed_by_accident(output):
        yield index, index, slip
    for index, symbol in output.tokens(e.Symbol):
        shown = symbol.shown.strip("\u2009\u200b")
        code = output.code_at(index) if shown == "→" else None
        is_menu_path = code and pattern(_MENU_PATH).match(output.string, code.start + 1)
        typed = pattern(_REPLACED).match(output.source, output.origins[index])
        if typed and shown in _TYPOGRAPHY and not is_menu_path:
            message = f"Readers see and copy '{shown}' in place of '{typed[1]}'."
            yield index, index, Slip((typed.start(1), typed.end(1) - 1), message)
    for index, slip in _index_terms(output, ""):
        yield index, index, slip


def _index_terms(output: Output, content: str) -> Iterator[tuple[int, Slip]]:
    """Find double parentheses around text that starts like `content`."""
    for index, _ in output.tokens(e.IndexTerm):
        origin = output.origins[index]
        if re.match(rf"\(\({content}", output.source[origin:]):
            message = "Readers lose these double parentheses, which make an index term."
            yield index, Slip((origin, origin + 1), message)


def _touches_code(output: Output, stretch: Stretch) -> bool:
    return bool(output.code_at(stretch.start) or output.code_at(stretch.end))


def _paired_up(output: Output, stretch: Stretch) -> str:
    assert isinstance(stretch.element, e.Styled)
    mark = _mark(output, stretch)
    typed = quote(output.typed(stretch.start, stretch.end + 1))
    effect = _EFFECTS[stretch.element.style]
    return f"Readers lose each '{mark}' of {typed}: they pair up, and make the text {effect}."


def _mark(output: Output, stretch: Stretch) -> str:
    last = output.origins[stretch.end]
    mark = output.source[last : last + 1]
    doubled = mark * 2
    is_double = output.source.endswith(doubled, 0, last + 1) and output.source.startswith(
        doubled, output.origins[stretch.start]
    )
    return doubled if is_double else mark


def _parts(output: Output, stretch: Stretch) -> tuple[str, str, str]:
    """Return the character before the stretch, its content, and what follows."""
    string, (_, start, end) = output.string, stretch
    return string[start - 1 : start], string[start + 1 : end], string[end + 1 : end + 4]


def _is_accident_in_code(output: Output, stretch: Stretch) -> bool:
    before, content, after = _parts(output, stretch)
    if output.origins[stretch.end] >= len(output.source):
        return False
    code = output.code_at(stretch.start)
    if code != output.code_at(stretch.end):
        # "*`name*`" is only nested the wrong way round, and loses nothing.
        return not re.fullmatch(rf"{TOKEN}[^`]*|[^`]*{TOKEN}", content) or (
            len(pattern(TOKEN).findall(content)) > 1
        )
    if stretch.is_code:
        return before in ("=", "$") or ("\n" in content and stretch.start > 0)
    if after.startswith("<") and _mark(output, stretch) == "__":  # Italics between placeholders.
        return False
    if before == "<" and after.startswith(">") and re.fullmatch(r"\w+", content):  # A placeholder.
        return False
    if stretch.style == "superscript" and content in ("*", "†", "‡"):  # It points to a note.
        return False
    if stretch.style in ("superscript", "subscript"):
        return not re.fullmatch(r"[\w+-]+", content) or before in ("", " ") or after[:1].isdigit()
    if _mark(output, stretch) == "__" and not re.match(rf"[<\[{{]|{TOKEN}", content):
        is_dunder = re.fullmatch(_DUNDER, content) or after.startswith((".py", "("))
        # One letter is a variable, as in "port__n__speed".
        if re.fullmatch(r"[^\W\d_]", content) and not is_dunder:
            return False
        if is_dunder or after[:1].isalnum() or (before.isalnum() and not content.isalnum()):
            return True
    is_whole_span = code and code[1:] == (stretch.start - 1, stretch.end + 1)
    if is_whole_span and re.match(r"[^./].*\w", content):
        return False
    is_whole_line = after[:1] in ("", "\n") and before in ("", " ", "\n")
    if is_whole_line and re.match(r"(?:- )?\w.* \S", content):  # What to type, or what changed.
        return False
    return _is_ragged(before, content, after)


def _is_ragged(before: str, content: str, after: str) -> bool:
    if not before.strip() and not after[:1].strip() and re.fullmatch(r"\S*\w\S*", content):
        return False
    if content.startswith(".") and (content.endswith(".") or re.match(r"\.\w", after)):
        return True
    return not (pattern(_STARTS_WELL).match(content) and pattern(_ENDS_WELL).search(content))


def _is_accident_in_prose(output: Output, stretch: Stretch) -> bool:
    before, content, after = _parts(output, stretch)
    if output.origins[stretch.end] >= len(output.source) or stretch.is_code:
        return False
    mark = _mark(output, stretch)
    if mark == "__":
        # A placeholder, or a variable as in "v__NN__x".
        if re.match(rf"[<\[{{]|{TOKEN}|([A-Z])\1*\Z", content):
            return False
        in_words = before.isalnum() + after[:1].isalnum()
        is_ascii = (before + after[:1]).isascii()  # Scripts without spaces need the double marks.
        is_dunder = re.fullmatch(_DUNDER, content) and after.startswith((".py", "("))
        return bool(is_dunder) or (is_ascii and in_words > (0 if " " in content else 1))
    if mark in ("^", "~"):
        return bool(re.search(r"[/|$\\]", content)) and "[" not in content
    if mark == "*":  # Wildcards, as in "*.example.org and *.example.com" or "/*/logs/*".
        is_glob = re.match(r"[./)\"',]", content) and re.search(r"""[./("',]\Z""", content)
        if before == "." and content.endswith(".") and " " not in content:  # ".*name.*"
            return True
        return bool(is_glob) and bool(before.strip() or re.match(r"\.\w", after))
    return mark == "#" and bool(re.match(r"[)\"',]", content))


def _lost_brackets(output: Output, stretch: Stretch) -> Slip | None:
    """Find brackets right before a mark, which are taken for its role."""
    assert isinstance(stretch.element, e.Styled)
    first = stretch.element.at[0]
    found = re.compile(r"\[[^\]]*\]").match(output.source, first)
    if found is None or re.fullmatch(_ID_AND_ROLES, found[0]):
        return None
    if re.match(_OF_LAYOUT, found[0]):
        message = f"{quote(found[0])} has no effect: right before a mark, it is taken for a role."
        return Slip((first, found.end() - 1), message, is_guess=True)
    message = f"Readers lose {quote(found[0])}: right before a mark, it is taken for a role."
    return Slip((first, found.end() - 1), message)


def _passed_by_accident(output: Output) -> Iterator[tuple[int, Slip]]:
    """Find passthroughs that nobody meant, as in "C++ or C++"."""
    accident = (
        r"(?<=\w)\+\+(?=[\s,./)`-]|\d\d\b)(?s:.*?)\w\+\+"
        r"|(?<=`)\+[^+`]*[^+`\s]`[\s.,:;)>\]][^+]*\+"
        r"|(?<=[.\])])\+(?=[`)$/,])[^+]*[.\])]\+"
        r"|\+(?=[`)\"'],? )[^+]*[`(\"']\+(?=[`)\"'])"
        r"|\[[^\[\]]*[\w-]-\w[^\[\]]*\]\+(?<!x-\]\+)[^+]*\]\+"
        r"|(?<=[-\[])\+-? ?\][^+]*\[[^+]*\+"  # From a class of characters, as in "[-+]?[0-9]+".
        r"|\+[^+]*\[ ?-\+(?= ?\])"  # Or into one.
    )
    for index, _ in output.tokens(e.Shielded):
        if found := pattern(accident).match(output.source, output.origins[index]):
            message = f"Readers lose the plus signs of {quote(found[0])}: they pair up as markup."
            yield index, Slip((found.start(), found.end() - 1), message)


def _passed_through(output: Output, code: Stretch) -> Replacement | None:
    """Make the span a passthrough, unless it has references, escapes or placeholders to keep."""
    first, last = output.ends(code.start, code.end + 1)
    found = re.fullmatch(r"`([^`+{\\&\n]+)`", output.source[first : last + 1])
    if found is None or re.search(r"[_*]<|>[_*]|pass:|://|<<", found[1]):
        return None
    has_meant_style = any(
        code.holds(other.start) and other.style and not _is_accident_in_code(output, other)
        for other in output.stretches
    )
    return None if has_meant_style else (first, last + 1, f"`+{found[1]}+`")
