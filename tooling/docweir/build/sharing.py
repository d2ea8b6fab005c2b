"""Sharing pages between this process and forks of it, each of which keeps its own state."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import Generic, NamedTuple, TypeVar

from docweir.build.application import causes, describe
from docweir.build.tuning import collect_garbage
from docweir.errors import DocweirError

_Result = TypeVar("_Result")


class PageError(Exception):
    """Sphinx or an extension raised an error that is not docweir's to explain."""


class Share(NamedTuple, Generic[_Result]):
    results: dict[str, _Result]
    state: bytes = b""  # What a fork had learnt by the end.


def share(
    pages: Sequence[str],
    work: Callable[[str], _Result],
    jobs: int,
    on_step: Callable[[int], None],
    state: Callable[[], bytes] = bytes,
) -> list[Share[_Result]]:
    """Run `work` on every page. The first share is that of this process."""
    if min(jobs, len(pages)) < 2 or not hasattr(os, "fork"):
        return [Share(_work_through(enumerate(pages), work, on_step))]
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
            pipe.send(Share(_work_through(claims(), work, lambda done: None), state()))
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
        own = Share(_work_through(claims(), work, on_step))
        return [own, *(_receive(receiver) for _, receiver in forks)]
    finally:
        for process, receiver in forks:
            process.kill()
            receiver.close()


def _work_through(
    pages: Iterator[tuple[int, str]], work: Callable[[str], _Result], on_step: Callable[[int], None]
) -> dict[str, _Result]:
    results = {}
    for index, page in pages:
        try:
            results[page] = work(page)
        except Exception as error:
            raise plain_error(error, f"the page '{page}'") from None
        collect_garbage()
        on_step(index + 1)
    return results


def _receive(pipe: Connection) -> Share[_Result]:
    try:
        answer: Share[_Result] | Exception = pipe.recv()
    except EOFError:
        raise PageError(
            "a process of the build ended early; it may have run out of memory"
        ) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def plain_error(error: Exception, subject: str) -> BaseException:
    """The error as one that can cross between processes, and that users can act on."""
    for cause in causes(error):
        if isinstance(cause, DocweirError | OSError | PageError):
            return cause
    return PageError(f"Sphinx failed on {subject}: {describe(error)}")
