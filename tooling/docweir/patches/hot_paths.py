"""Faster replacements of the hottest parts of docutils and Sphinx, in a process that only builds.

They change no output, which tests/build/test_like_sphinx.py holds them to.
"""

from __future__ import annotations

import functools
import gc
from collections.abc import Iterable, Iterator
from typing import Any

from docutils import nodes
from docutils.statemachine import State, StateMachine
from sphinx.builders import html
from sphinx.highlighting import PygmentsBridge
from sphinx.util.nodes import NodeMatcher

_docutils_findall: Any = nodes.Node.findall
_sphinx_get_formatter = PygmentsBridge.get_formatter


def apply() -> None:
    gc.disable()
    gc.freeze()
    for owner, name, replacement in (
        (nodes.Node, "findall", _findall),
        (StateMachine, "add_states", _add_states),
        (StateMachine, "runtime_init", _runtime_init),
        (PygmentsBridge, "get_formatter", _get_formatter),
        # Sphinx reads every script and style sheet again for each page.
        (html, "_file_checksum", functools.cache(vars(html)["_file_checksum"])),
    ):
        setattr(owner, name, replacement)


def collect_garbage() -> None:
    """Collect one page's garbage. Python's own schedule would walk every earlier page again."""
    gc.collect()
    gc.freeze()


def _findall(node: nodes.Node, condition: Any = None, *more: bool, **options: bool) -> Any:
    if more or options:
        return _docutils_findall(node, condition, *more, **options)
    if isinstance(condition, type) or condition is None:
        return _instances(node, condition or object)
    classes = getattr(condition, "classes", None) if type(condition) is NodeMatcher else None
    return filter(condition, _instances(node, classes or object))


def _instances(root: nodes.Node, kind: type | tuple[type, ...]) -> Iterator[nodes.Node]:
    """Walk a tree in one loop. docutils makes a generator for each node, 60 times a page."""
    enclosing = []
    siblings: Iterator[nodes.Node] = iter((root,))
    while True:
        for node in siblings:
            if isinstance(node, kind):
                yield node
            if node.children:
                enclosing.append(siblings)
                siblings = iter(node.children)
                break
        else:
            if not enclosing:
                return
            siblings = enclosing.pop()


def _get_formatter(bridge: PygmentsBridge, **options: Any) -> Any:
    """Reuse formatters. Sphinx makes one for each block, and each works out a whole stylesheet."""
    formatters = vars(bridge).setdefault("docweir_formatters", {})
    key = repr((options, bridge.formatter, bridge.formatter_args))
    if key not in formatters:
        formatters[key] = _sphinx_get_formatter(bridge, **options)
    return formatters[key]


class _StatesOnDemand(dict[str, "State[Any]"]):
    """States that are made on first use. docutils makes all 15 for every list and directive."""

    def __init__(self, machine: StateMachine[Any], classes: Iterable[type[State[Any]]]) -> None:
        self._machine = machine
        self._classes = {state_class.__name__: state_class for state_class in classes}
        self.is_running = False

    def __missing__(self, name: str) -> State[Any]:
        state = self[name] = self._classes[name](self._machine, self._machine.debug)
        if self.is_running:
            state.runtime_init()
        return state


def _add_states(machine: StateMachine[Any], classes: Iterable[type[State[Any]]]) -> None:
    if type(machine).__module__ == "docutils.parsers.rst.states" and not machine.states:
        machine.states = _StatesOnDemand(machine, classes)
    else:
        for state_class in classes:
            machine.add_state(state_class)


def _runtime_init(machine: StateMachine[Any]) -> None:
    if isinstance(machine.states, _StatesOnDemand):
        machine.states.is_running = True
    for state in machine.states.values():
        state.runtime_init()
