"""Noting what a project's code reads and writes, which is all that an answer rests on."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from types import FrameType
from typing import Any

_LIBRARY = os.path.dirname(os.__file__) + os.sep
_AGENT = os.path.dirname(__file__) + os.sep
_IMPORTING = (_AGENT, "<frozen importlib", _LIBRARY + "importlib")
_SEARCH = os.path.join("sphinx", "util", "matching.py")
_PROGRAMS = ("subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "socket.connect")


def is_installed(path: str) -> bool:
    """Tell whether a path is of Python or of an installed package, and so not the project's."""
    return path.startswith((_LIBRARY, _AGENT, "<")) or "-packages" + os.sep in path


class Inputs:
    """What is used from the moment that this is made. Paths are absolute."""

    def __init__(self, conf: str) -> None:
        self.read: set[str] = set()  # Files and folders.
        self.sought: set[str] = set()  # Those of which it asked whether they are there.
        self.written: list[str] = []
        self.variables: set[str] = set()
        self.absent_modules: set[str] = set()  # Those that conf.py tried to import.
        self.outside_calls = 0  # To programs and servers, whose answers cannot be checked.
        self._conf = conf
        sys.addaudithook(self._on_event)
        sys.meta_path.append(self)
        self._watch_stat()
        self._watch_variables()

    def files(self) -> set[str]:
        """Return the files and folders that were read or imported, less those written."""
        files = (getattr(m, "__dict__", {}).get("__file__") for m in list(sys.modules.values()))
        imported = {file for file in files if isinstance(file, str) and not is_installed(file)}
        return (self.read | imported) - set(self.written)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Note a module that no other finder has, if conf.py itself asks for it."""
        # Python's own modules try those of other systems, such as winreg.
        askers = (file for file in _callers() if not file.startswith(_IMPORTING))
        if next(askers, None) == self._conf:
            self.absent_modules.add(name)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            writes = arguments[2] & (os.O_WRONLY | os.O_RDWR)
            _note(self.written.append if writes else self.read.add, arguments[0])
        elif event in ("os.listdir", "os.scandir"):
            # Sphinx searches even .git for pages.
            if not (self._is_of_a_tool(str(arguments[0])) and _caller().endswith(_SEARCH)):
                _note(self.read.add, arguments[0] or ".")
        elif event == "os.rename":
            _note(self.written.append, arguments[1])
        elif event in _PROGRAMS and not all(map(is_installed, _callers())):
            self.outside_calls += 1

    def _is_of_a_tool(self, folder: str) -> bool:
        names = set(folder.split(os.sep)).difference(self._conf.split(os.sep))
        return any(name.startswith(".") or name in ("_build", "node_modules") for name in names)

    def _watch_stat(self) -> None:
        """Wrap `os.stat`, which has no audit event."""
        stat = os.stat

        def watched(path: Any, *arguments: Any, **options: Any) -> os.stat_result:
            _note(self.sought.add, path)
            return stat(path, *arguments, **options)

        # The pathlib of Python 3.10 would take a plain function for a method.
        wrapper = partial(watched)
        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if stat in able:
                able.add(wrapper)
        os.stat = wrapper

    def _watch_variables(self) -> None:
        kind: Any = type(os.environ)
        get, names = kind.__getitem__, kind.__iter__

        def watched(variables: Any, name: Any) -> Any:
            self.variables.add(os.fsdecode(name))
            return get(variables, name)

        def listed(variables: Any) -> Any:
            self.outside_calls += not is_installed(_caller())
            return names(variables)

        kind.__getitem__, kind.__iter__ = watched, listed


def _note(add: Callable[[str], None], path: object) -> None:
    if isinstance(path, (str, bytes, os.PathLike)):
        whole = os.path.abspath(os.fsdecode(path))
        if not is_installed(whole) and "__pycache__" not in whole:
            add(whole)


def _caller() -> str:
    """Return the nearest file on the stack that is neither Python's nor the agent's."""
    files = (f for f in _callers() if "-packages" in f or not is_installed(f))
    return next((file for file in files if not file.startswith(_AGENT)), "<none>")


def _callers() -> Iterator[str]:
    frame: FrameType | None = sys._getframe(1)
    while frame:
        yield frame.f_code.co_filename
        frame = frame.f_back
