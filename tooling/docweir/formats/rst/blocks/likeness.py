"""Whether lines look like code, or like prose with markup, whatever they are read as."""

import re
from collections.abc import Sequence
from functools import lru_cache

_END = 150
# Inline markup of rST's own. Backticks alone may be a shell's, and asterisks anything.
_INLINE_MARKUP = re.compile(
    r"(?<![\w`])``[^`\s][^`]*``(?![\w`])|(?<![\w:]):[a-z][\w:+.-]*:`[^`]+`|`[^`]+`__?(?!\w)"
)
_WEAK_MARKUP = re.compile(r"(?<!\S)(?:\*\*[A-Za-z][\w ]*\*\*|[a-z][a-z-]+[a-z]_)(?=[ .,]|$)")
_WORDS = re.compile(r"(?:\b[A-Za-z']+,? ){3}[A-Za-z']+")
_CODE_LINE = re.compile(
    r"""
      [$%]\ [\w./~\#]                                # a prompt
    | (?:sudo|git|pip3?|apt(?:-get)?|dnf|yum|brew|cd|mkdir|curl|wget|docker|kubectl|npm|cmake
        |export|python3?|php|composer|\./[\w.-]+)
        \ (?!(?:is|and|or|to|will|can|has)\b)\S.*(?<![a-z][.:,])$
    | <\?\w | </?[A-Za-z][\w:-]*(?:\ [\w:-]+=.*)?/?>(?:.*>)?$
    | [\]})]+[;,]?$ | .*(?:^|[\ (=])[{\[]$
    | .*(?:\)|[=$].*\S);$
    | ["'][^"']+["']\ ?(?::|=>)\ *\S
    | //\ | /\* | \#include\b | \#define\b | \#!/
    | import\ [\w.]+(?:\ as\ \w+)?;?$ | from\ [\w.]+\ import\ | use\ [\w\\]+;$
    | (?:(?:async\ )?def|class)\ \w+(?:\(.*\))?:$
    | \$?[A-Za-z_][\w.\[\]'"]*\ ?=\ ?(?:\S+|[\["'({].*|[\w.]+\(.*)$
    | [A-Za-z_$][\w.:>-]*\(.*\)$
    | \{[{%].*[%}]\}$
    """,
    re.VERBOSE,
)
_SETTING = re.compile(r"(?:- )?[a-z_][\w.-]*:(?: +(?:\S+|[\[{\"'].*))?$|#(?!\.) ?\S")
_SENTENCE_START = re.compile(r"(?:(?:[-*]|\d+\.|#\.) )?[A-Z][a-z]*,? ")
_STARTS_MARKUP = re.compile(
    r"[-*+•] |\(?(?:\d+|[a-zA-Z#])[.)] |\.\.(?: |$)|>>>|[:|`*\"“']|[+=][-=]|--?\w\S*(?: \S+)?  |"
    r"<?\w+://\S+$|\S+@\S+$"
)
_CODE_SIGN = re.compile(
    r"(?<!\S)--?[A-Za-z]|\w/\w\S*[/.]\w|(?<!\S)[~.]*/\w|\w:?=\S|\w_\w|\$\w|[{}]|\w\("
    r"|^[a-z][\w.-]*:(?: \S+)?$|[├└]──"
)
_SENTENCE = re.compile(r"(?:\b[A-Za-z']+,? ){5}[a-z']+\b|^[A-Z][a-z]+ [a-z]+[ ,:]")
_PROMPT = re.compile(r"\$ [a-z./~#]\S*(?: |$)")
_COMMENT = re.compile(r"\s*(?:#|//|/?\*|--|;|\"|'|<|\||>|\$|%|\{)")
_ABOUT_RST = re.compile(
    r"\b(?:reStructuredText|reST|RST|rST|[Dd]ocstrings?|[Dd]ocutils|Sphinx|sphinx)\b"
    r"|(?:highlight|code-block|code|sourcecode):: *(?:re?st|restructuredtext)\b"
)


def _shown(lines: Sequence[str]) -> list[str]:
    """Of a very long line its two ends are enough, and keep the patterns quick."""
    stripped = filter(None, map(str.strip, lines))
    return [line if len(line) < 2 * _END else line[:_END] + line[-_END:] for line in stripped]


def is_code(lines: Sequence[str]) -> bool:
    """Most of the lines are commands, statements or settings, and none has markup."""
    shown = _shown(lines)
    if not shown or shown[0].startswith((".. ", ">>>")) or _INLINE_MARKUP.search(" ".join(shown)):
        return False
    if any(line.endswith("::") or line.startswith(".. ") for line in shown):
        return False
    if _PROMPT.match(shown[0]):
        return True
    code = sum(1 for line in shown if _CODE_LINE.match(line))
    # A line such as "name: value" is code only where they nest, as in YAML.
    if len(shown) > 2 and any(line[:1] == " " for line in lines):
        settings = sum(1 for line in shown if _SETTING.match(line) and not _CODE_LINE.match(line))
        code += settings if code + settings >= len(shown) - 1 else 0
    return code * 2 > len(shown)


def is_no_prose(lines: Sequence[str]) -> bool:
    """Weaker than `is_code`: it has options, paths or the like, and no sentence or markup."""
    shown = _shown(lines)
    if not shown or _STARTS_MARKUP.match(shown[0]) or _INLINE_MARKUP.search(" ".join(shown)):
        return False
    code = [line for line in shown if not line.startswith(("#", "//"))]
    if any(line.endswith("::") or line.startswith(".. ") for line in code):
        return False
    if _SENTENCE.search(shown[0]) or re.search(r"(?<![\w=])`\S[^`]*`", " ".join(code)):
        return False
    sentences = sum(1 for line in code if _SENTENCE.search(line))
    return (
        sum(1 for line in code if _CODE_SIGN.search(line)) * 2 >= max(len(code), 1) > sentences * 4
    )


def is_command(line: str) -> bool:
    return _PROMPT.match(line) is not None and not _INLINE_MARKUP.search(line)


def first_marked_up_sentence(lines: Sequence[str]) -> int | None:
    """The first line of a sample that starts a sentence with markup, in no comment or string."""
    if any('"""' in line or "'''" in line or "/*" in line for line in lines):
        return None
    is_list = re.match(r"[-*] [A-Z]", lines[0]) is not None
    if is_list and len(_WEAK_MARKUP.findall(" ".join(lines))) > 1:
        return 0
    start = 0  # Of the paragraph under way.
    for index, line in enumerate(lines):
        if not line:
            start = index + 1
        elif _INLINE_MARKUP.search(line) and not _COMMENT.match(line.removeprefix("* ")):
            opening = _INLINE_MARKUP.sub("X", lines[start])
            is_quoted_output = start == 0 and not is_list and "" not in lines and ":`" not in line
            if _SENTENCE_START.match(opening) and _WORDS.search(opening) and not is_quoted_output:
                return start
    return None


@lru_cache(maxsize=1)
def is_about_rst(page: str) -> bool:
    """Such a page shows markup in its samples on purpose."""
    return _ABOUT_RST.search(page) is not None
