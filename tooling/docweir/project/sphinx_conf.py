"""Running `conf.py` for the values that change what a source means, without loading Sphinx."""

import contextlib
import sys
import traceback
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from docweir.errors import DocweirError
from docweir.model import SphinxConf
from docweir.source import Sources

_TAKEN_AS_THEY_ARE = (
    "autosectionlabel_maxdepth",
    "default_role",
    "extensions",
    "include_patterns",
    "intersphinx_disabled_reftypes",
    "primary_domain",
    "suppress_warnings",
)
_NO_PAGES = ("exclude_patterns", "templates_path", "html_static_path", "html_extra_path")


class _Tags:
    """The `tags` object that Sphinx gives to `conf.py`."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(names)

    def has(self, name: str) -> bool:
        return name in self._names

    __contains__ = has

    def add(self, name: str) -> None:
        self._names.add(name)

    def remove(self, name: str) -> None:
        self._names.discard(name)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._names))


def read_conf(sources: Sources, path: str, tags: frozenset[str]) -> SphinxConf:
    values = _execute(sources, path, _Tags(tags))
    suffixes = values.get("source_suffix", ".rst")
    if isinstance(suffixes, dict):
        suffixes = [s for s, kind in suffixes.items() if kind in ("restructuredtext", None)]
    elif isinstance(suffixes, str):
        suffixes = [suffixes]
    try:
        return msgspec.convert(
            {
                **{name: values[name] for name in _TAKEN_AS_THEY_ARE if name in values},
                "exclude_patterns": [str(p) for name in _NO_PAGES for p in values.get(name, ())],
                "rst_prolog": values.get("rst_prolog") or "",
                "rst_epilog": values.get("rst_epilog") or "",
                "root_doc": values.get("root_doc", values.get("master_doc", "index")),
                "rst_suffixes": [s for s in suffixes if s not in (".md", ".adoc", ".asciidoc")],
                "extlinks": list(values.get("extlinks", ())),
                "intersphinx": list(values.get("intersphinx_mapping", ())),
                "tags": [tag for tag in values["tags"] if tag not in tags],
                "version": str(values.get("version", "")),
                "release": str(values.get("release", "")),
                "autosectionlabel_prefix_document": bool(
                    values.get("autosectionlabel_prefix_document")
                ),
                "has_setup": "setup" in values,
            },
            SphinxConf,
        )
    except (msgspec.ValidationError, TypeError) as error:
        raise DocweirError(f"{path}: a setting has the wrong type: {error}") from None


def _execute(sources: Sources, path: str, tags: _Tags) -> dict[str, Any]:
    file = sources.root / path
    code = sources.read(path).text
    values: dict[str, Any] = {"__file__": str(file), "tags": tags}
    try:
        # Whatever it prints must stay out of a report.
        with contextlib.chdir(file.parent), contextlib.redirect_stdout(sys.stderr):
            exec(compile(code, file, "exec"), values)
    except SyntaxError as error:
        raise DocweirError(f"{path}:{error.lineno}: SyntaxError: {error.msg}") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f":{frame.lineno}" for frame in frames if frame.filename == str(file)]
        message = f"{path}{''.join(lines[-1:])}: {type(error).__name__}: {error}"
        if isinstance(error, ImportError):
            message += ". Install what conf.py imports where docweir is installed."
        raise DocweirError(message) from None
    return values
