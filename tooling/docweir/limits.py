"""Bounds on input, each far above real use. docs/limits.md lists them for users."""

from docweir.errors import LimitError

FILE_BYTES = 5_000_000
INCLUDE_DEPTH = 64
INCLUDES_PER_PAGE = 20_000
# Everything that includes and attributes bring into one page.
PAGE_CHARACTERS = 20_000_000
# Lines of a file that is included again, cells made by spans, and markup from values.
REPEATS_PER_PAGE = 500_000
VALUE_CHARACTERS = 100_000
LINKED_FOLDERS = 2_000
NESTING = 50
TABLE_CELLS = 100_000
# What one published archive unpacks to, when it is searched for forbidden phrases.
UNPACKED_BYTES = 1_000_000_000
ARCHIVE_DEPTH = 8
PATTERN_SECONDS = 2


def exceeded(where: str, what: str, limit: int) -> LimitError:
    """The refusal for input at `where` (a path, or path:line) that has too much of `what`."""
    return LimitError(f"{where}: over the limit of {limit:,} {what}")
