"""The format `docbook`, which asciidoc3 makes from each resolved book."""

from docweir.build.exports.docbook.export import export_docbook

__all__ = ["export_docbook"]
