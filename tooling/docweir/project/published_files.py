"""The files beside its pages that a variant publishes."""

import hashlib
import posixpath
from collections.abc import Iterable, Iterator

from docweir.layout.admission import from_source
from docweir.model import Inclusion
from docweir.project.attachments import unnamed_attachments
from docweir.project.discovery import is_file
from docweir.project.project import Project
from docweir.project.static_files import PICTURES, from_conf, static_files
from docweir.settings import Variant

_IMAGES = (".apng", ".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".svgz", ".webp")


def published_files(
    project: Project, variant: Variant, media: Iterable[Inclusion]
) -> dict[str, str]:
    """Return the path of each file that the variant's site has beside its pages, by its address.

    `media` are the uses of images and downloads in its pages and its navigation. Outside Antora,
    a file's suffix decides between `_images` and `_downloads`. What extensions add is not known.
    """
    run = project.conf_run(variant)
    files = dict(_referenced(project, {use.path for use in media}))
    files |= dict(unnamed_attachments(project, variant, files))
    for file in static_files(project, variant, run.values, run.written.__contains__):
        files[file.address] = file.path
    for setting in PICTURES:
        path = from_conf(project, run.values.get(setting) or "")
        if is_file(project.sources, path) and not project.admission(variant).excludes(path):
            files[f"_static/{posixpath.basename(path)}"] = path
    return dict(sorted(files.items()))


def _referenced(project: Project, paths: set[str]) -> Iterator[tuple[str, str]]:
    """Give these files the addresses that Antora or Sphinx gives them."""
    images: set[str] = set()
    for own, path in sorted(
        (from_source(project.sources, project.settings.source, p), p) for p in paths
    ):
        name = posixpath.basename(path)
        if address := project.layout.published_at(path):
            pass
        elif name.lower().endswith(_IMAGES):
            stem, suffix = posixpath.splitext(name)
            names = (f"_images/{stem}{number or ''}{suffix}" for number in range(len(images) + 1))
            images.add(address := next(each for each in names if each not in images))
        else:
            digest = hashlib.md5(own.encode(), usedforsecurity=False).hexdigest()
            address = f"_downloads/{digest}/{name}"
        yield address, path
