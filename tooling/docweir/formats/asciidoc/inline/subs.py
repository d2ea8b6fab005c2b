"""The names of substitutions, their groups, and the lists that `subs` and `pass:` give."""

from collections.abc import Mapping

Subs = tuple[str, ...]

NONE: Subs = ()
BASIC: Subs = ("specialcharacters",)
HEADER: Subs = (*BASIC, "attributes")
VERBATIM: Subs = (*BASIC, "callouts")
REFTEXT: Subs = (*BASIC, "quotes", "replacements")
NORMAL: Subs = (*BASIC, "quotes", "attributes", "replacements", "macros", "post_replacements")

# What is left to do in the text of a declared macro, once the macro is found.
IN_ARGUMENT: Subs = (*BASIC, "macros in an argument", "post_replacements")

_IN_BLOCKS: Mapping[str, Subs] = {
    **{name: (name,) for name in (*NORMAL, "callouts")},
    "normal": NORMAL,
    "verbatim": VERBATIM,
    "specialchars": BASIC,
}
_IN_MACROS: Mapping[str, Subs] = {
    **_IN_BLOCKS,
    **{name[0]: (name,) for name in NORMAL[1:]},
    "n": NORMAL,
    "c": BASIC,
    "v": BASIC,
    "verbatim": BASIC,
    "callouts": NONE,
}


def resolve_subs(spec: str, default: Subs) -> Subs:
    """Return the substitutions of a block whose `subs` is `spec`, without unknown names."""
    entries = spec.replace(" ", "").split(",")
    chosen = default if entries[0] != entries[0].strip("+-") else NONE
    for entry in entries:
        named = _IN_BLOCKS.get(entry.strip("+-"), NONE)
        if entry.startswith("-"):
            chosen = tuple(name for name in chosen if name not in named)
        elif entry.endswith("+"):
            chosen = named + chosen
        else:
            chosen += named
    return tuple(dict.fromkeys(chosen))


def macro_subs(spec: str | None) -> Subs:
    """Return the substitutions that `pass:SPEC[...]` asks for."""
    groups = (_IN_MACROS.get(entry, NONE) for entry in (spec or "").split(","))
    return tuple(dict.fromkeys(name for group in groups for name in group))
