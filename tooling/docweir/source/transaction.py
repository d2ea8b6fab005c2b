"""Changing several files all together, or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from docweir.errors import DocweirError
from docweir.source.atomic import replace_file
from docweir.source.signals import uninterrupted


class Transaction:
    """Steps on the disk, each of which notes how to undo it."""

    def __init__(self, undo: ExitStack, stop_requests: Sequence[int]) -> None:
        self._undo = undo
        self._stop_requests = stop_requests

    def write(self, path: Path, data: bytes) -> None:
        with self._step(path):
            before = path.read_bytes() if path.exists() else None
            replace_file(path, data)
            if before is None:
                self._undo.callback(path.unlink)
            else:
                self._undo.callback(replace_file, path, before)

    def move(self, old: Path, new: Path) -> None:
        with self._step(new):
            old.rename(new)
            self._undo.callback(new.rename, old)

    def relink(self, link: Path, target: str) -> None:
        with self._step(link):
            self._undo.callback(_relink, link, str(link.readlink()))
            _relink(link, target)

    @contextmanager
    def _step(self, path: Path) -> Iterator[None]:
        """Make the folders above `path` first. Afterwards, give up if a stop was requested."""
        try:
            for folder in reversed([folder for folder in path.parents if not folder.exists()]):
                folder.mkdir()
                self._undo.callback(folder.rmdir)
            yield
        except OSError as error:
            raise DocweirError(f"{path}: {error.strerror}, so nothing was done") from None
        if self._stop_requests:
            raise DocweirError("interrupted, so nothing was done")


@contextmanager
def transaction() -> Iterator[Transaction]:
    """Undo every step if one fails, or if SIGINT, SIGTERM or SIGHUP comes meanwhile.

    The signal takes its effect once the files are as they were.
    """
    with uninterrupted() as stop_requests, ExitStack() as undo:
        yield Transaction(undo, stop_requests)
        undo.pop_all()


def _relink(link: Path, target: str) -> None:
    link.unlink(missing_ok=True)
    link.symlink_to(target)
