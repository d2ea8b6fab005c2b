"""Inline marks that found no partner, and so are printed."""

import re
import unicodedata
from collections.abc import Iterator

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.run import SYMBOLS, pattern
from docweir.formats.asciidoc.slips.output import CLOSES, MASK, OPENS, Output
from docweir.formats.asciidoc.slips.registry import TextCheck
from docweir.formats.asciidoc.slips.slip import Replacement, Slip, quote
from docweir.model.spaceless import SPACELESS, touching_pairs

OPEN_CODE = ("StrayBacktick", "StrayPlus")  # At a backtick, these put the code spans out of step.
_BY_SPACELESS = rf"(?:(?<={SPACELESS}.)|(?={SPACELESS}))"
_OUTSIDE_A_WORD = r"_(?<![^\W_]_(?=[^\W_]))"
_NAMES = {"`": "backtick", "*": "asterisk", "_": "underscore"}
# A mark that is named or used as a sign, as in "an asterisk (*)".
_MENTIONED = r"""\(`+\)|(["'])`+\1|(?i:back ?(?:tick|quote)s?|grave accent)[^`\n]{0,20}`+"""
_BEFORE_A_WORD = rf"""(?<![^\s(\["'<>:{OPENS}])"""
_AFTER_A_WORD = rf"""(?![^\s)\]"'.,:;!?{CLOSES}])"""
# Words that are stressed or start a phrase, and that nobody takes for a name.
_NO_NAME = "an?|the|your|not|no|must|only|never|always|do|does|cannot|should|both|every|and|or"
# What follows a label, and never the sign of a product.
_NO_FACTOR = r"(?=[.,:;!?)]|\Z|\s(?:to|and|or|in|on|at|from|for|under|with|the|then|when|if)\s)"
# What a wildcard selects by name, as in "the Parse* functions".
_NAMED_IN_CODE = "functions|methods|classes|packages|modules|variables|properties|commands|files"
_ASTERISK = (
    # Not "*.txt", "*nix", "a * b" or "name*", which are wildcards, signs and footnote marks,
    # or "*http.Client", which is a pointer.
    rf"{_BEFORE_A_WORD}(?!\*(?:BSD|NIX|Nix)(?:e?s)?\b[^*]*\Z)"  # Families of systems.
    rf"\*{{1,3}}(?=[{OPENS}]|[^\W\d_a-z](?!\w*\()|\d+ [a-z]{{3}}"
    rf"|[a-z]{{4}}(?!\w*\.[A-Z])|[a-z]+ [^*\n]*\*)"
    rf"|(?<=[^\W_]|[{CLOSES}:])\*\*{_AFTER_A_WORD}"
    rf"|(?<=[^_][{CLOSES}])\*{_AFTER_A_WORD}"
    rf"|(?<=[^\W_])\*[^\W_][^*\n]*\*{_AFTER_A_WORD}"
    rf"|(?<=[^\W_] )\* [A-Z][^*\n]{{0,60}}[^\s*]\*{_AFTER_A_WORD}"
    rf"|(?<=[{CLOSES}])\*(?=[A-Z][a-z][^*\n]*\*)|(?<=[a-z]\])\*(?=[A-Za-z]{{3}})"
    rf"|(?<=[a-z]{{2}})\*(?= (?:>|[{SYMBOLS}]) [{OPENS}])"
    rf"|(?<=[a-z]{{2}} )\* [A-Z][\w ]{{0,40}} \*{_NO_FACTOR}"
    rf"|{_BEFORE_A_WORD}\*(?=(?:{_NO_NAME}) [a-z])"
    # After a name in camel case, as in "getItem*", it is a wildcard.
    rf"|(?<=[ \n(])(?![a-z]+[A-Z][a-z]{{2}})"
    rf"[^\W_]+[a-z]\.?\*(?! (?:{_NAMED_IN_CODE})\b)(?=[ ,] ?[a-z]|\.\Z|: )"
    r"|\A[A-Z][a-z ]+:\*(?= )"
)
# A table of fields gives the type of a pointer so: "*bool", "*GenericMap", or a link to the type.
_POINTER = (
    r"\*(?:[a-z][\w.]*|[A-Z](?=\w*[a-z])\w*[A-Z]\w*"
    r"|<<[^\s,*]+(?:, ?[\w.]+)?>>|(?:xref|link|https?):[^\s*]+\[[\w.]*\])"
)
_UNDERSCORE = (
    # Not "_id" or "PREFIX_", which are names, or "<host>_<port>", where it joins two parts.
    rf"{_BEFORE_A_WORD}(?!(?<=>)_<)__?(?=[{OPENS}<]|[A-Z][a-z]+\b"
    rf"|(?:{_NO_NAME}) [a-z]|[a-z]+(?:-[a-z]+)+(?![\w./-]*[_/.]\w)"
    rf"|[A-Za-z][A-Za-z -]{{0,60}} _(?![\w{OPENS}]))"
    rf"|(?<=[a-z] )(?:[A-Z][a-z]+ [A-Z][a-z]+|{_NO_NAME})_(?= [a-z])"
    rf"|(?<=[{OPENS}])_(?=[A-Za-z][a-z]+ [A-Za-z ]+[{CLOSES}])"
    rf"|(?<=[a-z] )[A-Za-z][a-z]+_(?=[{CLOSES}])"
    r"|(?<=\[replaceable\])_"
    rf"|(?<=[>{CLOSES}])__?{_AFTER_A_WORD}"
    r"|_<[^<>\s]+>_(?![<\w])|(?<=[:;])_[a-z]+_(?!\w)|(?<= [a-z]{2})_[a-z]+_(?= )"
    rf"|(?<= [A-Za-z][a-z])[a-z]*_(?=[.,:;)](?:\s|\Z))"
)
# In code, an underscore next to a placeholder may be part of a name, as in "<host>_<port>".
_PLACEHOLDER = (
    r"(?<![^\W_]|>)__?<[^<>\n]+>(?!_*[<{]|_+[^\W_])_*|(?<!>)_<[^<>\n]+>_(?![<\w{])"
    r"|(?<![\w>])<[^<>\n]+>__?(?![\w<*{])"
)
_HALF_PASSED = (
    r"\+(?!(?:quotes|attributes|macros|replacements)$)[A-Za-z_{][^+]{5,}"
    r"|(?!(?:quotes|attributes|macros|replacements)\+)[^+\\\[(]{5,}[A-Za-z}]\+"
)
_PLUS = (
    (
        r"(?<=[a-z]{2}[a-z.:,)]|..[" + CLOSES + r"]|.[" + CLOSES + r"][.:])\+$",
        "A line break needs a space before its '+', and a continuation is a line of its own.",
    ),
    (
        r"(?<=[a-z" + CLOSES + r"][.:] )\+(?= [A-Z])|(?:(?<=[.:]\n)|\A)\+(?= ?[A-Z\[][A-Za-z])",
        "Put the '+' on a line of its own to attach the text to a list item, or remove it.",
    ),
)
_STRUCK = rf"(?<![\w~])(?:[{OPENS}]~\w+[{CLOSES}]~|~~\w[^~\n]*\w~~)(?![\w~])"
_IN_A_VALUE = r"(?<![\w\\])([*_`])(?=[^\s*_`])[^*_`\n]*[^\s*_`]\1(?!\w)"


