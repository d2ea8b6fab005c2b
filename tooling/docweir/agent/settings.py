"""The settings of a project as plain data: those of `conf.py`, and as extensions leave them."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

_TAKEN_AS_THEY_ARE = (
    "autosectionlabel_maxdepth",
    "default_role",
    "include_patterns",
    "intersphinx_disabled_reftypes",
    "primary_domain",
    "suppress_warnings",
)
_LONGEST_LITERAL = 2_000
_DEEPEST = 12  # Of the values that are followed into, which may hold themselves.
_SHOWN = (
    *("project", "author", "copyright", "project_copyright", "html_title", "html_short_title"),
    *("html_theme_options", "epub_title", "epub_description", "epub_publisher"),
)
_NO_PAGES = ("exclude_patterns", "templates_path", "html_static_path", "html_extra_path")


def own_fields(values: dict[str, Any]) -> dict[str, Any]:
    """Return the fields of a `SphinxConf` that tell what `conf.py` itself has."""
    return {
        "extensions": _plain(values.get("extensions", ())),
        "has_setup": "setup" in values,
        "extra_paths": [str(path) for path in values.get("html_extra_path", ())],
        "labels": list(_strings([values.get(name) for name in _SHOWN])),
    }


def fields(values: dict[str, Any]) -> dict[str, Any]:
    """Return the fields of a `SphinxConf` that an extension may change."""
    suffixes = values.get("source_suffix", ".rst")
    markdown, others = [".md"], []
    if isinstance(suffixes, dict):
        markdown += [s for s, kind in suffixes.items() if kind == "markdown" and s != ".md"]
        others = [s for s, kind in suffixes.items() if kind not in ("restructuredtext", None)]
        suffixes = [s for s in suffixes if s not in others]
    elif isinstance(suffixes, str):
        suffixes = [suffixes]
    no_pages = (str(path) for name in _NO_PAGES for path in values.get(name, ()))
    return {
        **{name: _plain(values[name]) for name in _TAKEN_AS_THEY_ARE if name in values},
        "exclude_patterns": [path for path in no_pages if not os.path.isabs(path)],
        "rst_prolog": values.get("rst_prolog") or "",
        "rst_epilog": values.get("rst_epilog") or "",
        "root_doc": values.get("root_doc", values.get("master_doc", "index")),
        "rst_suffixes": [s for s in suffixes if s not in (".md", ".adoc", ".asciidoc")],
        "extension_suffixes": [s for s in others if s not in (".adoc", ".asciidoc")],
        "extlinks": list(values.get("extlinks", ())),
        "intersphinx": list(values.get("intersphinx_mapping", ())),
        "version": str(values.get("version", "")),
        "release": str(values.get("release", "")),
        "autosectionlabel_prefix_document": bool(values.get("autosectionlabel_prefix_document")),
        "smartquotes": bool(values.get("smartquotes", True)),
        "myst_suffixes": markdown,
        "myst": {name[5:]: _plain(v, str) for name, v in values.items() if name[:5] == "myst_"},
    }


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, (dict, list, tuple)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
    elif isinstance(value, str):
        yield value


def all_values(values: dict[str, Any]) -> dict[str, object]:
    """Return every public value as plain data. Any of them may be some extension's setting."""
    return {
        name: _plain(value)
        for name, value in values.items()
        if name[0] != "_" and name != "tags"
        if not (callable(value) or isinstance(value, ModuleType) or value is os.environ)
    }


def _plain(value: object, spell: Callable[[object], str] = repr, depth: int = _DEEPEST) -> object:
    """Return a value as JSON can hold it, and the same in every run."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if depth and isinstance(value, dict):
        return {str(key): _plain(item, spell, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, (list, tuple, set, frozenset)):
        items = [_plain(item, spell, depth - 1) for item in value]
        return items if isinstance(value, (list, tuple)) else sorted(items, key=str)
    with suppress(Exception):  # The project's own class may have any `__repr__`.
        return re.sub(" at 0x[0-9A-Fa-f]+", "", spell(value))
    return type(value).__name__


def literals(values: dict[str, Any]) -> list[tuple[str, str]]:
    """Return the values that `ifconfig` can be decided by, each as a literal in Python."""
    usable = []
    for name, value in sorted(values.items()):
        with suppress(Exception):  # The project's own class may have any `__repr__`.
            if name[0] != "_" and len(literal := repr(value)) < _LONGEST_LITERAL:
                ast.literal_eval(literal)
                usable.append((name, literal))
    return usable
