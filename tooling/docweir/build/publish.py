"""Replacing the variants' folders, each whole, and all of them or none."""

import contextlib
import ctypes
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from docweir.errors import DocweirError
from docweir.project import OUTPUT_MARKER
from docweir.source.signals import uninterrupted

_MARKER_TEXT = "docweir wrote this folder, and the next build replaces all of it.\n"
_STAGING_PREFIX = ".docweir-staging-"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def publish(stage: Path, names: Sequence[str]) -> None:
    """Swap the variants that were built in a `staging` folder into their places."""
    out = stage.parent
    for name in names:
        (stage / name / OUTPUT_MARKER).write_text(_MARKER_TEXT, "utf-8")
    # Of two builds at once, one publishes all its variants and then the other does.
    with _locked(out, wait=True), uninterrupted(), contextlib.ExitStack() as undo:
        for name in names:
            check_replaceable(out / name)
            _swap(stage / name, out / name)
            undo.callback(_swap, stage / name, out / name)
        undo.pop_all()


@contextlib.contextmanager
def staging(out: Path, names: Sequence[str]) -> Iterator[Path]:
    """Make a folder to build in, beside the final places, so that moving a variant is one step."""
    for name in names:
        check_replaceable(out / name)
    made = [folder for folder in (out, *out.parents) if not folder.exists()]
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(_remove_if_empty, made)
        out.mkdir(parents=True, exist_ok=True)
        with _locked(out, wait=True):
            _remove_abandoned(out)
            folder = Path(tempfile.mkdtemp(prefix=_STAGING_PREFIX, dir=out))
            cleanup.callback(_remove, folder)
            cleanup.enter_context(_locked(folder, wait=False))
        for name in names:
            (folder / name).mkdir()
        yield folder


def check_replaceable(target: Path) -> None:
    if target.is_symlink():
        problem = "is a symbolic link"
    elif not target.exists():
        return
    elif not target.is_dir():
        problem = "is not a folder"
    elif (target / ".git").exists():
        problem = "holds a git repository"
    elif (target / OUTPUT_MARKER).is_file() or not any(target.iterdir()):
        return
    else:
        problem = "holds files that docweir did not write"
    raise DocweirError(
        f"{target}: {problem}, so docweir will not replace it. "
        "Move it away, or choose another folder with --out."
    )


def _swap(one: Path, other: Path) -> None:
    """Let two paths change places. Either may be absent."""
    if not other.exists():
        one.rename(other)
    elif not one.exists():
        other.rename(one)
    elif not _exchange(one, other):
        aside = one.with_name(f".{one.name}")
        other.rename(aside)
        try:
            one.rename(other)
        except OSError:
            aside.rename(other)
            raise
        aside.rename(one)


def _exchange(one: Path, other: Path) -> bool:
    """Swap in one step, so that a web server never misses the folder. Linux alone can."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    paths = (_AT_FDCWD, os.fsencode(one), _AT_FDCWD, os.fsencode(other))
    return rename is not None and rename(*paths, _RENAME_EXCHANGE) == 0


@contextlib.contextmanager
def _locked(folder: Path, *, wait: bool) -> Iterator[bool]:
    """Keep other builds off a folder. False if one has it, or if the system has no locks."""
    if sys.platform == "win32":
        yield False
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            claimed = True
        except OSError:
            claimed = False
        yield claimed
    finally:
        os.close(descriptor)


def _remove_abandoned(out: Path) -> None:
    """Remove what a build left when it was killed. A build that lives holds its lock."""
    for folder in out.glob(_STAGING_PREFIX + "*"):
        with contextlib.suppress(OSError), _locked(folder, wait=False) as claimed:
            if claimed:
                _remove(folder)


def _remove(folder: Path) -> None:
    with uninterrupted():
        shutil.rmtree(folder, ignore_errors=True)


def _remove_if_empty(folders: Sequence[Path]) -> None:
    with contextlib.suppress(OSError):
        for folder in folders:
            folder.rmdir()
