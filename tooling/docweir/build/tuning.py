"""Faster stand-ins for the hottest parts of docutils, for a process that only runs Sphinx."""

import gc


def apply() -> None:
    gc.disable()
