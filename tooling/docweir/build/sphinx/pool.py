"""A pool of forks that work through pages with this process, each with its own state."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import Generic, NamedTuple, TypeVar

from docweir.build.outcome import ENDED_EARLY
from docweir.build.sphinx.failures import PageError
from docweir.errors import DocweirError
from docweir.patches.hot_paths import collect_garbage

_Result = TypeVar("_Result")


class Batch(NamedTuple, Generic[_Result]):
    results: dict[str, _Result]
    state: bytes = b""  # What a fork had learnt by the end.


def map_pages(
    pages: Sequence[str],
    work: Callable[[str], _Result],
    jobs: int,
    on_step: Callable[[int], None],
    state: Callable[[], bytes] = bytes,
) -> list[Batch[_Result]]:
    """Run `work` on every page. The first batch is that of this process."""
    if min(jobs, len(pages)) < 2 or not hasattr(os, "fork"):
        return [Batch(_work_through(enumerate(pages), work, on_step))]
    context = multiprocessing.get_context("fork")
    counter = context.Value("i", 0)

    def claims() -> Iterator[tuple[int, str]]:
        while True:
            with counter.get_lock():
                index = counter.value
                counter.value += 1
            if index >= len(pages):
                return
            yield index, pages[index]

    def assist(pipe: Connection) -> None:
        try:
            pipe.send(Batch(_work_through(claims(), work, lambda done: None), state()))
        except (DocweirError, OSError, PageError) as error:
            pipe.send(error)

    forks = []
    try:
        for _ in range(min(jobs, len(pages)) - 1):
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=assist, args=(sender,))
            process.start()
            sender.close()
            forks.append((process, receiver))
        own = Batch(_work_through(claims(), work, on_step))
        return [own, *(_receive(receiver) for _, receiver in forks)]
    finally:
        for process, receiver in forks:
            process.kill()
            process.join()
            receiver.close()


def _work_through(
    pages: Iterator[tuple[int, str]], work: Callable[[str], _Result], on_step: Callable[[int], None]
) -> dict[str, _Result]:
    results = {}
    for index, page in pages:
        results[page] = work(page)
        collect_garbage()
        on_step(index + 1)
    return results


def _receive(pipe: Connection) -> Batch[_Result]:
    try:
        answer: Batch[_Result] | Exception = pipe.recv()
    except EOFError:
        raise PageError(ENDED_EARLY) from None
    if isinstance(answer, Exception):
        raise answer
    return answer
