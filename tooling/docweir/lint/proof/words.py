"""Telling from the signs around a rewording that no format can take its words for markup."""

import re
from collections.abc import Sequence

from docweir.formats.protocol import Format
from docweir.lint.proof.compare import Rewording
from docweir.model import Prose
from docweir.prose.scopes import masked
from docweir.source import Span

_OLD = re.compile(r"(?:[^\W_]|[ ,.?'’/-])+")
_NEW = re.compile(r"(?:[^\W_]|[ ,.:'’/-])+")
_WORD = r"[^\W_]+(?:['’/-][^\W_]+)*"
# A colon may make a macro or a label of its word, unless nothing follows.
_WORDS = re.compile(rf"""(?:[("*]*{_WORD}[)"*,.;?]*(?::?\**\Z| (?!\Z)))+""")
_MAKES_A_SIGN = re.compile(r"([().;])\1|\(\w\w?\)")  # Such as "...", ";;" and "(C)".
# A line that starts otherwise, or has only one word, may be an item or a label.
_LINE_START = re.compile(rf"(?!\d){_WORD},? \S|\*+[^\W_]")
_CLOSED = re.compile(
    r"(`+)[^`\\]+\1|\[[^\[\]`\\]*\](?:\([^()`]*\)|(?!\())|<[\w-]*>|\{[\w-]*\}|\|[\w-]+\|"
)
_OPENS = re.compile(r"[`\[{<|+$\\]|\(\(")
# A link whose text is only shown, since it has no sign of an attribute list.
_LINK = re.compile(r"""(?<![^\s(])((?:link|xref|https?):[^\s\[\]`+]*)\[([^\[\]=,"\\^]+)(\^?\])""")
_STRAY = re.compile(r"[*\[\]]|<<|>>")  # Where readers see these, new words may complete markup.
_SPACE = re.compile(r"\s")
_UNDERLINE = re.compile(r".*\n(([^\w\s])\2+) *(?:\n|$)")


def are_only_words(
    prose: Prose, found: Sequence[tuple[int, Rewording]], place: Span, file: str, format: Format
) -> bool:
    """Tell whether plain words take the place of plain words, outside all markup but emphasis.

    `found` has each rewording with its offset in `prose.source`, which is at `place` in `file`.
    """
    is_running_text = prose.stands_alone and prose.kind in ("paragraph", "item", "cell", "header")
    if not (prose.source and is_running_text):
        return False
    if "table" in prose.within and format.has_aligned_tables:
        return False
    if _STRAY.search(masked(prose, " ")):
        return False
    fixed = prose.source.string + _SPACE.split(file[place.end :], 1)[0]  # A cell may touch it.
    growth, stretches = 0, []
    for offset, (_, old, new, _) in found:
        if not (_OLD.fullmatch(old) and _NEW.fullmatch(new)):
            return False
        start, growth = offset + growth, growth + len(new) - len(old)
        fixed = fixed[:start] + new + fixed[start + len(old) :]
        stretches.append((start, start + len(new)))
    if prose.kind == "item" and fixed.count(" ") < 2:
        return False  # It may become a mistyped title, such as ". Next steps".
    # The first line may come to fit the delimiter below it, as a title does.
    kept = len(fixed.partition("\n")[0]) - sum(end - start for start, end in stretches)
    if (underline := _UNDERLINE.match(file, place.start)) and kept <= len(underline[1]) + 2:
        return False
    if not format.has_named_links:
        fixed = _LINK.sub(lambda link: f"{'x' * len(link[1])} {link[2]}{'*' * len(link[3])}", fixed)
    return all(_stand_free(fixed, *stretch) for stretch in stretches)


def _stand_free(text: str, start: int, end: int) -> bool:
    """Tell whether the words neither touch markup, nor start a block, nor lie in a macro."""
    line = text.rfind("\n", 0, start) + 1
    first = max(text.rfind(" ", line, start) + 1, line)
    words = text[first:end] + _SPACE.split(text[end:], 1)[0]
    if not _WORDS.fullmatch(words) or _MAKES_A_SIGN.search(words):
        return False
    if words.endswith(":") and words[-2] != "*" and first + len(words) < len(text):
        return False
    if not any(map(str.isalpha, text[line:first])) and not _LINE_START.match(text, first):
        return False
    return not _OPENS.search(_CLOSED.sub("", text[:first]))
