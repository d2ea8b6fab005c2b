"""Small builders for the tests of prose rules."""

import re
from pathlib import Path

import yaml

from docweir.model import Mark, Prose
from docweir.prose import load_styles
from docweir.settings import Settings
from docweir.source import Typed

_MARKED = re.compile(r"<(code|strong|emphasis|link)>(.*?)</\1>", re.DOTALL)


def block(marked, kind="paragraph", path="a.adoc", offset=0, **fields):
    """A block whose marks are written as <code>...</code>. The tags take no room."""
    marks = []
    while match := _MARKED.search(marked):
        marks.append(Mark(match[1], match.start(), match.start() + len(match[2])))
        marked = marked[: match.start()] + match[2] + marked[match.end() :]
    return Prose(Typed(marked, path, offset), kind, marks, **fields)


def styles_of(root: Path, rules, files=None, **settings):
    """Load the style "T". A rule is its YAML, or its keys beyond a default kind and message."""
    for name, rule in rules.items():
        if isinstance(rule, dict):
            kind = "substitution" if "swap" in rule else "existence"
            message = "Use '%s' for '%s'." if "swap" in rule else "%s"
            rule = yaml.safe_dump({"extends": kind, "message": message, **rule}, sort_keys=False)
        files = {f"T/{name}.yml": rule, **(files or {})}
    (root / "styles" / "T").mkdir(parents=True, exist_ok=True)
    for name, text in (files or {}).items():
        path = root / "styles" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    settings = {"styles": ("T",), "styles_paths": ("styles",), **settings}
    settings["rules"] = settings.pop("levels", {})
    return load_styles(Settings(root, {}, **settings))


def matched(prose, problems):
    """The text that each problem covers."""
    offset = prose.text.offset
    return [prose.text.string[p.span.start - offset : p.span.end - offset] for p in problems]


def fixed(text, problems):
    changes = [change for problem in problems for change in problem.fix]
    for change in sorted(changes, key=lambda change: change.span, reverse=True):
        text = text[: change.span.start] + change.text + text[change.span.end :]
    return text
