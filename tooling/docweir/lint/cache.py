"""What lint keeps from one run to the next."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct

from docweir.checks import Summary
from docweir.checks.rule import NameValues
from docweir.lint.verdicts import BlockVerdict, Difference
from docweir.model import Change, Outline, Problem
from docweir.source import Facts, cache_file

_NOT_IN_LINT = {"__pycache__", "adopt", "build", "lsp", "refactor", "report", "serve", "sphinxext"}


class PageEntry(Struct, array_like=True, gc=False):
    facts: Facts  # It holds for as long as these do.
    summary: Summary
    differences: tuple[Difference, ...] = ()  # In a trial of fixes, from the page without them.
    blocks: list[BlockVerdict] | None = None  # If lint was asked to prove rewordings.
    paragraphs: frozenset[int] = frozenset()  # Then also the digests of its long paragraphs.


class FileEntry(Struct, array_like=True, gc=False):
    digest: str
    format: str
    outline: Outline
    problems: list[Problem]  # Of the rules that read the whole file as typed.


class Contents(Struct, array_like=True):
    name_values: NameValues | None = None
    pages: dict[str, PageEntry] = {}
    files: dict[str, FileEntry] = {}
    vale_answers: dict[bytes, bytes] = {}  # So that an edit sends Vale only the blocks it changed.
    verdicts: dict[bytes, tuple[tuple[Change, ...], bool]] = {}  # Proven fixes, and if unsafe.


def cache_key(*inputs: object) -> str:
    """Hash the inputs that every result depends on, and the code that makes results."""
    return cache_file.key_of(_code_digest(), *inputs)


def load(root: Path, key: str) -> Contents:
    return cache_file.load(root, "lint", key, Contents) or Contents()


def save(root: Path, key: str, contents: Contents) -> None:
    cache_file.save(root, "lint", key, contents)


@cache
def _code_digest() -> bytes:
    digest = hashlib.sha256(sys.version.encode())
    top = str(Path(__file__).parents[1])
    digest.update(os.fsencode(" ".join(_installed_releases())))
    files: list[str] = []
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(set(folders) - (_NOT_IN_LINT if folder == top else {"__pycache__"}))
        files += (f"{folder}{os.sep}{name}" for name in sorted(names) if name.endswith(".py"))
    for status in map(os.stat, files):  # As Python itself tells whether its bytecode is current.
        digest.update(f"{status.st_size} {status.st_mtime_ns} ".encode())
    return digest.digest()


def _installed_releases() -> list[str]:
    """List the libraries' metadata folders, whose names have the versions. This imports nothing."""
    names: list[str] = []
    for folder in filter(None, sys.path):
        with suppress(OSError):
            entries = os.listdir(folder)  # noqa: PTH208 (Path's is slower)
            names += sorted(name for name in entries if name.endswith((".dist-info", ".egg-info")))
    return names
