"""Ctrl-C, and the other requests to stop."""

import contextlib
import signal
import threading
from collections.abc import Iterator, Sequence

STOP_SIGNALS = [signal.Signals[n] for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


def interrupt_on_stop_signals() -> None:
    """Make each request to stop unwind as Ctrl-C does, which removes half-built output."""
    for number in STOP_SIGNALS:
        is_under_nohup = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
        if not is_under_nohup:
            signal.signal(number, signal.default_int_handler)


@contextlib.contextmanager
def uninterrupted() -> Iterator[Sequence[int]]:
    """Put off a request to stop until the block is done. The block can see those that wait."""
    caught: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()  # No other can set a handler.
    handlers = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in STOP_SIGNALS
        if is_main and signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield caught
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])
