"""The files beside its pages that a variant publishes, each for a reason."""

import hashlib
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from docweir.layout.admission import from_source
from docweir.model import Inclusion
from docweir.project.attachments import unnamed_attachments
from docweir.project.discovery import is_file
from docweir.project.project import Project
from docweir.project.static_files import PICTURES, from_conf, static_files, templates
from docweir.settings import Variant

Reason = Literal["reference", "static", "extra", "logo", "favicon", "template", "attachment"]
_IMAGES = (".apng", ".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".svgz", ".webp")


class PublishedFile(NamedTuple):
    path: str  # From the root. A static file outside it starts with "..".
    reason: Reason  # An "attachment" is one that no source names.


def published_files(
    project: Project, variant: Variant, media: Iterable[Inclusion]
) -> dict[str, PublishedFile]:
    """Return each file that the variant's site has beside its pages, by its address.

    `media` are the uses of images and downloads in its pages and its navigation. Outside Antora,
    a file's suffix decides between `_images` and `_downloads`. A template, which readers get only
    through the pages, is listed under `_templates`. What extensions add is not known.
    """
    values = project.confs.values(variant) if project.confs else {}
    files = dict(_referenced(project, {use.path for use in media}))
    for address, path in list(unnamed_attachments(project, variant, files)):
        files[address] = PublishedFile(path, "attachment")
    for file in reversed(templates(project, variant, values)):
        files[f"_templates/{file.name}"] = PublishedFile(file.path, "template")
    for file in static_files(
        project, variant, values, project.written_by_conf(variant).__contains__
    ):
        reason: Reason = "static" if file.setting == "html_static_path" else "extra"
        files[file.address] = PublishedFile(file.path, reason)
    files.update(_pictures(project, variant, values))
    return dict(sorted(files.items()))


def _referenced(project: Project, paths: set[str]) -> Iterator[tuple[str, PublishedFile]]:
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
        yield address, PublishedFile(path, "reference")


def _pictures(
    project: Project, variant: Variant, values: Mapping[str, Any]
) -> Iterator[tuple[str, PublishedFile]]:
    for setting in PICTURES:
        path = from_conf(project, values.get(setting) or "")
        is_there = is_file(project.sources, path)
        if is_there and not project.admission(variant).excludes(path):
            reason: Reason = "logo" if setting == "html_logo" else "favicon"
            yield f"_static/{posixpath.basename(path)}", PublishedFile(path, reason)
