"""The Sphinx extension: one variant of a project, in both formats."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from docweir.sphinxext import (
    adoc,
    antora,
    context,
    dashes,
    defaults,
    images,
    invisible_text,
    navigation,
    pages,
    rst,
    singlehtml,
    stale_output,
    static,
    toctree,
)


def setup(app: Sphinx) -> ExtensionMetadata:
    reading = (context, defaults, pages, toctree, rst, adoc, antora, dashes, navigation)
    for part in (*reading, images, singlehtml, static, invisible_text, stale_output):
        part.setup(app)
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
