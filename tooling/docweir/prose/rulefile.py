"""One rule file: Vale's keys, and docweir's own notes in comments that start with `#|`."""

import re
from typing import Any, Literal, TypeVar

import msgspec
import yaml
from msgspec import Struct

from docweir import limits
from docweir.errors import FileError, Place
from docweir.model import SEVERITIES, RuleInfo, Severity, did_you_mean
from docweir.prose.scopes import Scope, Tags, Unit

_OTHER_KINDS = (
    "capitalization",
    "conditional",
    "consistency",
    "metric",
    "occurrence",
    "readability",
    "repetition",
    "script",
    "sequence",
    "spelling",
)
# Every scalar stays a string, so that the tokens `no` and `1.10` mean what they say.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "on", "y", "t", "1"), True),
    **dict.fromkeys(("false", "no", "off", "n", "f", "0"), False),
}
_Keys = TypeVar("_Keys", bound=Struct)


class Notes(Struct, rename="kebab", frozen=True):
    summary: str = ""
    bad: str = ""
    good: str = ""
    example_file: str = "guide.adoc"
    before: Literal["list", "sample"] | None = None
    bold_lead: bool = False
    set_off: bool = False
    unsafe_if: str = ""
    not_under: str = ""


class Action(Struct, frozen=True):
    name: str = ""
    params: str | tuple[str, ...] = ()


class Keys(Struct, frozen=True, kw_only=True):
    """The keys that every kind of rule has."""

    extends: str
    message: str
    level: str = "warning"
    scope: str | tuple[str, ...] = "text"
    description: str = ""
    link: str = ""
    name: str = ""
    limit: int = 0
    action: Action = Action()


class PatternKeys(Keys, frozen=True, kw_only=True):
    ignorecase: bool = False
    nonword: bool = False
    vocab: bool = True
    append: bool = False
    exceptions: str | tuple[str, ...] = ()


class Existence(PatternKeys, frozen=True, kw_only=True):
    tokens: str | tuple[str, ...] = ()
    raw: str | tuple[str, ...] = ()


class Substitution(PatternKeys, frozen=True, kw_only=True):
    swap: dict[str, str] = {}
    capitalize: bool = False
    pos: str = ""  # Vale still accepts it, and ignores it.


class RuleFile(Struct, frozen=True):
    name: str
    path: str  # For messages.
    keys: Keys
    scope: Scope
    severity: Severity
    notes: Notes = Notes()
    text: str = ""
    table: dict[str, Any] = {}  # All the keys, unchecked.
    is_from_a_package: bool = False  # Vale's packages only suggest their replacements.

    @property
    def built_in(self) -> bool:
        return isinstance(self.keys, PatternKeys)

    def units(self, tags: Tags, before: str | None) -> tuple[Unit, ...]:
        """Return the parts that it reads of a block with these tags, and `before` after it."""
        return self.scope.units(tags) if self.notes.before in (None, before) else ()

    def describe(self) -> RuleInfo:
        keys, notes = self.keys, self.notes
        see = f"See {keys.link}" if keys.link else ""
        return RuleInfo(
            self.name,
            self.severity,
            notes.summary or re.sub(r"%(?:\[\d\])?[sdv]", "…", " ".join(keys.message.split())),
            explanation=f"{keys.description.strip()} {see}".strip(),
            bad=notes.bad.rstrip("\n") + "\n" if notes.bad else "",
            good=notes.good.rstrip("\n") + "\n" if notes.good else "",
            example_file=notes.example_file,
        )


def listed(value: str | tuple[str, ...]) -> tuple[str, ...]:
    """Return a key's entries as Vale does: a lone string is one, and empty ones are dropped."""
    return tuple(filter(None, (value,) if isinstance(value, str) else value))


def parse_rule(name: str, path: str, text: str) -> RuleFile:
    table = {key.lower(): value for key, value in _table(path, text).items()}
    keys = _keys(path, table)
    severity = next((severity for severity in SEVERITIES if severity == keys.level), None)
    if severity is None:
        raise FileError(path, f"'level' must be one of: {', '.join(SEVERITIES)}.")
    # Other lines become empty ones, so that an error names the right line.
    comments = (line[3:] if line.startswith("#| ") else "" for line in text.split("\n"))
    notes = _convert(path, _table(path, "\n".join(comments)), Notes)
    scope = Scope.parse(path, listed(keys.scope))
    return RuleFile(name, path, keys, scope, severity, notes, text, table)


def _keys(path: str, table: dict[str, Any]) -> Keys:
    for required in ("extends", "message"):
        if not table.get(required):
            raise FileError(path, f"the key '{required}' is missing.")
    kind = table["extends"]
    if kind == "existence":
        return _convert(path, table, Existence)
    if kind == "substitution":
        swap = table.get("swap")
        if isinstance(swap, list) and all(isinstance(pair, dict) for pair in swap):
            table = {**table, "swap": {key: new for pair in swap for key, new in pair.items()}}
        return _convert(path, table, Substitution)
    if kind not in _OTHER_KINDS:
        kinds = sorted(("existence", "substitution", *_OTHER_KINDS))
        hint = did_you_mean(kind, kinds) if isinstance(kind, str) else ""
        raise FileError(path, f"'extends' must be one of: {', '.join(kinds)}.{hint}")
    # Vale itself checks the other keys of these kinds.
    return _convert(path, {k: v for k, v in table.items() if k in Keys.__struct_fields__}, Keys)


class ValeLoader(yaml.BaseLoader):
    """A slow YAML loader that takes \\' for an escape, as Vale's library does."""

    ESCAPE_REPLACEMENTS = yaml.BaseLoader.ESCAPE_REPLACEMENTS | {"'": "'"}  # type: ignore[misc]


def _load(path: str, text: str) -> Any:
    try:
        _check_shape(path, text, _LOADER)
        return yaml.load(text, _LOADER)
    except yaml.MarkedYAMLError:
        if "\\'" not in text:
            raise
    _check_shape(path, text, ValeLoader)
    return yaml.load(text, ValeLoader)


def _table(path: str, text: str) -> dict[str, Any]:
    try:
        table = _load(path, text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        raise FileError(Place(path, line), f"not valid YAML: {error.problem}.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise FileError(path, f"not valid YAML: {str(error).splitlines()[0]}.") from None
    if table and not isinstance(table, dict):
        raise FileError(path, "must hold keys and values, such as 'extends: existence'.")
    return table or {}


def _check_shape(path: str, text: str, loader: Any) -> None:
    """Refuse what would overflow the stack of the YAML library, or grow without bound."""
    anchored: list[bool] = []
    for event in yaml.parse(text, loader):
        if isinstance(event, yaml.CollectionStartEvent):
            anchored.append(event.anchor is not None)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchored.pop()
        elif isinstance(event, yaml.AliasEvent) and any(anchored):
            raise FileError(path, "a value with an anchor (&) cannot hold an alias (*).")
        if len(anchored) > limits.NESTING:
            raise limits.exceeded(path, "levels of nesting", limits.NESTING)


def _convert(path: str, table: dict[str, Any], kind: type[_Keys]) -> _Keys:
    known = kind.__struct_encode_fields__
    types = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
    values = {}
    for key, value in table.items():
        if key not in known:
            raise FileError(path, f"unknown key '{key}'.{did_you_mean(key, known)}")
        if types[key] is bool and isinstance(value, str):
            values[key] = _BOOLEANS.get(value.lower(), value)
        elif value != "":
            values[key] = value
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).partition(" - at `$.")
        raise FileError(path, f"wrong value for '{key.rstrip('`')}'. {problem}.") from None