@TextCheck("StrayBacktick", shown="`", most=1)
def _backticks(output: Output) -> Iterator[Slip]:
    live = pattern(_MENTIONED).sub(lambda found: MASK * len(found[0]), output.live)
    for found in re.finditer("`", live):
        index = found.start()
        if (code := output.code_at(index)) is None:
            yield _unpaired(output, index)
        elif (content := live[code.start + 1 : code.end]).strip("`"):
            is_doubled = output.source.startswith("``", output.origins[code.start])
            if not is_doubled or content.count("`") % 2:
                stray = code.start if live[index - 1] in " \n(" else index
                yield _unpaired(output, stray, code.start)
        elif live[code.start - 1 : code.start].strip(" \n("):
            yield _unpaired(output, index)  # A fence, at the end of a line of text.


@TextCheck("StrayAsterisk", shown=rf"\*|{_OUTSIDE_A_WORD}", made=(e.Styled,))
def _opened_twice(output: Output) -> Iterator[Slip]:
    """Find an open mark that takes the closer of the next pair, whose opener is then printed."""
    for stretch in output.stretches:
        mark = {"strong": "*", "emphasis": "_"}.get(stretch.style or "")
        second = pattern(rf"(?<=\s)[{mark}](?=\w[^\s*]*(?: [^\s*_]+){{0,4}}\Z)") if mark else None
        if second and (found := second.search(output.prose, stretch.start, stretch.end)):
            message = (
                f"Readers see the {_NAMES[found[0]]} in {quote(output.word_at(found.start()))}, "
                f"because the one in {quote(output.word_at(stretch.start))} is not closed. "
                "Add its partner."
            )
            name = "StrayUnderscore" if mark == "_" else ""
            yield Slip(output.ends(stretch.start, found.end()), message, name=name)


