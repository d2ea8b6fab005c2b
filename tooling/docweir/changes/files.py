"""The content of the files that changed: telling it from git, and keeping it to be shown."""

import hashlib
import posixpath
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import astuple, replace
from pathlib import Path

from docweir import limits
from docweir.changes.compare import Row
from docweir.changes.git import Repository
from docweir.comparison.site import Site
from docweir.errors import DocweirError
from docweir.project import Project

PICTURE_TYPES = {
    **{f".{name}": f"image/{name}" for name in ("apng", "avif", "gif", "jpeg", "png", "webp")},
    **{".jpg": "image/jpeg", ".svg": "image/svg+xml", ".ico": "image/x-icon"},
}
MOST_PICTURE_BYTES = 20_000_000  # In one report.


def with_unwritten_files(
    before: Mapping[str, Site],
    now: Mapping[str, Site],
    base: Project,
    repository: Repository,
    commit: str,
) -> dict[str, Site]:
    """Correct the digests of the files that the copy of the base does not hold whole.

    Those are empty if a partial clone lacks them, and cut short if they are large. git still has a
    name for their content.
    """
    paths = {path for site in before.values() for path in site.files}
    doubtful = [
        path for path in paths if not 0 < _size(base.sources.root / path) <= limits.FILE_BYTES
    ]
    if not doubtful:
        return dict(before)
    root = base.settings.copy_of or base.sources.root
    folder = root.relative_to(repository.top).as_posix()
    names = {entry.path: entry.name for entry in repository.entries(commit)}
    today = {path: digest for site in now.values() for path, digest in site.files.items()}
    digests = {}
    for path in doubtful:
        if name := names.get(posixpath.normpath(f"{folder}/{path}")):
            is_same = path in today and _is_object(root / path, name)
            digests[path] = today[path] if is_same else f"git:{name}"
    return {
        variant: replace(site, files={p: digests.get(p, own) for p, own in site.files.items()})
        for variant, site in before.items()
    }


def _size(file: Path) -> int:
    return file.stat().st_size if file.is_file() else 0


def _is_object(file: Path, name: str) -> bool:
    """Say whether git gives a file's content this name."""
    algorithm = "sha1" if len(name) == hashlib.sha1().digest_size * 2 else "sha256"
    with suppress(OSError):
        data = file.read_bytes()
        forms = (b"blob %d\0%s" % (len(own), own) for own in (data, data.replace(b"\r\n", b"\n")))
        return any(hashlib.new(algorithm, form).hexdigest() == name for form in forms)
    return False


def read_pictures(rows: Iterable[Row], old: Project, new: Project) -> dict[str, bytes]:
    """Read the pictures of the rows that differ, the changed ones first, while there is room."""
    pictures: dict[str, bytes] = {}
    room = MOST_PICTURE_BYTES
    shown = (row for row in rows if row.state != "same" and (row.old or row.block).kind in _SHOWING)
    for row in sorted(shown, key=lambda row: row.state != "changed"):
        for block, project in ((row.old, old), (row.new, new)):
            path, digest = astuple(block.picture) if block and block.picture else ("", "")
            if digest in pictures or posixpath.splitext(path)[1].lower() not in PICTURE_TYPES:
                continue
            with suppress(DocweirError):
                data = project.sources.raw(path)
                if 0 < len(data) <= room and not data.startswith(b"version https://git-lfs"):
                    pictures[digest], room = data, room - len(data)
    return pictures


_SHOWING = ("image", "file")
