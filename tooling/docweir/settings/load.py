"""Finding, reading and checking `docweir.toml`."""

# ruff: noqa: RUF012 (msgspec copies an empty default)

import posixpath
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from docweir import limits
from docweir.errors import DocweirError, FileError
from docweir.model import SEVERITIES, did_you_mean
from docweir.settings.addresses import Address, parse_book_path, parse_redirects
from docweir.settings.macros import parse_macros
from docweir.settings.places import entries
from docweir.settings.schema import Level, PlainSettings, Settings, Variant
from docweir.settings.tables import convert_table
from docweir.source import SourceFile, Sources, StandIn, Text, Typed

SETTINGS_FILE = "docweir.toml"
_ANTORA_FILE = "antora.yml"
_PYPROJECT = "pyproject.toml"
_LEVELS: dict[str, Level] = {"off": "off", **{severity: severity for severity in SEVERITIES}}


class _VariantTable(Struct, rename="kebab"):
    attributes: dict[str, Any] = {}
    exclude: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    site: str | None = None
    label: str | None = None


class _TopTable(PlainSettings, frozen=True):
    styles_path: str | tuple[str, ...] = ()
    attributes: dict[str, Any] = {}
    variants: dict[str, Any] = {}
    rules: dict[str, Any] = {}
    book_paths: dict[str, Any] = {}
    book_attributes: dict[str, dict[str, Any]] = {}
    conf: str | None = None
    redirects: dict[str, Any] = {}
    macros: dict[str, Any] = {}


def load_settings(
    config: Path | None = None,
    start: Path | None = None,
    unsaved: Mapping[str, bytes] | None = None,
) -> Settings:
    """Load `config`, or the nearest settings from `start` (the working directory) upward.

    `unsaved` has text to take in the place of files, by their paths from the project root.
    """
    if config is not None:
        if not config.is_file():
            raise DocweirError(f"{config}: no such settings file")
        settings = _load(config, unsaved)
        if settings is None:
            raise DocweirError(f"{config}: has no [tool.docweir] table")
        return settings
    start = (start or Path.cwd()).resolve()
    for folder in (start, *start.parents):
        for name in (SETTINGS_FILE, _PYPROJECT):
            if (folder / name).is_file() and (settings := _load(folder / name, unsaved)):
                return settings
    component = next((f for f in (start, *start.parents) if (f / _ANTORA_FILE).is_file()), None)
    variants = {"default": Variant("default")}
    return Settings(component or start, variants, antora=(".",) if component else ())


def find_root(start: Path) -> Path | None:
    """Find the project root that `load_settings` would take, even if its settings are broken."""
    for folder in (start, *start.parents):
        pyproject = folder / _PYPROJECT
        if (folder / SETTINGS_FILE).is_file() or (
            pyproject.is_file() and b"tool.docweir" in pyproject.read_bytes()
        ):
            return folder
    return next((f for f in (start, *start.parents) if (f / _ANTORA_FILE).is_file()), None)


def parse_settings(root: Path, text: str) -> Settings:
    """Return the settings that a `docweir.toml` with this text would give."""
    settings = _load(root / SETTINGS_FILE, {SETTINGS_FILE: text.encode()})
    assert settings is not None
    return settings


def _load(path: Path, unsaved: Mapping[str, bytes] | None) -> Settings | None:
    return read_settings(Sources(path.absolute().parent, unsaved), path.name)


def read_settings(sources: Sources, name: str) -> Settings | None:
    """Return the settings in a file at the root, or None for a pyproject.toml without any."""
    file = sources.read_strictly(name)
    if name == _PYPROJECT and "docweir" not in file.text:
        return None
    try:
        # A version such as 4.20 must keep its last zero.
        table = tomllib.loads(file.text, parse_float=str)
    except tomllib.TOMLDecodeError as error:
        failure = FileError(name, f"not valid TOML: {error}")
        if found := re.search(r"\(at line (\d+)", str(error)):  # tomllib has no field for it.
            failure.line = int(found[1])
        raise failure from None
    except RecursionError:
        raise limits.exceeded(name, "levels of nesting", limits.NESTING) from None
    if name == _PYPROJECT:
        tools = table.get("tool")
        if not isinstance(tools, dict) or "docweir" not in tools:
            return None
        table = tools["docweir"]
    return _Checker(sources, file).settings(table)


