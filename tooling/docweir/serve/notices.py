"""The pages that the preview shows in place of one that it does not have."""

from collections.abc import Sequence
from html import escape
from urllib.parse import quote

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title></head>
<body style="font: 1rem/1.5 system-ui; max-width: 40rem; margin: 4rem auto; padding: 0 1rem">
<h1>{title}</h1><p>{text}</p></body></html>
"""


def _notice(title: str, markup: str) -> bytes:
    return _PAGE.format(title=escape(title), text=markup).encode()


def no_such_variant(name: str) -> bytes:
    text = f"{escape(name)} is not a variant. <a href='/'>Open the preview</a>."
    return _notice("No such variant", text)


def not_built_yet(variant: str) -> bytes:
    text = "This page appears by itself as soon as the variant has built."
    return _notice(f"Building {variant}", text)


def missing_page(
    variant: str, path: str, *, found_in: Sequence[str], undecided: bool, was_shown: bool
) -> bytes:
    """Say which variants have a page, or if `undecided`, that some are still building."""
    title, text = f"Not in {variant}", f"No variant has {escape(path)}."
    if found_in:
        links = (_link(name, path) for name in found_in)
        text = f"{escape(path)} is only in {', '.join(links)}."
    elif undecided:
        title, text = "Looking for this page", f"It is not in {escape(variant)}."
        text += " The other variants are still building."
    elif was_shown:
        title, text = "Deleted", f"{escape(path)} is gone. It reappears here if you bring it back."
    return _notice(title, f'{text} <a href="/{quote(variant)}/">Go to the index</a>.')


def _link(variant: str, path: str) -> str:
    address = quote(f"/{variant}/{path}")
    return f'<a href="{address}">{escape(variant)}</a>'
