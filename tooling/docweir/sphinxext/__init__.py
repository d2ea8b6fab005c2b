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
    app.add_directive("toctree", toctree.VariantTocTree, override=True)
    app.add_builder(linkcheck.LinkCheck, override=True)
    app.add_transform(dashes.KeepOptions)
    app.add_transform(invisible_text.DropDefinitions)
    app.add_transform(invisible_text.DropTodos)
    app.add_post_transform(invisible_text.DropComments)
    app.add_post_transform(table_ids.UnnameWrappers)
    reading = (context, defaults, pages, rst, markdown, adoc, antora, navigation)
    writing = (images, singlehtml, static, stale_output)
    for part in (generated, *reading, chapters, book_paths, *writing, web):
        part.setup(app)
    return {"env_version": 2, "parallel_read_safe": True, "parallel_write_safe": True}
