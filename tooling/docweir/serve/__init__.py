"""A live preview of every variant, on loopback."""

from docweir.serve.preview import Preview
from docweir.serve.server import PreviewServer
from docweir.serve.watch import watch

__all__ = ["Preview", "PreviewServer", "watch"]
