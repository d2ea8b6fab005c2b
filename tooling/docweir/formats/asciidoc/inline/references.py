"""The "attributes" substitution: `{name}`, `{counter:name}` and `{set:name:value}`."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline.html import as_raw, with_entities
from docweir.formats.asciidoc.inline.run import Edit, Ends, Run, pattern
from docweir.formats.asciidoc.inline.state import InlineState
from docweir.formats.asciidoc.inline.values import INTRINSIC, Value
from docweir.source import StandIn

NAME = r"\w[\w-]*+"
_VERB = "set|counter2?"
REFERENCE = rf"\{{(?P<name>{NAME}|(?P<verb>{_VERB}):(?P<arguments>[^{{}}\n]+?))(?P<escape>\\)?\}}"
# Each of the two kinds where it is not escaped. The one group is the attribute's name.
USE = re.compile(rf"\{{(?<!\\\{{)({NAME})\}}")
ASSIGNMENT = re.compile(rf"\{{(?<!\\\{{)(?:{_VERB}):({NAME})")
# They hold the place of a reference until its line is known, as tokens do.
_NOTHING, _NO_LINE = "\U0003fffd", "\U0003fffe"
# The characters of intrinsic attributes that no later substitution may take for markup.
_PROTECTED = r"""[+'"]|[^\x00-\x7f]"""


def substitute_references(run: Run, space: InlineState) -> Run:
    run = run.edited(_expansions(run, space))
    if _NOTHING in run.string or _NO_LINE in run.string:
        run = run.edited(_dropped(run.string))
    return run


def _expansions(run: Run, space: InlineState) -> Iterator[Edit]:
    for match in pattern(REFERENCE).finditer(run.string):
        start, end = match.span()
        if escaped := start > 0 and run.string[start - 1] == "\\":
            yield start - 1, start, ""
        if match["escape"]:
            yield end - 2, end - 1, ""
        elif escaped:
            continue
        elif match["verb"]:
            shown = _effect(match, space)
            kept = None if shown == _NO_LINE else shown.strip(_NOTHING)
            space.effects.append((run.ends(start, end), kept))
            yield start, end, shown
        elif (new := _value(match["name"], run.ends(start, end), space)) is not None:
            yield start, end, new


def _value(typed: str, at: Ends, space: InlineState) -> str | Run | None:
    name = typed.lower()
    if value := space.lookup(name):
        run = space.splice(name, value, at)
        if value.escaped:
            return run
        if space.escapes_later:
            return as_raw(run)
        return with_entities(run, space) if space.markup and "&" in run.string else run
    if name in INTRINSIC:
        return _intrinsic(INTRINSIC[name], space) if space.markup else INTRINSIC[name]
    policy = space.when_missing or space.setting("attribute-missing")
    if policy == "drop":
        return _NOTHING
    if policy == "drop-line":
        space.dropped_line = True
        return _NO_LINE
    space.note_missing(typed, at)
    return None


def _intrinsic(string: str, space: InlineState) -> str:
    raw = as_raw(Run.numbered(string, 0)).string
    if raw != string:
        return raw
    return pattern(_PROTECTED).sub(lambda match: space.symbol(match[0]), string)


def _effect(match: re.Match[str], space: InlineState) -> str:
    """Step a counter or set an attribute, and return what takes the place of the reference."""
    name, has_argument, argument = space.shown(match["arguments"]).partition(":")
    name = name.lower()
    if match["verb"] != "set":
        count = space.attributes.counter(name, argument if has_argument else None)
        return Run.numbered(count, 0).string if match["verb"] == "counter" else _NOTHING
    if name == name.strip("!"):
        space.attributes.assign(name, Value(StandIn(argument, space.text.span(0, 1))))
        return _NOTHING
    space.attributes.assign(name.strip("!"), None)
    return _NOTHING if space.setting("attribute-undefined") == "drop" else _NO_LINE


def _dropped(string: str) -> Iterator[Edit]:
    """Yield the edits that take out dropped references, and the lines that go with them."""
    start, any_kept = 0, False
    for line in string.split("\n"):
        end = start + len(line)
        if _NO_LINE in line or (line and not line.strip(_NOTHING)):
            yield (start - 1, end, "") if any_kept else (start, end + 1, "")
        else:
            any_kept = True
            for match in pattern(_NOTHING).finditer(string, start, end):
                yield match.start(), match.end(), ""
        start = end + 1
