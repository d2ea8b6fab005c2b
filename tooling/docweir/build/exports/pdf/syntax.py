"""Typst's code syntax. Writers' text enters a document through `string` alone."""

import re
from collections.abc import Iterable

Code = str  # One Typst expression.
NOTHING: Code = "[]"

_ESCAPED = re.compile('["\\\\\x00-\x1f\x7f-\x9f\u2028\u2029]')


def string(text: str) -> Code:
    return '"' + _ESCAPED.sub(lambda match: f"\\u{{{ord(match[0]):x}}}", text) + '"'


def call(function: str, *arguments: Code, **named: Code | None) -> Code:
    options = (f"{name}:{value}" for name, value in named.items() if value is not None)
    return f"{function}({','.join((*options, *arguments))})"


def join(parts: Iterable[Code]) -> Code:
    kept = [part for part in parts if part != NOTHING]
    return "{" + ";".join(kept) + "}" if len(kept) > 1 else kept[0] if kept else NOTHING


def array(items: Iterable[Code]) -> Code:
    return "(" + "".join(f"{item}," for item in items) + ")"


def points(length: float) -> Code:
    return f"{length:.2f}pt"


def label(name: str) -> Code:
    return call("label", string(name))
