"""Sends Sphinx to the recorder, in whichever Python it is started. PYTHONPATH loads it.

It runs in the project's own Python, which may be old, so it imports only the standard library.
"""

# ruff: noqa: PTH100, PTH110, PTH118, PTH119, PTH120, PTH123 (pathlib would slow every start)

from __future__ import annotations

import json
import os
import subprocess
import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

_HERE = os.path.dirname(os.path.abspath(__file__))
_ENTRY = "sphinx.cmd.build"


def _record(argv: Any = None) -> int:
    with open(os.path.join(_HERE, "command.json"), encoding="ascii") as file:
        command = json.load(file)
    arguments = [str(word) for word in argv or sys.argv[1:]]
    environment = {**os.environ, "DOCWEIR_RECORDED_BY": sys.executable}
    return subprocess.call([*command, "sphinx-build", *arguments], env=environment)


class _Finder:
    """Replaces the functions by which a script, such as a task runner's, starts Sphinx."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec: Any = PathFinder.find_spec(name, path) if name == _ENTRY else None
        if spec:
            load = spec.loader.exec_module

            def load_and_replace(module: Any) -> None:
                load(module)
                module.main = module.build_main = module.make_main = _record

            spec.loader.exec_module = load_and_replace
        return spec  # type: ignore[no-any-return]


def _pass_on_to_children() -> None:
    """Keep this module in the environments that tox and its like make for their commands."""
    start = subprocess.Popen.__init__

    def start_with_hook(self: Any, *arguments: Any, **options: Any) -> None:
        if options.get("env") is not None:
            paths = os.fsdecode(options["env"].get("PYTHONPATH") or "").split(os.pathsep)
            joined = os.pathsep.join(dict.fromkeys(filter(None, [_HERE, *paths])))
            options["env"] = {**options["env"], "PYTHONPATH": joined}
        start(self, *arguments, **options)

    subprocess.Popen.__init__ = start_with_hook  # type: ignore[method-assign]


def _run_the_hidden_one() -> None:
    """Run the `sitecustomize` that this one hides: pip and Homebrew depend on theirs."""
    spec: Any = PathFinder.find_spec("sitecustomize", [p for p in sys.path if p != _HERE])
    if spec:
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))


def _is_sphinx() -> bool:
    words = getattr(sys, "orig_argv", None)
    if words and sys.argv[0] == "-m":
        return words[-len(sys.argv)] in ("sphinx", "-msphinx", _ENTRY)
    return os.path.basename(sys.argv[0]) in ("sphinx-build", "sphinx-build.exe")


if os.path.exists(os.path.join(_HERE, "command.json")):  # Only in a recording's folder.
    if _is_sphinx():
        os._exit(_record())
    sys.meta_path.insert(0, _Finder())
    _pass_on_to_children()
    _run_the_hidden_one()
