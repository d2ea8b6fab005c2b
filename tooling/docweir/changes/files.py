"""The pictures that changed, kept to be shown."""

import posixpath
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple

from docweir.changes.compare import Row
from docweir.errors import DocweirError
from docweir.project import Project

PICTURE_TYPES = {
    **{f".{name}": f"image/{name}" for name in ("apng", "avif", "gif", "jpeg", "png", "webp")},
    **{".jpg": "image/jpeg", ".svg": "image/svg+xml", ".ico": "image/x-icon"},
}
MOST_PICTURE_BYTES = 20_000_000  # In one report.


def read_pictures(rows: Iterable[Row], old: Project, new: Project) -> dict[str, bytes]:
    """Read the pictures of the rows that differ, the changed ones first, while there is room."""
    pictures: dict[str, bytes] = {}
    room = MOST_PICTURE_BYTES
    shown = (row for row in rows if row.state != "same")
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
