"""Work on all cores, in forked processes that inherit whatever is already loaded."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from docweir.errors import DocweirError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
Progress = Callable[[int, int], None]

_BATCHES_PER_CORE = 16
_work: Callable[[int], Any]


def cores() -> int:
    """How many processes to use: DOCWEIR_JOBS, or one for each available core."""
    jobs = os.environ.get("DOCWEIR_JOBS")
    if jobs:
        if not jobs.isdecimal() or int(jobs) < 1:
            raise DocweirError(f"DOCWEIR_JOBS must be a positive number, not '{jobs}'")
        return int(jobs)
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_forked(
    function: Callable[[_Item], _Result], items: Sequence[_Item], progress: Progress | None = None
) -> list[_Result]:
    """The results in order. Only they are pickled, so the function can be a closure."""
    workers = min(cores(), len(items)) if hasattr(os, "fork") else 1
    results: list[_Result] = []

    def collect(result: _Result) -> None:
        results.append(result)
        if progress:
            progress(len(results), len(items))

    if workers < 2:
        for item in items:
            collect(function(item))
    else:
        _fork(lambda index: function(items[index]), len(items), workers, collect)
    return results


def _fork(
    work: Callable[[int], _Result], count: int, workers: int, collect: Callable[[_Result], None]
) -> None:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), partial(_start, work))
    batch = max(1, count // (workers * _BATCHES_PER_CORE))
    try:
        for result in pool.map(_run, range(count), chunksize=batch):
            collect(result)
    except BrokenProcessPool:
        raise DocweirError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[int], Any]) -> None:
    global _work
    _work = work
    # Ctrl-C reaches every process; only the parent has something to say about it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _run(index: int) -> Any:
    return _work(index)
