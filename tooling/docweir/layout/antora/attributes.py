"""The attributes that Antora gives a page, and which of them wins."""

import posixpath
import re
from collections.abc import Mapping

from docweir import limits
from docweir.layout.antora.descriptor import Attributes, Component
from docweir.layout.antora.resources import Resource
from docweir.source import Expansion, Joined, StandIn, Text

_REFERENCE = re.compile(r"\\?\{(\w[\w-]*)\}")
# The settings can change these, but no component or page can.
SITE_DEFAULTS: Mapping[str, str | None] = {
    "env": "site",
    "env-site": "",
    "site-gen": "antora",
    "site-gen-antora": "",
    "attribute-missing": "warn",
    "data-uri": None,
    "icons": "font",
    "sectanchors": "",
    "source-highlighter": "highlight.js",
}
# Antora takes these from the playbook, so here only the settings can set them.
OF_THE_SITE = {"site-title", "site-url", "page-edit-url", "page-origin-tag"}
_SAFE_MODE: Mapping[str, str | None] = {
    "embedded": "",
    "relfilesuffix": ".adoc",
    "safe-mode-level": "1",
    "safe-mode-name": "safe",
    "safe-mode-safe": "",
    "safe-mode-unsafe": None,
}


def collate(settings: Mapping[str, Text | None], own: Attributes) -> dict[str, Text | None]:
    """Merge the settings with `antora.yml`. Like a playbook they win, unless they end in "@"."""
    values: dict[str, Text | None] = {}
    for name, value in settings.items():
        values[name] = value and _expanded(value, values)
    locked = {*SITE_DEFAULTS} - values.keys()
    locked |= {name for name, value in values.items() if not value or value.string[-1:] != "@"}
    for name, given in own.items():
        if name in locked:
            continue
        alias = given and _REFERENCE.fullmatch(given.string)
        if alias and alias[0][0] == "{" and values.get(alias[1], given) is None:
            given = None  # It is another name for one that is kept unset.
        values.pop(name, None)
        if given is False:
            values[f"{name}@"] = None
        else:
            values[name] = given and _expanded(given, values)
    return values


def _expanded(value: Text, earlier: Mapping[str, Text | None]) -> Text:
    parts, done = [], 0
    for match in _REFERENCE.finditer(value.string):
        parts.append(value.slice(done, match.start()))
        reference, known, done = (
            value.slice(*match.span()),
            earlier.get(match[1].lower()),
            match.end(),
        )
        if match[0][0] == "\\":
            parts.append(reference.slice(1))
        elif known is not None:
            parts.append(Expansion(known.slice(0, len(known.string.removesuffix("@"))), reference))
        elif default := SITE_DEFAULTS.get(match[1]):
            parts.append(StandIn(default, reference.span()))
        else:
            parts.append(reference)
    if sum(len(part.string) for part in parts) > limits.VALUE_CHARACTERS:
        span = value.span()
        what = "characters in one attribute"
        raise limits.exceeded(span.path if span else "the settings", what, limits.VALUE_CHARACTERS)
    return Joined([*parts, value.slice(done)]) if parts else value


def of_origin(folder: str, branch: str, remote: str | None) -> dict[str, str | None]:
    """Return the attributes that say where a page comes from. The settings can override them."""
    return {
        "page-origin-type": "git",
        "page-origin-url": remote,
        "page-origin-start-path": folder,
        "page-origin-reftype": "branch",
        "page-origin-refname": branch,
        "page-origin-branch": branch,
        "page-origin-refhash": "(worktree)",
    }


def intrinsic(
    resource: Resource, file: str, component: Component, latest: Component
) -> dict[str, str | None]:
    """Return the attributes that nobody can change. `file` is from the component's folder."""
    to_module = "../" * resource.relative.count("/") if resource.family == "page" else ""
    stem, suffix = posixpath.splitext(resource.relative)
    return {
        **_SAFE_MODE,
        "docname": f"nav${stem}" if resource.family == "nav" else stem,
        "docfile": file,
        "docdir": posixpath.dirname(file),
        "docfilesuffix": suffix,
        "imagesdir": f"{to_module}_images",
        "attachmentsdir": f"{to_module}_attachments",
        "examplesdir": "example$",
        "partialsdir": "partial$",
        "page-component-name": component.name,
        "page-component-title": latest.title,
        "page-component-version": component.version,
        "page-component-display-version": component.display_version,
        "page-component-latest-version": latest.version,
        "page-component-version-is-latest": "" if component is latest else None,
        "page-version": component.version,
        "page-module": resource.module,
        "page-relative-src-path": resource.relative,
    }
