"""Images and attachments, at the addresses that Antora gives them."""

import os
import posixpath
import shutil
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from docweir.layout.antora import AntoraLayout
from docweir.settings import Patterns
from docweir.source import forgiving
from docweir.sphinxext.adoc.links import AsciiDocDomain
from docweir.sphinxext.antora.navigation import menus
from docweir.sphinxext.context import current

# Other formats pack their images themselves, and have no place for attachments.
_SITES = ("html", "dirhtml", "singlehtml")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _point_to_addresses)
    app.connect("build-finished", _copy, priority=100)


def _point_to_addresses(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.name not in _SITES:
        return
    base = app.builder.get_target_uri(page)
    for node in doctree.findall(nodes.Element):
        if address := node.get("address"):
            uri = relative_uri(base, address)
            if isinstance(node, nodes.image):
                node["uri"], node["candidates"] = uri, {"?": uri}  # So Sphinx leaves it alone.
            else:
                node["refuri"] = uri + "".join(node["refuri"].partition("#")[1:])


def _copy(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name not in _SITES:
        return
    root, out = current(app.env)[0].sources.root, Path(app.outdir)
    domain = AsciiDocDomain.of(app.env)
    files = domain.published_files()
    for menu in menus(app.env):
        files |= menu.files
    files = dict(_unnamed_attachments(app)) | files
    for address in domain.data.get("copied", {}).keys() - files.keys():
        (out / address).unlink(missing_ok=True)
    for address, path in files.items():
        (out / address).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / path, out / address)
    domain.data["copied"] = files


def _unnamed_attachments(app: Sphinx) -> Iterator[tuple[str, str]]:
    """Other attachments or other sites may link to these. One that a source names, and that no
    page of this variant links to, is another variant's.
    """
    project, variant = current(app.env)
    layout, sources = project.layout, project.sources
    assert isinstance(layout, AntoraLayout)
    excluded = Patterns((*project.settings.exclude, *variant.exclude))
    text = None
    for folder in layout.family_folders("attachment"):
        for parent, _, names in os.walk(sources.root / folder):
            for name in names:
                path = posixpath.join(Path(parent).relative_to(sources.root).as_posix(), name)
                address = layout.published_at(path)
                if not address or "/." in f"/{address}" or excluded.cover(layout.from_source(path)):
                    continue
                if text is None:
                    with forgiving():
                        text = "\n".join(sources.read(file).text for file in project.files)
                if name not in text and sources.locate(path).state == "file":
                    yield address, path