class _Checker:
    def __init__(self, sources: Sources, file: SourceFile) -> None:
        self._sources = sources
        self._file = file
        self._key_ends = {own.keys: own.span.end for own in entries(file) if own.is_key}

    def settings(self, table: object) -> Settings:
        top = convert_table(table, _TopTable, self._file.path, "")
        shared = self._attributes(top.attributes, "attributes")
        variants = {name: self._variant(name, own, shared) for name, own in top.variants.items()}
        styles_paths = (top.styles_path,) if isinstance(top.styles_path, str) else top.styles_path
        plain = {name: getattr(top, name) for name in PlainSettings.__struct_fields__}
        variants_or_default = variants or {"default": Variant("default", shared)}
        for name, address in top.antora_addresses.items():
            self._check_address(f"antora-addresses.{name}", address)
        return replace(
            Settings(self._sources.root, variants_or_default, self._file.path, **plain),
            declares_variants=bool(variants),
            source=self._path("source", top.source, "folder"),
            antora=tuple(dict.fromkeys(self._component(path, top.source) for path in top.antora)),
            styles_paths=tuple(map(self._styles_path, styles_paths)),
            attribute_files=tuple(self._path("attribute-files", p) for p in top.attribute_files),
            name_attributes=tuple(name.lower() for name in top.name_attributes),
            rules=self._rules(top.rules, ""),
            options=self._options(top.options),
            plugins=tuple(self._path("plugins", path) for path in top.plugins),
            book_paths=self._book_paths(top.book_paths, top.source),
            book_attributes={
                books: self._attributes(own, "book-attributes", books)
                for books, own in top.book_attributes.items()
            },
            conf=self._conf(top.conf),
            redirects=self._redirects(top.redirects),
            macros=parse_macros(top.macros, self._file) if top.macros else {},
        )

    def _error(self, message: str) -> DocweirError:
        return FileError(self._file.path, message)

    def _variant(self, name: str, table: object, shared: Mapping[str, Text | None]) -> Variant:
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise self._error(
                f"'{name}' cannot name a variant, whose name is also its output folder. "
                "Use letters, digits, '-', '_' and '.'."
            )
        own = convert_table(table, _VariantTable, self._file.path, f"variants.{name}.")
        self._check_address(f"variants.{name}.site", own.site)
        if not all(phrase.strip() for phrase in own.forbid):
            raise self._error(f"'variants.{name}.forbid' has an empty phrase")
        attributes = self._attributes(own.attributes, "variants", name, "attributes")
        return Variant(name, {**shared, **attributes}, own.exclude, own.forbid, own.site, own.label)

    def _attributes(self, table: dict[str, Any], *keys: str) -> dict[str, Text | None]:
        key = ".".join(keys)
        values: dict[str, Text | None] = {}
        for name, value in table.items():
            if not re.fullmatch(r"\w[\w-]*", name):
                raise self._error(f"'{key}.{name}': a name has only letters, digits, '-' and '_'")
            if isinstance(value, bool):
                values[name.lower()] = StandIn("") if value else None
            elif isinstance(value, str | int):
                values[name.lower()] = self._placed((*keys, name), str(value))
            else:
                raise self._error(f"'{key}.{name}' must be a string, a number, true or false")
        return values

    def _placed(self, keys: tuple[str, ...], value: str) -> Text:
        """Return a value at its place in the file, so that a finding inside it can point there."""
        assignment = re.compile(rf"""["']?\s*=\s*["']?{re.escape(value)}""")
        found = keys in self._key_ends and assignment.match(self._file.text, self._key_ends[keys])
        return Typed(value, self._file.path, found.end() - len(value)) if found else StandIn(value)

    def _path(self, key: str, path: str, kind: str = "file") -> str:
        state, real = self._sources.locate(path)
        if state == "outside":
            raise self._error(f"'{key}' names '{path}', which is outside the project root")
        if state != kind:
            raise self._error(f"'{key}' names '{path}', but there is no such {kind}")
        return real

    def _conf(self, path: str | None) -> str | None:
        if path is not None and posixpath.basename(path) != "conf.py":
            raise self._error(f"'conf' names '{path}', but Sphinx reads only a file named conf.py")
        return path and self._path("conf", path)

    def _component(self, path: str, source: str) -> str:
        folder = self._path("antora", path, "folder")
        if not self._sources.is_file(f"{folder}/{_ANTORA_FILE}"):
            raise self._error(f"'antora' names '{path}', but that folder has no {_ANTORA_FILE}")
        if not Path(folder).is_relative_to(self._path("source", source, "folder")):
            raise self._error(f"'antora' names '{path}', which is outside 'source'")
        return folder

    def _check_address(self, key: str, address: str | None) -> None:
        if address is not None and not re.match(r"https?://[^/]", address):
            raise self._error(f"'{key}' must start with http:// or https://")

    def _styles_path(self, path: str) -> str:
        # Styles are often shared between repositories, so these may lie outside the root.
        # They are often fetched too, so an earlier commit may have only today's.
        sources = self._sources
        if sources.locate(path).state != "folder" and not (sources.tree.home / path).is_dir():
            raise self._error(f"'styles-path' names '{path}', but there is no such folder")
        return posixpath.normpath(path)

    def _book_paths(self, table: dict[str, Any], source: str) -> dict[str, str]:
        paths = {}
        for book, folder in table.items():
            # From `source`, as in `books`. A path from the root is understood too.
            spellings = [posixpath.normpath(posixpath.join(top, book)) for top in (source, ".")]
            files = [path for path in spellings if self._sources.is_file(path)]
            if not files:
                hint = " Put the file's name in quotes." if isinstance(folder, dict) else ""
                raise self._error(f"[book-paths] names '{book}', but there is no such file.{hint}")
            try:
                paths[files[0]] = parse_book_path(folder)
            except ValueError as error:
                raise self._error(f"in [book-paths], for '{book}': {error}") from None
        return paths

    def _redirects(self, table: dict[str, Any]) -> dict[Address, Address]:
        try:
            return parse_redirects(table)
        except ValueError as error:
            raise self._error(f"in [redirects], {error}") from None

    def _options(self, table: dict[str, Any]) -> dict[str, Any]:
        options = {}
        for name, own in table.items():
            if "." in name or not isinstance(own, dict):
                options[name] = own
            else:  # TOML reads an unquoted Attributes.Undefined as two keys.
                options |= {f"{name}.{rule}": values for rule, values in own.items()}
        return options

    def _rules(self, table: dict[str, Any], prefix: str) -> dict[str, Level]:
        levels: dict[str, Level] = {}
        for name, level in table.items():
            if isinstance(level, dict):  # TOML reads an unquoted House.Latinisms as two keys.
                levels |= self._rules(level, f"{prefix}{name}.")
            elif isinstance(level, str) and level in _LEVELS:
                levels[prefix + name] = _LEVELS[level]
            else:
                raise self._error(
                    f"the level of '{prefix}{name}' must be one of: {', '.join(_LEVELS)}."
                    + did_you_mean(str(level), _LEVELS, 0.6)
                )
        return levels
