"""The engine for rules in Vale's format."""

from docweir.prose.catalog import has_style, load_styles
from docweir.prose.markdown import as_markdown
from docweir.prose.styles import Styles

__all__ = ["Styles", "as_markdown", "has_style", "load_styles"]
