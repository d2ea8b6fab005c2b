"""The pictures that changed, kept to be shown."""

from collections.abc import Iterable
from contextlib import suppress

from docweir.changes.compare import Row
from docweir.errors import DocweirError
from docweir.project import Project

MOST_PICTURE_BYTES = 20_000_000  # In one report.


def read_pictures(rows: Iterable[Row], old: Project, new: Project) -> dict[str, bytes]:
    """Read the pictures of the rows that differ, the changed ones first, while there is room."""
    pictures: dict[str, bytes] = {}
    room = MOST_PICTURE_BYTES
    shown = (row for row in rows if row.state != "same")
    for row in sorted(shown, key=lambda row: row.state != "changed"):
        for block, project in ((row.old, old), (row.new, new)):
            picture = block.picture if block else None
            if not (picture and picture.media_type) or picture.digest in pictures:
                continue
            with suppress(DocweirError):
                data = project.sources.raw(picture.path)
                if 0 < len(data) <= room and not data.startswith(b"version https://git-lfs"):
                    pictures[picture.digest], room = data, room - len(data)
    return pictures
