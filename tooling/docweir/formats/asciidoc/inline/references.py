"""The "attributes" substitution: `{name}`, `{counter:name}` and `{set:name:value}`."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline.html import as_raw
from docweir.formats.asciidoc.inline.run import Edit, Run, pattern
from docweir.formats.asciidoc.inline.state import InlineState, Missing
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
    run = run.edited(_Expander(run, space).edits())
    if _NOTHING in run.string or _NO_LINE in run.string:
        run = run.edited(_dropped(run.string))
    return run


class _Expander:
    def __init__(self, run: Run, space: InlineState) -> None:
        self.run = run
        self.space = space

    def edits(self) -> Iterator[Edit]:
        string = self.run.string
        for match in pattern(REFERENCE).finditer(string):
            start, end = match.span()
            escaped = start > 0 and string[start - 1] == "\\"
            if escaped:
                yield start - 1, start, ""
            if match["escape"]:
                yield end - 2, end - 1, ""
            elif not escaped:
                new = self._effect(match) if match["verb"] else self._value(match)
                if new is not None:
                    yield start, end, new

    def _value(self, match: re.Match[str]) -> str | Run | None:
        space, name = self.space, match["name"].lower()
        value = space.lookup(name)
        if value is None and name in INTRINSIC:
            return self._intrinsic(INTRINSIC[name])
        at = self.run.ends(*match.span())
        if value:
            run = space.splice(name, value, at)
            return as_raw(run) if space.escapes_later and not value.escaped else run
        policy = space.when_missing or space.setting("attribute-missing")
        if policy == "drop":
            return _NOTHING
        if policy == "drop-line":
            space.dropped_line = True
            return _NO_LINE
        space.note_missing(Missing(match["name"], at))
        return None

    def _intrinsic(self, string: str) -> str:
        if not self.space.markup:
            return string
        raw = as_raw(Run.numbered(string, 0)).string
        if raw != string:
            return raw
        return pattern(_PROTECTED).sub(lambda match: self.space.symbol(match[0]), string)

    def _effect(self, match: re.Match[str]) -> str:
        new = self._directive(match)
        shown = None if new == _NO_LINE else new.strip(_NOTHING)
        self.space.effects.append((self.run.ends(*match.span()), shown))
        return new

    def _directive(self, match: re.Match[str]) -> str:
        space = self.space
        name, has_argument, argument = space.shown(match["arguments"]).partition(":")
        name = name.lower()
        if match["verb"] != "set":
            count = space.attributes.counter(name, argument if has_argument else None)
            return Run.numbered(count, 0).string if match["verb"] == "counter" else _NOTHING
        if name == name.strip("!"):
            place = space.text.span(0, 1)
            space.attributes.assign(name, Value(StandIn(argument, place)))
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
