"""Old addresses: a page for each one that has moved, and a list of moved anchors in each page."""

import json
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.osutil import relative_uri

from docweir.project.sitemap import SiteMap
from docweir.settings import Address
from docweir.sphinxext.web.addresses import Addresses, page_uri

# The script keeps the reader's anchor, which a refresh would drop.
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="robots" content="noindex">
<meta name="color-scheme" content="light dark">
<title>This page has moved</title>
<link rel="canonical" href="{target}">
{anchors}<script src="{script}" data-moved-to="{target}"></script>
<noscript><meta http-equiv="refresh" content="0; url={target}"></noscript>
</head>
<body><p>This page has moved to <a href="{target}">{name}</a>.</p></body>
</html>
"""


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _list_moved_anchors)
    app.connect("html-collect-pages", _write_pages)


def redirect_files(app: Sphinx) -> dict[Path, tuple[str, Address]]:
    """Return each file's old name and new address. In dirhtml, "a" and "a/index" share one."""
    builder, sitemap = app.builder, Addresses.of(app.env).map
    assert isinstance(builder, StandaloneHTMLBuilder)
    moved = {Path(builder.get_output_path(old)): (old, new) for old, new in sitemap.moved_pages()}
    for name in sitemap.pages if moved else ():
        moved.pop(Path(builder.get_output_path(name)), None)
    return moved


def _write_pages(app: Sphinx) -> list[Any]:
    builder, sitemap = app.builder, Addresses.of(app.env).map
    for file, (old, new) in redirect_files(app).items():
        fragment = f"#{_fragment(new)}" if new.anchor else ""
        page = _PAGE.format(
            target=escape(page_uri(builder, old, new) + fragment),
            name=escape(str(new)),
            anchors=_moved_anchors(builder, sitemap, old),
            script=relative_uri(builder.get_target_uri(old), "_static/docweir.js"),
        )
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(page, "utf-8", newline="\n")
    return []


def _list_moved_anchors(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    sitemap = Addresses.of(app.env).map
    if page in sitemap.pages and (listed := _moved_anchors(app.builder, sitemap, page)):
        context["metatags"] = context.get("metatags", "") + listed


def _moved_anchors(builder: Builder, sitemap: SiteMap, page: str) -> str:
    """List moved anchors by new URL, for docweir.js. One without "#" keeps the reader's anchor."""
    by_landing: dict[tuple[str, str], list[str]] = {}
    for anchor, landing in sitemap.moved_anchors(page).items():
        fragment = "" if landing.anchor == anchor else f"#{_fragment(landing)}"
        by_landing.setdefault((landing.page, fragment), []).append(anchor)
    if not by_landing:
        return ""
    by_url = {
        page_uri(builder, page, Address(name)) + fragment: anchors
        for (name, fragment), anchors in by_landing.items()
    }
    data = json.dumps(by_url, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="docweir-moved-anchors">{data}</script>\n'


def _fragment(address: Address) -> str:
    return address.anchor if address.is_external else quote(address.anchor)
