"""Markup that is still in the text that readers get, and characters that never reach them.

Each function takes a string in which all that is not plain text is blanked out with `USED`.
"""

import re
from collections.abc import Iterator

from docweir.formats.rst_myst.printed import NO_ROLE, Slip
from docweir.formats.rst_myst.roles import KNOWN_ROLES

_AS_TYPED = "reaches readers as typed."
_WRITE_A_LINK = "Write `text <address>`_."
_FOREIGN = [
    (check, trigger, re.compile(pattern), message)
    for check, trigger, pattern, message in (
        (
            "ForeignMarkup",
            "](",
            r"!?(?<![\w\]])\[[^\[\]]+\]"
            r"\((?:https?://|[\w./-]*(?:[/#]|\.(?:md|rst|html|png)\b))[^\s()]*\)",
            f"This Markdown link {_AS_TYPED} {_WRITE_A_LINK}",
        ),
        (
            "ForeignMarkup",
            "://",
            r"\[[^\[\]]+\] ?<https?://[^\s<>]+>|\[https?://[^\s\[\]]+ [^\[\]]+\]|\[[^\[\]|]+\|https?://"
            r"|\[[^\[\]]+\] \(https?://[^\s()]+\)|<https?://[^\s<>]+>__?(?!\w)",
            f"This link is not in rST's form, and {_AS_TYPED} {_WRITE_A_LINK}",
        ),
        (
            "ForeignMarkup",
            "[",
            r"(?<![\w\]\[])\[\[[A-Za-z][\w |#-]{3,}\]\]"
            r"|(?<![\w\]\[])\[[A-Z][a-z]+(?:-[A-Za-z][a-z]+){2,}\]",
            f"This wiki link {_AS_TYPED} Write :doc:`page`, or `text <address>`_.",
        ),
        (
            "ForeignMarkup",
            "<",
            r"<(b|i|em|strong|code|tt|sub|sup|kbd|u)>[^<>]*\w[^<>]*</\1>|<a href=[^<>]+>[^<>]+</a>"
            r"|(?<=[\w.:])<br ?/?>|^<br ?/?>$|^<!--",
            f"This HTML {_AS_TYPED} Use rST's own markup, or a 'raw' directive.",
        ),
        (
            "ForeignMarkup",
            "&",
            r"(?<=\w)&(?:nbsp|amp|mdash|ndash|rsquo|reg|trade|[a-zA-Z](?:acute|uml|grave));(?=.?\w)"
            r"|&lt;\w+&gt;|(?<=\w )&[mn]dash;(?= \w)",
            f"This HTML entity {_AS_TYPED} Type the character itself.",
        ),
        (
            "ForeignMarkup",
            "_",
            # "help _at_ example.org" hides an address from robots.
            r"(?<![^\s(])_(?![Aa]t_|[Dd]ot_)[A-Za-z][a-z]+(?: [a-z]+){0,5}_(?![^\s.,:;)])(?<!__)",
            f"This Markdown emphasis {_AS_TYPED} Write *text*.",
        ),
        (
            "MalformedLink",
            "]_",
            r"(?<=[\w.)])\[(?:\d+|\*|#[\w-]*)\]_(?!\w)",
            f"This footnote's mark {_AS_TYPED} Put a space, or '\\ ', before it.",
        ),
        (
            "BlockInLine",
            "::",
            r"(?<=\S )\.\. [a-z][\w-]+::(?= |$)|(?<=\w\.)\.\. [a-z][\w-]+::(?= |$)",
            f"A directive inside a paragraph {_AS_TYPED} Put a blank line before it.",
        ),
    )
]
# Text about templates, HTML and identifiers has these on purpose.
_MAY_BE_MEANT = ("[", "&", "_")
_PLAIN_LINK = re.compile(r"\[([^\0`*<>\n]+)\]\((https?://[^\0]+[^_])\)")
_BARE_ROLE = re.compile(r"(?<![^\s(]):((?:py:)?[a-z]+):(?=[\w'\"<~/‘´])")
_ESCAPED_LETTER = re.compile(r"\\(?:([A-Za-z0-9])|.)", re.DOTALL)


def foreign(seen: str) -> Iterator[Slip]:
    """Find Markdown, HTML and wiki markup, and rST's own where it cannot stand."""
    for check, trigger, pattern, message in _FOREIGN:
        if trigger in seen and (found := pattern.search(seen)):
            link = _PLAIN_LINK.fullmatch(found[0])
            corrected = f"`{link[1]} <{link[2]}>`__" if link else ""
            yield Slip(*found.span(), message, check, corrected, trigger not in _MAY_BE_MEANT)
    for role in _BARE_ROLE.finditer(seen) if ":" in seen else ():
        if role[1] in KNOWN_ROLES:
            advice = f"Write :{role[1]}:`text`, with backticks."
            yield Slip(*role.span(), f"{NO_ROLE} {advice}", "MalformedRole")


def backslashes(source: str, start: int, end: int) -> Iterator[Slip]:
    """Find a backslash before a letter, which escapes nothing and is dropped all the same."""
    for escape in _ESCAPED_LETTER.finditer(source, start, end):
        at, rest = escape.start(), source[escape.start() + 1 : end]
        if not escape[1] or (at == start > 0 and source[at - 1] in "`*|_"):
            continue  # As in "``list``\\s", which only ends the markup.
        starts_line = at == 0 or source[at - 1] == "\n"
        if (starts_line and re.match(r"\w{1,4}[.)]", rest)) or re.match(r"\w+://|[\w.-]+@\w", rest):
            continue  # It keeps a list or a link from starting.
        message = "Readers do not see this backslash, which escapes the letter after it."
        advice = "Write two, or put the text in double backticks."
        yield Slip(at, at + 1, f"{message} {advice}", "LostBackslash")
        return
