"""What may have changed for readers although the pages' own text does not show it."""

from collections.abc import Collection, Iterator

from docweir.errors import DocweirError
from docweir.project import Project

_MOST_NAMES = 5
_LFS_POINTER = b"version https://git-lfs"


def extension_notes(directives: Collection[str]) -> Iterator[str]:
    if directives:
        yield f"what extensions make of the directives {_listed(directives)}"


def file_notes(old: Project, new: Project, shown_files: Collection[str]) -> Iterator[str]:
    """`shown_files` are the images and downloads that the pages point to."""
    conf = new.conf_path or old.conf_path
    if conf and _content(old, conf) != _content(new, conf):
        yield f"what the change to {conf} does to extensions, templates and the theme"
    if changed := [path for path in shown_files if _differs(old, new, path)]:
        yield f"the new content of {_listed(changed)}"


def _differs(old: Project, new: Project, path: str) -> bool:
    before = _content(old, path)
    # Neither an empty stand-in nor a pointer says what the file held.
    return bool(before and not before.startswith(_LFS_POINTER) and before != _content(new, path))


def _content(project: Project, path: str) -> bytes | None:
    state, real = project.sources.locate(path)
    try:
        # git may give the working tree other line ends than the commit has.
        return project.sources.raw(real).replace(b"\r\n", b"\n") if state == "file" else None
    except DocweirError:
        return None


def _listed(names: Collection[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(sorted(names)[:_MOST_NAMES]) + more
