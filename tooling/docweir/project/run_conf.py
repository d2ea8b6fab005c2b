"""Runs a `conf.py` once for each set of tags, as a script of its own: JSON in, JSON out.

It imports nothing of docweir's, so that it starts quickly.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

_TAKEN_AS_THEY_ARE = (
    "autosectionlabel_maxdepth",
    "default_role",
    "extensions",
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


def _fields(values: dict[str, Any], tags: list[str], code: str) -> dict[str, Any]:
    """Return the fields of a `SphinxConf`."""
    suffixes = values.get("source_suffix", ".rst")
    markdown = [".md"]
    if isinstance(suffixes, dict):
        markdown += [s for s, kind in suffixes.items() if kind == "markdown" and s != ".md"]
        suffixes = [s for s, kind in suffixes.items() if kind in ("restructuredtext", None)]
    elif isinstance(suffixes, str):
        suffixes = [suffixes]
    return {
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
        "autosectionlabel_prefix_document": bool(values.get("autosectionlabel_prefix_document")),
        "smartquotes": bool(values.get("smartquotes", True)),
        "extra_paths": [str(path) for path in values.get("html_extra_path", ())],
        "has_setup": "setup" in values,
        "values": _literals(values, code),
        "labels": list(_strings([values.get(name) for name in _SHOWN])),
        "myst_suffixes": markdown,
        "myst": {name[5:]: _plain(v, str) for name, v in values.items() if name[:5] == "myst_"},
    }


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
    elif isinstance(value, str):
        yield value


def _all_values(values: dict[str, Any]) -> dict[str, object]:
    """Return every public value as plain data. Any of them may be some extension's setting."""
    return {
        name: _plain(value)
        for name, value in values.items()
        if name[0] != "_" and name != "tags"
        if not (callable(value) or isinstance(value, ModuleType) or value is os.environ)
    }


def _plain(value: object, spell: Callable[[object], str] = repr, depth: int = _DEEPEST) -> object:
    """Return a value as JSON can hold it, and the same in every run."""
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if depth and isinstance(value, dict):
        return {str(key): _plain(item, spell, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list | tuple | set | frozenset):
        items = [_plain(item, spell, depth - 1) for item in value]
        return items if isinstance(value, list | tuple) else sorted(items, key=str)
    with suppress(Exception):  # The project's own class may have any `__repr__`.
        return re.sub(" at 0x[0-9A-Fa-f]+", "", spell(value))
    return type(value).__name__


def _literals(values: dict[str, Any], code: str) -> list[tuple[str, str]]:
    """Return the values that `ifconfig` can be decided by, with the defaults that `setup` gives."""
    if "sphinx.ext.ifconfig" not in values.get("extensions", ()):
        return []
    import ast

    literals = {}
    for call in ast.walk(ast.parse(code)):
        match call:
            case ast.Call(ast.Attribute(_, "add_config_value"), [ast.Constant(name), default, *_]):
                is_name = isinstance(default, ast.Name) and default.id in values
                source = ast.unparse(default)
                literals[str(name)] = repr(values[source]) if is_name else source
    literals |= {name: repr(value) for name, value in values.items() if name[0] != "_"}
    # What `setup` assigns, it does later than any of these.
    assigned = re.findall(r"config(?:\.|\[[\"'])(\w+)[\"'\]]* *=(?!=)", code)
    usable = []
    for name, literal in sorted(literals.items()):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            if len(literal) < _LONGEST_LITERAL and name not in assigned:
                ast.literal_eval(literal)
                usable.append((name, literal))
    return usable


def _run(code: str, file: str, tags: list[str], writes: list[str]) -> str:
    """Run it for one variant. `writes` grows by each file that is written meanwhile."""
    earlier = len(writes)
    values: dict[str, Any] = {"__file__": file, "tags": _Tags(tags)}
    try:
        os.chdir(os.path.dirname(file))  # noqa: PTH120
        exec(compile(code, file, "exec"), values)
    except (Exception, SystemExit) as error:
        from docweir.errors import failure_in

        line, cause = failure_in(file, error)
        if isinstance(error, ImportError):
            cause += ". Install what conf.py imports where docweir is installed."
        return json.dumps({"failure": (line, cause)})
    try:
        fields = _fields(values, tags, code)
        search_path = [os.path.abspath(folder) for folder in sys.path]  # noqa: PTH100
        result = {"conf": fields, "search_path": search_path, "values": _all_values(values)}
        own = [path for path in writes[earlier:] if "__pycache__" not in path]
        return json.dumps({**result, "written": own}, default=list)
    except TypeError as error:
        return json.dumps({"failure": (0, f"a setting has the wrong type: {error}")})


def _main() -> None:
    file, code, tag_sets, sys.path[:] = json.load(sys.stdin)
    answer = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever conf.py prints must stay out of a report.
    used: set[str] = set()
    written: list[str] = []  # What it generates must not count as a reason to run it again.

    def note_use(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "os.listdir", "os.scandir") and isinstance(arguments[0], str):
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            (written.append if writes else used.add)(os.path.abspath(arguments[0]))  # noqa: PTH100
        elif event == "os.rename":
            written.append(os.path.abspath(os.fsdecode(arguments[1])))  # noqa: PTH100

    sys.addaudithook(note_use)
    results = [_run(code, file, tags, written) for tags in tag_sets]
    modules = (getattr(module, "__dict__", {}).get("__file__") for module in sys.modules.values())
    used.update(path for path in list(modules) if isinstance(path, str))
    with answer:
        answer.write(f"[[{','.join(results)}],{json.dumps(sorted(used - set(written)))}]")
    sys.stdout.flush()
    os._exit(0)  # Threads that conf.py has started would keep the process alive.


if __name__ == "__main__":
    _main()
