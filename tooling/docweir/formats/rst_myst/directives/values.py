"""The values that the options of directives take."""

from collections.abc import Callable, Iterator
from functools import partial

from docutils.parsers.rst import directives as convert

from docweir.formats.rst_myst import tree
from docweir.source import Text

_FLAGS = """
    force glob hidden includehidden keepspace lineno-match linenos literal local reversed sorted
    substitutions titlesonly
"""
_NUMBERS = "columns depth end-line lineno-start maxdepth start-line tab-width"
_ALIGNMENTS = ("left", "center", "right")
_INLINE_ALIGNMENT = (
    partial(convert.choice, values=("top", "middle", "bottom")),
    "top, middle or bottom",
)
_BACKLINKS = ("top", "entry", "none")
# For the options that mean the same in every directive: a check, and what it accepts.
_VALUES: dict[str, tuple[Callable[[str], object], str]] = {
    **dict.fromkeys(_FLAGS.split(), (convert.flag, "no value")),
    **dict.fromkeys(_NUMBERS.split(), (int, "a whole number")),
    **dict.fromkeys(("header-rows", "stub-columns"), (convert.nonnegative_int, "a whole number")),
    **dict.fromkeys(("dedent", "numbered"), (lambda v: int(v or 0), "a whole number or nothing")),
    "align": (lambda value: convert.choice(value, _ALIGNMENTS), "left, center or right"),
    **dict.fromkeys(("quote", "escape"), (convert.single_char_or_unicode, "one character")),
    "delim": (convert.single_char_or_whitespace_or_unicode, "one character, 'tab' or 'space'"),
    "backlinks": (lambda value: convert.choice(value, _BACKLINKS), "top, entry or none"),
    "height": (convert.length_or_unitless, "a length, such as 200px"),
    "width": (convert.length_or_percentage_or_unitless, "a length, such as 200px or 50%"),
    "scale": (convert.percentage, "a percentage"),
    "widths": (
        lambda value: value in ("auto", "grid") or convert.positive_int_list(value),
        "'auto' or a list of whole numbers",
    ),
}


def wrong_values(
    block: tree.Directive, *, defines: bool = False, flags: bool = True
) -> Iterator[tuple[Text, str]]:
    """Yield each option whose value Sphinx rejects. MyST-Parser lets `flags` have any."""
    for option, (at, value) in block.options.items():
        if option in (block.kind.options or ()) and option in _VALUES:
            if not flags and _VALUES[option][0] is convert.flag:
                continue
            check, expected = (
                _INLINE_ALIGNMENT if defines and option == "align" else _VALUES[option]
            )
            try:
                check(value.string)
            except (ValueError, TypeError, IndexError, OverflowError):
                yield at, f"':{option}:' takes {expected}; otherwise Sphinx rejects it."
