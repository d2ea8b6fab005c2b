"""The table `[macros]`: a team's own Asciidoctor macros, as the AsciiDoc that stands for them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from docweir.errors import FileError, Place
from docweir.settings.places import entries
from docweir.source import SourceFile, Span, StandIn, Text, Typed

BUILT_IN = frozenset(
    """anchor asciimath audio btn endif file footnote footnoteref ftp http https icon ifdef ifeval
    ifndef image include indexterm indexterm2 irc kbd latexmath link mailto menu pass stem toc
    video xref""".split()  # noqa: SIM905
)
NAME = r"[A-Za-z][A-Za-z0-9_-]*+"
_FORMS = ("inline", "block")
# A template makes text and blocks. These would act on the page around it.
_REFUSED = {
    r"(?m)^(?:include|ifn?def|ifeval|endif)::": "an include or a condition",
    r"(?m)^={1,6} \S": "a section",
    r"(?m)^:!?\w[\w-]*!?:(?: |$)|(?<!\\)\{(?:set|counter2?):": "an attribute entry or a counter",
}
_ONLY_A_BLOCK = rf"\n|\A{NAME}::\S*\[.*\]\Z"


class Macro(NamedTuple):
    """The templates for `name:target[...]` and for `name::target[...]`."""

    inline: Text | None
    block: Text | None


def parse_macros(table: Mapping[str, Any], file: SourceFile) -> dict[str, Macro]:
    reader = _Reader(file)
    macros = {name: reader.macro(name, value) for name, value in table.items()}
    if circle := _circle({name: set(_calls(macro, macros)) for name, macro in macros.items()}):
        raise reader.error(f"it uses itself ({' > '.join(circle)}), so it never ends", circle[0])
    return macros


class _Reader:
    def __init__(self, file: SourceFile) -> None:
        self._file = file
        self._keys = {
            e.keys[1:]: e.span for e in entries(file) if e.is_key and e.keys[0] == "macros"
        }

    def error(self, cause: str, *keys: str) -> FileError:
        span = self._keys.get(keys) or self._keys.get(keys[:1])
        line = self._file.position(span.start)[0] if span else 0
        return FileError(Place(self._file.path, line), f"in [macros], '{'.'.join(keys)}': {cause}")

    def macro(self, name: str, value: object) -> Macro:
        if not re.fullmatch(NAME, name):
            cause = "a name starts with a letter, and has only letters, digits, '-' and '_'"
            raise self.error(cause, name)
        if name in BUILT_IN:
            raise self.error("AsciiDoc has this macro itself, so it cannot be declared", name)
        if isinstance(value, str):
            template = self._template(value, name)
            return Macro(None if re.search(_ONLY_A_BLOCK, template.string) else template, template)
        if not (value and isinstance(value, dict) and value.keys() <= set(_FORMS)):
            cause = "give it a string of AsciiDoc, or a table with the keys 'inline' and 'block'"
            raise self.error(cause, name)
        forms = {form: self._template(own, name, form) for form, own in value.items()}
        if "inline" in forms and re.search(_ONLY_A_BLOCK, forms["inline"].string):
            raise self.error("it must be one line of text. Give blocks as 'block'", name, "inline")
        return Macro(*map(forms.get, _FORMS))

    def _template(self, value: object, *keys: str) -> Text:
        if not isinstance(value, str):
            raise self.error("it must be a string of AsciiDoc", *keys)
        for pattern, what in _REFUSED.items():
            if re.search(pattern, value):
                raise self.error(f"a template cannot hold {what}", *keys)
        return self._placed(value, self._keys.get(keys)).strip()

    def _placed(self, value: str, key: Span | None) -> Text:
        """Return a template at its place in the file, or at its key's if it has escapes."""
        assignment = re.compile(rf"""["']?\s*=\s*(?:(?:'''|\"\"\")\n?|["']){re.escape(value)}""")
        found = key and assignment.match(self._file.text, key.end)
        if not found:
            return StandIn(value, key)
        return Typed(value, self._file.path, found.end() - len(value))


def _calls(macro: Macro, macros: Mapping[str, Macro]) -> Iterator[str]:
    """Yield the declared macros that its templates use. A block may use its own inline form."""
    for template in filter(None, macro):
        for name, other in macros.items():
            for call in re.finditer(rf"(?<![\w\\-]){name}:(:?)[^\s\[]*\[", template.string):
                if other is not macro or call[1] or template is macro.inline:
                    yield name


def _circle(calls: Mapping[str, set[str]]) -> list[str]:
    """Return names that lead back to the first of them, if there are any."""
    from graphlib import CycleError, TopologicalSorter

    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
