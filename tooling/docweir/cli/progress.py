"""Progress on stderr, for work that turns out to be long."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from docweir.parallel import Progress

_QUIET_SECONDS = 0.7
_LOG_SECONDS = 10
_BAR_WIDTH = 24


@contextmanager
def progress(description: str) -> Iterator[Progress]:
    """Yield a callback that draws a bar on a terminal, and writes a line now and then in a log.

    It draws from the callback, without a thread, because the work that it follows forks.
    """
    on_terminal = sys.stderr.isatty()
    due = time.monotonic() + (_QUIET_SECONDS if on_terminal else _LOG_SECONDS)
    drawn = False

    def report(done: int, total: int) -> None:
        nonlocal due, drawn
        if time.monotonic() < due:
            return
        due = time.monotonic() + (0.1 if on_terminal else _LOG_SECONDS)
        if on_terminal:
            bar = ("━" * (_BAR_WIDTH * done // max(total, 1))).ljust(_BAR_WIDTH, "·")
            sys.stderr.write(f"\r\x1b[K{description} {bar} {done}/{total}")
            drawn = True
        else:
            sys.stderr.write(f"{description}: {done} of {total}\n")
        sys.stderr.flush()

    try:
        yield report
    finally:
        if drawn:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
