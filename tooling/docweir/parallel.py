"""Work on all cores, in forked processes that inherit whatever is already loaded."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from docweir.errors import DocweirError, unexpected

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
Progress = Callable[[int, int], None]


def cores() -> int:
    """Return how many processes to use: DOCWEIR_JOBS, or one for each available core."""
    jobs = os.environ.get("DOCWEIR_JOBS")
    if jobs:
        if not jobs.isdecimal() or int(jobs) < 1:
            raise DocweirError(f"DOCWEIR_JOBS must be a positive number, not '{jobs}'")
        return int(jobs)
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_forked(
    function: Callable[[_Item], _Result],
    items: Sequence[_Item],
    progress: Progress | None = None,
    jobs: int | None = None,
) -> list[_Result]:
    """Call the function on each item, in forks, and return the results in order.

    Only results are pickled, so the function can be a closure. If several items fail, the
    exception is that of the first, as it would be without forks.
    """

    def work(indexes: Iterator[int], is_parent: bool) -> dict[int, _Result | DocweirError]:
        results: dict[int, _Result | DocweirError] = {}
        for index in indexes:
            try:
                results[index] = function(items[index])
            except DocweirError as error:
                results[index] = error
                list(indexes)  # Claim the rest, so that the other processes stop too.
            if progress and is_parent:
                progress(index + 1, len(items))
        return results

    done = {
        i: result
        for own in share_out(len(items), work, jobs or cores())
        for i, result in own.items()
    }
    results = []
    for index in range(len(items)):
        if isinstance(result := done[index], DocweirError):
            raise result
        results.append(result)
    return results


def share_out(
    count: int, work: Callable[[Iterator[int], bool], _Result], jobs: int
) -> list[_Result]:
    """Run `work` in this process and in forks, which claim the numbers below `count` in turn.

    The first result is that of this process, where the second argument of `work` is true.
    """
    if min(jobs, count) < 2 or not hasattr(os, "fork"):
        return [work(iter(range(count)), True)]
    import multiprocessing
    import traceback

    context = multiprocessing.get_context("fork")
    counter = context.Value("i", 0)

    def claims() -> Iterator[int]:
        while True:
            with counter.get_lock():
                index = counter.value
                counter.value += 1
            if index >= count:
                return
            yield index

    def assist(pipe: "Connection") -> None:
        # Ctrl-C reaches every process; only the parent has something to say about it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        try:
            pipe.send(work(claims(), False))
        except Exception as error:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))  # Pickling drops it.
            try:
                pipe.send(error)
            except Exception:
                pipe.send(unexpected(error))

    forks = []
    try:
        for _ in range(min(jobs, count) - 1):
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=assist, args=(sender,))
            process.start()
            sender.close()
            forks.append((process, receiver))
        results = [work(claims(), True)]
        for _, receiver in forks:
            try:
                answer = receiver.recv()
            except EOFError:
                raise DocweirError(
                    "a worker process was killed, perhaps for lack of memory"
                ) from None
            if isinstance(answer, Exception):
                raise answer
            results.append(answer)
        return results
    finally:
        for process, receiver in forks:
            process.kill()
            process.join()
            receiver.close()
