"""The values that the options of directives take."""

from collections.abc import Callable, Iterator
from functools import partial

from docutils.parsers.rst import directives as convert

from docweir.formats.rst_myst import tree

_FLAGS = """
    force glob hidden includehidden keepspace lineno-match linenos literal local reversed sorted
    substitutions titlesonly
"""
_NUMBERS = "columns depth end-line lineno-start maxdepth start-line tab-width"


def _one_of(*values: str) -> tuple[Callable[[str], object], str]:
    return partial(convert.choice, values=values), f"{', '.join(values[:-1])} or {values[-1]}"


# For the options that mean the same in every directive: a check, and what it accepts.
_VALUES: dict[str, tuple[Callable[[str], object], str]] = {
    **dict.fromkeys(_FLAGS.split(), (convert.flag, "no value")),
    **dict.fromkeys(_NUMBERS.split(), (int, "a whole number")),
    **dict.fromkeys(("header-rows", "stub-columns"), (convert.nonnegative_int, "a whole number")),
    **dict.fromkeys(("dedent", "numbered"), (lambda v: int(v or 0), "a whole number or nothing")),
    "align": _one_of("left", "center", "right"),
    **dict.fromkeys(("quote", "escape"), (convert.single_char_or_unicode, "one character")),
    "delim": (convert.single_char_or_whitespace_or_unicode, "one character, 'tab' or 'space'"),
    "backlinks": _one_of("top", "entry", "none"),
    "height": (convert.length_or_unitless, "a length, such as 200px"),
    "width": (convert.length_or_percentage_or_unitless, "a length, such as 200px or 50%"),
    "scale": (convert.percentage, "a percentage"),
    "widths": (
        lambda value: value in ("auto", "grid") or convert.positive_int_list(value),
        "'auto' or a list of whole numbers",
    ),
}
_OF_DEFINITIONS = _VALUES | {"align": _one_of("top", "middle", "bottom")}


def wrong_values(
    block: tree.Directive, *, defines: bool = False, flags: bool = True
) -> Iterator[tree.Fault]:
    """Yield each option whose value Sphinx rejects. MyST-Parser lets `flags` have any."""
    known = _OF_DEFINITIONS if defines else _VALUES
    for option, (at, value) in block.options.items():
        if option in (block.kind.options or ()) and option in known:
            check, expected = known[option]
            if not flags and check is convert.flag:
                continue
            try:
                check(value.string)
            except (ValueError, TypeError, IndexError, OverflowError):
                message = f"':{option}:' takes {expected}; otherwise Sphinx rejects it."
                yield tree.Fault("DirectiveOption", at, message)
