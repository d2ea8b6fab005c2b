"""Less waste in docutils' parser and in garbage collection, in a process that only builds.

Each gains about a tenth of a large build. They change no output, which
tests/build/test_like_sphinx.py holds them to.
"""

from __future__ import annotations

import gc
from collections.abc import Iterable
from typing import Any

from docutils.statemachine import State, StateMachine


def apply() -> None:
    gc.disable()
    gc.freeze()
    StateMachine.add_states = _add_states  # type: ignore[method-assign,assignment]


def collect_garbage() -> None:
    """Collect one page's garbage. Python's own schedule would walk every earlier page again."""
    gc.collect()
    gc.freeze()


class _StatesOnDemand(dict[str, "State[Any]"]):
    """States that are made on first use. docutils makes all 15 for every list and directive."""

    def __init__(self, machine: StateMachine[Any], classes: Iterable[type[State[Any]]]) -> None:
        self._machine = machine
        self._classes = {state_class.__name__: state_class for state_class in classes}

    def __contains__(self, name: object) -> bool:
        return name in self._classes or super().__contains__(name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def __missing__(self, name: str) -> State[Any]:
        state = self[name] = self._classes[name](self._machine, self._machine.debug)
        if self._machine.input_lines is not None:  # It runs, so it has prepared its other states.
            state.runtime_init()
        return state


def _add_states(machine: StateMachine[Any], classes: Iterable[type[State[Any]]]) -> None:
    if type(machine).__module__ == "docutils.parsers.rst.states" and not machine.states:
        machine.states = _StatesOnDemand(machine, classes)
    else:
        for state_class in classes:
            machine.add_state(state_class)