@TextCheck("StrayAsterisk", shown=rf"\*{_BY_SPACELESS}|_{_BY_SPACELESS}", most=1)
def _without_spaces(output: Output) -> Iterator[Slip]:
    """Find a pair of single marks that touches a word in a script that has no spaces."""
    for found in touching_pairs(output.prose):
        slip = _unpaired(output, found.start("mark"))
        yield slip._replace(name="StrayUnderscore" if "_" in found["mark"] else "")


@TextCheck("StrayAsterisk", shown=r"\*")
def _asterisks(output: Output) -> Iterator[Slip]:
    if found := pattern(_ASTERISK).search(prose := output.prose):
        index = prose.index("*", found.start())
        is_wildcard = re.search(r"(?i)wildcard|asterisk|pattern|glob\b", prose)
        is_note = prose.startswith("\n*", index - 1) and re.search(r"\w\*", prose[:index])
        is_pointer = output.place == "cell" and pattern(_POINTER).fullmatch(output.source)
        if not (is_wildcard or is_note or is_pointer):
            is_lone = index == 0 and output.source.count("*") == 1
            yield _unpaired(output, index)._replace(may_be_note=is_lone)


@TextCheck("StrayUnderscore", shown=_OUTSIDE_A_WORD)
def _underscores(output: Output) -> Iterator[Slip]:
    if found := pattern(_UNDERSCORE).search(output.prose):
        yield _unpaired(output, output.prose.index("_", found.start()))


@TextCheck("ForeignMarkup", shown="~")
def _struck_through(output: Output) -> Iterator[Slip]:
    if found := pattern(_STRUCK).search(output.prose):
        message = "Readers see lowered text between tildes. Write '[.line-through]#text#'."
        yield Slip(output.ends(*found.span()), message)


def _unpaired(output: Output, index: int, opener: int | None = None) -> Slip:
    """Say why a mark is printed. `opener` starts the code that ran on over it, if any did."""
    source, origin = output.source, output.origins[index if opener is None else opener]
    mark = source[origin]
    seen = f"Readers see the {_NAMES[mark]} in {quote(output.word_at(index))} as typed"
    if opener is not None:
        seen = f"Readers see a backtick, and the text after {quote(output.word_at(index))} as code"
    at = (output.origins[index],) * 2
    m = re.escape(mark)
    if opener is None and re.compile(r"(?<=[a-z])`(?:s|t|re|ll|ve)\b").match(source, origin):
        return Slip(at, f"{seen}. Use an apostrophe.", ((origin, origin + 1, "'"),))
    pair = re.compile(rf"(?<!{m}){m}([^{m}\n]{{1,120}}){m}(?!{m})").match(source, origin)
    # A lone asterisk may be a wildcard or a note's sign, and an underscore a part of a name.
    is_guess = mark == "_" or (mark == "*" and source.count(mark) % 2 == 1 and "**" not in source)
    message = f"{seen}: it has no partner. Add the other one, or remove it."
    alone = Slip(at, message, is_guess=is_guess)
    if pair is None:
        return alone
    fix: tuple[Replacement, ...]
    inner, before, after = pair[1], source[origin - 1 : origin], source[pair.end() :][:1]
    if inner.endswith(" ") and re.match(r"[^\W_]|[-<{/$]", after):
        return Slip(at, f"{seen}: it is not closed before the next pair. Add its partner.")
    if inner != inner.strip():
        meant = f"{mark}{inner.strip()}{mark}"
        is_plain = inner.strip() and not before.isalnum() and not after.isalnum()
        fix = ((*pair.span(), meant),) if is_plain and inner.count(" ") < 5 else ()
        return Slip(at, f"{seen}, because of a space inside the pair. Write {quote(meant)}.", fix)
    touching = next((c for c in (before, after) if re.match(r"[\w;:}<>&\"']", c)), None)
    if touching is None:
        return alone
    meant = f"{mark}{pair[0]}{mark}"
    advice = f"Add a space, or double the marks: {quote(meant)}."
    is_plain = " " not in inner and re.match(r"s\b", source[pair.end() :])
    fix = ((*pair.span(), meant),) if is_plain else ()
    if any(unicodedata.east_asian_width(c) == "W" for c in (touching, inner[0])):
        fix = _doubled(source, mark)  # In a script without spaces, there is no other way.
    is_cited = source[0] == source[-1] == touching == '"'  # Such as a program's output.
    message = f"{seen}, because the pair touches '{touching}'. {advice}"
    return Slip(at, message, fix, is_guess=is_cited)


