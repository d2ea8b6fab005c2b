"""The Sphinx extension: one variant of a project, in all its formats."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from docweir.sphinxext import (
    adoc,
    antora,
    book_paths,
    chapters,
    context,
    dashes,
    defaults,
    generated,
    images,
    invisible_text,
    linkcheck,
    markdown,
    navigation,
    pages,
    rst,
    singlehtml,
    stale_output,
    static,
    table_ids,
    toctree,
    web,
)


def setup(app: Sphinx) -> ExtensionMetadata:
    reading = (context, defaults, pages, toctree, rst, markdown, adoc, antora, dashes, navigation)
    writing = (images, singlehtml, static, invisible_text, table_ids, linkcheck, stale_output)
    for part in (generated, *reading, chapters, book_paths, *writing, web):
        part.setup(app)
    return {"env_version": 2, "parallel_read_safe": True, "parallel_write_safe": True}
