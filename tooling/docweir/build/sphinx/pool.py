"""A pool of forks that work through pages with this process, each with its own state."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from docweir.parallel import share_out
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

    def work_through(indexes: Iterator[int], is_parent: bool) -> Batch[_Result]:
        results = {}
        for index in indexes:
            results[pages[index]] = work(pages[index])
            collect_garbage()
            if is_parent:
                on_step(index + 1)
        return Batch(results, b"" if is_parent else state())

    return share_out(len(pages), work_through, jobs)
