"""The registry of source formats. Above `project`, code knows them only as a `Format`."""

from collections.abc import Iterable

from docweir.formats.asciidoc.format import AsciiDoc
from docweir.formats.markdown.format import Markdown
from docweir.formats.protocol import Format
from docweir.formats.rst.format import ReStructuredText

FORMATS: dict[str, Format] = {}


def register(format: Format) -> None:
    FORMATS[format.name] = format


register(AsciiDoc())
register(Markdown())
register(ReStructuredText())


def format_of(path: str) -> str:
    """Return the name of the format that a suffix stands for in every project, or ""."""
    return next((name for name, format in FORMATS.items() if path.endswith(format.suffixes)), "")


def is_markup(path: str, format: str) -> bool:
    """Tell whether a file that a page of this format includes is markup too, and no sample."""
    return path.endswith(FORMATS[format].included_suffixes)


def any_title(formats: Iterable[Format] | None = None) -> str:
    """Join the formats' titles with "or", for messages."""
    *others, last = (format.title for format in formats or FORMATS.values())
    return f"{', '.join(others)} or {last}" if others else last
