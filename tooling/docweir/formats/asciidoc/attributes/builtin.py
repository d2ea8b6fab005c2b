"""The attributes that Asciidoctor sets by itself, and those that it acts on."""

import os
import posixpath
import time

_BACKENDS = ("backend-html5", "basebackend-html")

DEFAULTS = {
    "appendix-caption": "Appendix",
    "appendix-refsig": "Appendix",
    "attribute-missing": "skip",
    "attribute-undefined": "drop-line",
    "authorcount": "0",
    "caution-caption": "Caution",
    "chapter-refsig": "Chapter",
    "copycss": "",
    "example-caption": "Example",
    "figure-caption": "Figure",
    "htmlsyntax": "html",
    "iconfont-remote": "",
    "iconsdir": "./images/icons",
    "important-caption": "Important",
    "last-update-label": "Last updated",
    "note-caption": "Note",
    "outfilesuffix": ".html",
    "part-refsig": "Part",
    "prewrap": "",
    "sectids": "",
    "section-refsig": "Section",
    "stylesdir": ".",
    "stylesheet": "",
    "table-caption": "Table",
    "tip-caption": "Tip",
    "toc-placement": "auto",
    "toc-title": "Table of Contents",
    "untitled-label": "Untitled",
    "version-label": "Version",
    "warning-caption": "Warning",
    "webfonts": "",
    "backend": "html5",
    "basebackend": "html",
    "filetype": "html",
    "filetype-html": "",
    **dict.fromkeys(_BACKENDS, ""),
}
FIXED = {
    "asciidoctor": "",
    "asciidoctor-version": "2.0.26",
    "max-include-depth": "64",
    "safe-mode-level": "0",
    "safe-mode-name": "unsafe",
    "safe-mode-unsafe": "",
    "user-home": ".",
}
# Setting one of these changes the result even where nothing refers to it.
_SETTINGS = """
    appendix-number asset-uri-scheme author authorinitials authors caption chapter-number
    chapter-signifier compat-mode copyright description docinfo doctitle doctype email eqnums
    example-number experimental figure-number firstname footnote-number fragment hardbreaks-option
    hide-uri-scheme icons icontype idprefix idseparator imagesdir keywords lang lastname linkattrs
    listing-caption listing-number manname manpurpose mantitle manvolnum middlename nofooter
    nofootnotes noheader nolang notitle orgname part-signifier partnums preface-title relfileprefix
    relfilesuffix reproducible revdate revnumber revremark sectanchors sectlinks sectnumlevels
    sectnums showtitle source-highlighter source-indent source-language source-linenums-option stem
    subtitle table-frame table-grid table-number table-stripes tabsize title title-separator toc
    toclevels xrefstyle
"""
SETTINGS = frozenset((*DEFAULTS, *_SETTINGS.split()))


def doctype_flags(doctype: str) -> list[str]:
    return [f"doctype-{doctype}", *(f"{backend}-doctype-{doctype}" for backend in _BACKENDS)]


def about_file(absolute_path: str) -> dict[str, str]:
    folder, name = posixpath.split(absolute_path)
    stem, suffix = posixpath.splitext(name)
    return {"docfile": absolute_path, "docdir": folder, "docname": stem, "docfilesuffix": suffix}


def about_time() -> dict[str, str]:
    """Return the dates and times. A file's own time is not used, because a checkout changes it."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH", "")
    now = time.gmtime(int(epoch) if epoch.isdecimal() else None)
    formats = {"date": "%Y-%m-%d", "year": "%Y", "time": "%H:%M:%S UTC"}
    formats["datetime"] = f"{formats['date']} {formats['time']}"
    return {
        prefix + name: time.strftime(pattern, now)
        for name, pattern in formats.items()
        for prefix in ("doc", "local")
    }
