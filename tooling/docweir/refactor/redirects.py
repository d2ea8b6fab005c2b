"""Keeping old addresses alive, in the `[redirects]` of the settings."""

import json
from collections.abc import Mapping

from docweir.model import Change
from docweir.refactor.patch import Patch
from docweir.settings import SETTINGS_FILE, Address
from docweir.settings.places import Token, entries
from docweir.source import SourceFile, Span


def add_redirects(patch: Patch, moved: Mapping[Address, Address]) -> None:
    """Add redirects for moved addresses, update earlier ones, and drop those taken back."""
    settings = patch.project.settings
    pairs = [
        f"{_quoted(old)} = {_quoted(new)}"
        for old, new in moved.items()
        if old not in settings.redirects
    ]
    if not moved:
        return
    if settings.file is None:
        # A component is found without settings, and must then be named in them.
        lines = ['antora = ["."]', ""] if settings.antora else []
        patch.created[SETTINGS_FILE] = "\n".join((*lines, "[redirects]", *pairs, ""))
        return
    file = patch.project.sources.read(settings.file)
    own = [entry for entry in entries(file) if entry.keys[0] == "redirects"]
    revived = {str(new) for new in moved.values()}
    for key, value in zip(own[1::2], own[2::2], strict=False):
        if key.text in revived and (line := _own_line(file, key, value)):
            patch.add([Change(line, "")])
        elif target := _followed(value.text, moved):
            patch.add([Change(value.span, _quoted(target)[1:-1])])
    if pairs:
        patch.add([_insertion(file, own, pairs)])


def _followed(target: str, moved: Mapping[Address, Address]) -> Address | None:
    page, _, anchor = target.partition("#")
    whole = moved.get(Address(page))
    return moved.get(Address(page, anchor)) or (
        whole and Address(whole.page, anchor or whole.anchor)
    )


def _own_line(file: SourceFile, key: Token, value: Token) -> Span | None:
    line = file.line_span(file.position(key.span.start)[0] - 1)
    is_alone = not file.text[line.start : key.span.start].strip(" \t\"'")
    end = min(line.end + 1, len(file.text))
    return Span(file.path, line.start, end) if is_alone and line.contains(value.span) else None


def _insertion(file: SourceFile, own: list[Token], pairs: list[str]) -> Change:
    if not own:
        table = "tool.docweir.redirects" if file.path.endswith("pyproject.toml") else "redirects"
        at, text = len(file.text), "\n".join(("", f"[{table}]", *pairs, ""))
    elif file.text[own[0].span.end :].lstrip("\"' \t").startswith("="):
        at = file.text.index("{", own[0].span.end) + 1
        return Change(Span(file.path, at, at), " " + ", ".join(pairs) + ("," if own[1:] else " "))
    else:
        last = file.line_span(file.position(own[-1].span.end)[0] - 1)
        at, text = min(last.end + 1, len(file.text)), "\n".join((*pairs, ""))
    return Change(Span(file.path, at, at), text if file.text[at - 1 : at] in "\n" else "\n" + text)


def _quoted(address: Address) -> str:
    return json.dumps(str(address), ensure_ascii=False)  # TOML's strings have JSON's escapes.
