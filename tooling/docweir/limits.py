"""Bounds on input, each far above real use. docs/limits.md lists them for users."""

from docweir.errors import LimitError, Place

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
SPHINX_READING_SECONDS = 1800  # For `lint --sphinx`, in each variant.
SPHINX_SECONDS = 120  # For conf.py and the start of the project's Sphinx, in all variants.


def exceeded(where: Place | str, what: str, limit: int) -> LimitError:
    """Return the error for input that has too much of `what`, at a place or in a file."""
    return LimitError(where, f"over the limit of {limit:,} {what}")
