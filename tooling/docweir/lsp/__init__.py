"""The language server: the `Workspace` and the index, behind the Language Server Protocol."""

from docweir.lsp.server import serve

__all__ = ["serve"]