def _doubled(source: str, mark: str) -> tuple[Replacement, ...]:
    """Double each pair of single marks that touches a word, if all the marks are in pairs."""
    pairs = list(re.finditer(rf"[{mark}][^\s{mark}](?:[^{mark}\n]*[^\s{mark}])?[{mark}]", source))
    if 2 * len(pairs) != source.count(mark) or mark * 2 in source:
        return ()
    touches = re.compile(r"(?<=[\w;:}])|(?s:.).*?[" + mark + r"]\w")
    return tuple(
        (*pair.span(), f"{mark}{pair[0]}{mark}")
        for pair in pairs
        if touches.match(source, pair.start(), pair.end() + 1)
    )


@TextCheck("StrayPlus", shown=r"\+")
def _plus_signs(output: Output) -> Iterator[Slip]:
    for _, start, end in output.code:
        content = output.live[start + 1 : end]
        # In a sentence or a list of values, "+Name" may well switch something on.
        is_switch = (output.place == "item" and start == 0 and content.startswith("+")) or (
            re.match(r"\+[A-Z]", content) and output.string.startswith(" ", start - 1)
        )
        is_link_text = isinstance(output.element(end + 1), e.Link | e.Xref)
        half = r"\+[A-Za-z][^+]+|[\w.-]{2,}[a-z]\+" if is_link_text else _HALF_PASSED
        if " " not in content and not is_switch and pattern(half).fullmatch(content):
            message = (
                f"Readers see the '+' in {quote(output.typed(start + 1, end))}: it has no partner. "
                "Put a '+' inside both backticks, or inside neither."
            )
            yield Slip(output.ends(start, end + 1), message, is_guess=True)
    for source, advice in _PLUS:
        if found := pattern(source).search(output.prose):
            yield Slip(output.ends(*found.span()), f"Readers see this '+' as typed. {advice}")


@TextCheck("StrayUnderscore", shown="_<|>_")
def _placeholders(output: Output) -> Iterator[Slip]:
    for _, start, end in output.code:
        if found := pattern(_PLACEHOLDER).search(output.live[start + 1 : end]):
            low, high = start + 1 + found.start(), start + 1 + found.end()
            meant = f"__{found[0].strip('_')}__"
            message = (
                f"Readers see the underscores in {quote(output.typed(low, high))}, and no italics. "
                f"Write {quote(meant)}."
            )
            yield Slip(output.ends(low, high), message, is_guess=found[0][0] != found[0][-1])


@TextCheck("StrayUnderscore", typed="__<", made=(e.Shielded,), most=1)
def _passed_placeholders(output: Output) -> Iterator[Slip]:
    for _, element in output.tokens(e.Shielded) if "+" in output.source else ():
        if found := re.search(r"__<[^<>\n]+>__", element.content.string):
            message = (
                f"Readers see the underscores in {quote(found[0])}, and no italics, because it is "
                "in a passthrough. End the passthrough before it."
            )
            yield Slip(element.content.ends(*found.span()), message)


@TextCheck("StrayBackslash", shown=r"\\", most=1)
def _backslashes(output: Output) -> Iterator[Slip]:
    """Find a backslash that escapes nothing, and is no part of a Windows path or a pattern."""
    for found in pattern(r"(?<!\S)[\w(]*(\\)[*_#\[<][^\s\\]*(?!\S)").finditer(output.prose):
        if output.is_typed(index := found.start(1)):
            message = (
                f"Readers see the backslash in {quote(output.word_at(index))}, because there is "
                "no markup here for it to escape. Remove it."
            )
            yield Slip(output.ends(index, index + 1), message)


@TextCheck("MarksInValue", shown=rf"\*|`|{_OUTSIDE_A_WORD}", typed=r"\{", most=1)
def _marks_in_values(output: Output) -> Iterator[Slip]:
    for found in pattern(_IN_A_VALUE).finditer(output.string):
        start, end = found.span()
        first, last = output.ends(start, end)
        is_whole = last - first == end - start - 1
        if is_whole and first >= len(output.source) and not output.code_at(start):
            message = (
                f"Readers see {quote(found[0])} with its marks, because attributes are expanded "
                "after the marks are paired. Define the value as 'pass:quotes[...]'."
            )
            yield Slip((first, last), message)
