"""A pool of forks that work through pages with this process, each with its own state."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from docweir.parallel import share_out
from docweir.patches.hot_paths import collect_garbage

_Result = TypeVar("_Result")
Step = Callable[[int], None]  # Is told how many pages are done.


def map_pages(
    pages: Sequence[str],
    work: Callable[[str], _Result],
    jobs: int,
    on_step: Step,
    state: Callable[[], bytes] = bytes,
) -> list[tuple[dict[str, _Result], bytes]]:
    """Run `work` on every page. Return each process's results and `state`, this one's first."""

    def work_through(indexes: Iterator[int], is_parent: bool) -> tuple[dict[str, _Result], bytes]:
        results = {}
        for index in indexes:
            results[pages[index]] = work(pages[index])
            collect_garbage()
            if is_parent:
                on_step(index + 1)
        return results, b"" if is_parent else state()

    return share_out(len(pages), work_through, jobs)
