"""Checking one table of the settings against the fields that it may have."""

from typing import TypeVar

import msgspec
from msgspec import Struct

from docweir.errors import FileError
from docweir.model import did_you_mean

_Table = TypeVar("_Table", bound=Struct)
_PLAIN_WORDS = {" | null": "", "`object`": "`table`", "str": "string", "enum value": "choice"}


def convert_table(table: object, kind: type[_Table], file: str, prefix: str) -> _Table:
    """Check a table and convert it to `kind`. `prefix` is its own key, with a last dot."""
    if not isinstance(table, dict):
        raise FileError(file, f"'{prefix.rstrip('.') or 'tool.docweir'}' must be a table")
    keys = kind.__struct_encode_fields__
    for key in table:
        if key not in keys:
            advice = did_you_mean(key, keys, 0.7) or f" The keys are: {', '.join(sorted(keys))}."
            raise FileError(file, f"unknown key '{prefix}{key}'.{advice if keys else ''}")
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).partition(" - at `$.")
        for technical, plain in _PLAIN_WORDS.items():
            problem = problem.replace(technical, plain)
        name = f"{prefix}{key.rstrip('`')}".removesuffix(".")
        raise FileError(file, f"wrong value for '{name}'. {problem}.") from None
