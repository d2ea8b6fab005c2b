"""The Sphinx extension: one variant of a project, in both formats."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from docweir.sphinxext import (
    adoc,
    context,
    dashes,
    defaults,
    images,
    leftovers,
    navigation,
    pages,
    rst,
    singlehtml,
    static,
    toctree,
    unseen,
)


def setup(app: Sphinx) -> ExtensionMetadata:
    reading = (context, defaults, pages, toctree, rst, adoc, dashes, navigation)
    for part in (*reading, images, singlehtml, static, unseen, leftovers):
        part.setup(app)
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
