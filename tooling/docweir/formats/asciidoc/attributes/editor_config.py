"""An `.asciidoctorconfig` among the attribute files, read as editors read it."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager

from docweir.formats.asciidoc.attributes.store import Store

NAMES = (".asciidoctorconfig", ".asciidoctorconfig.adoc")
# These only dress up the editor's preview.
_FOR_THE_PREVIEW = ("allow-uri-read", "docinfo", "doctype", "leveloffset", "toc")
_FOLDER = "asciidoctorconfigdir"


def applies_to(path: str, page: str) -> bool:
    """Tell whether a file of attributes holds for a page: an editor's, only below its folder."""
    folder, name = posixpath.split(path)
    return name not in NAMES or not folder or page.startswith(folder + "/")


@contextmanager
def reading_attribute_file(store: Store, path: str, root: str) -> Iterator[None]:
    folder, name = posixpath.split(path)
    if name not in NAMES:
        yield
        return
    store.set(_FOLDER, posixpath.join(root, folder).rstrip("/"))
    with store.locking(_FOR_THE_PREVIEW):
        yield
    store.imply(_FOLDER, None)  # Documents test it to tell a preview from a build.
    images = store.get("imagesdir") or ""
    if f"{images}/".startswith(root + "/"):  # To a browser, that would be an address on the site.
        store.set("imagesdir", posixpath.relpath(images, store.get("docdir")))
