"""Emphasis in Chinese, Japanese and Korean, which put no space between a word and what follows."""

import re
from collections.abc import Iterator

SPACELESS = "[\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3]"
_PAIR = (
    r"(?<![\w*])(?P<before>[^\W_]*+)(?P<pair>(?P<mark>\*|__?)(?P<inner>[^\s*_][^*_\n]{0,120})"
    r"(?<!\s)(?P=mark))(?P<after>[^\W_]*+)(?![*_]\W|[./]\w| ?=)"
)


def touching_pairs(seen: str) -> Iterator[re.Match[str]]:
    """Yield the pairs of asterisks or underscores that touch such a word, and so are printed.

    The groups "pair" and "mark" have a pair with its text, and its first mark.
    """
    if seen.isascii() or not re.search(SPACELESS, seen):
        return
    for found in re.finditer(_PAIR, seen):
        before, inner, after = found["before"], found["inner"], found["after"]
        # As in "长*宽*高", for length times width times height.
        is_product = len(before) == len(inner) == len(after) < 3 or inner.isdecimal()
        is_formula = is_product or seen[: found.start()].rstrip().endswith(("=", "＝", "/"))
        if re.search(SPACELESS, before[-1:] + after[:1]) and not is_formula:
            yield found
