"""A process that does one variant's work, and that can be stopped along with its own forks."""

import contextlib
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

from docweir.build.outcome import Outcome
from docweir.source.signals import STOP_SIGNALS


class Worker:
    def __init__(self, target: Callable[..., None], *arguments: Any, fork: bool) -> None:
        """Start `target(pipe, *arguments)`. A process that has threads must not `fork`."""
        context: Any = multiprocessing.get_context(
            "fork" if fork and hasattr(os, "fork") else "spawn"
        )
        self.pipe: Connection
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_main, args=(far_end, self.pipe, target, arguments))
        if not fork and sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting it later would unblock the signals.
        # Until the process has left the terminal's group, Ctrl-C would get a traceback out of it.
        _block_stop_signals(True)
        try:
            self._process.start()
        finally:
            _block_stop_signals(False)
        far_end.close()

    def ask(self) -> Any:
        """Ask the process to do its work once more, and wait for the answer."""
        with contextlib.suppress(OSError):  # It has ended, which `receive` tells.
            self.pipe.send(True)
        return self.receive()

    def receive(self) -> Any:
        """Wait for the next message. The end of the process comes as a failed `Outcome`."""
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            return Outcome(
                failure="a process of the build ended early; it may have run out of memory"
            )

    def kill(self) -> None:
        """Kill the process, from any thread: the one that waits on the pipe then sees its end."""
        if not self.pipe.closed:
            self._process.kill()
            if hasattr(os, "killpg"):
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)

    def stop(self) -> None:
        self.kill()
        self._process.join()
        self.pipe.close()


def _block_stop_signals(blocked: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK, STOP_SIGNALS)


def _main(
    pipe: Connection, near_end: Connection, target: Callable[..., None], arguments: tuple[Any, ...]
) -> None:
    # With that end closed here, the pipe breaks if the parent dies, and this process ends too.
    near_end.close()
    if hasattr(os, "setpgrp"):
        os.setpgrp()
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    _block_stop_signals(False)
    os.dup2(2, 1)  # What conf.py prints is no part of docweir's report.
    with contextlib.suppress(EOFError, ConnectionError):
        target(pipe, *arguments)
