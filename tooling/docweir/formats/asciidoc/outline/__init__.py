"""A file's conditionals in every branch at once: how they pair up, and what is wrong with them."""

from docweir.formats.asciidoc.outline.summary import outline, repairs_of

__all__ = ["outline", "repairs_of"]
