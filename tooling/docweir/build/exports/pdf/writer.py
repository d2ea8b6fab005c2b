"""One PDF as Typst code: its title page, and its pages in order."""

import re

from docutils import nodes
from sphinx.util.nodes import clean_astext

# These add their ways of drawing nodes to `document.draw`.
from docweir.build.exports.pdf import blocks, inlines, listings, pictures, raw, tables  # noqa: F401
from docweir.build.exports.pdf.document import TEXT_SIZE, Document, Place, content
from docweir.build.exports.pdf.links import find_targets
from docweir.build.exports.pdf.sections import front_section, is_byline, menu_entries, page
from docweir.build.exports.pdf.syntax import Code, array, call, join, label, string
from docweir.build.exports.pdf.text import words
from docweir.patches.internals import is_set

_TITLE_SIZE = 26


def write_document(document: Document) -> Code:
    config, paper, volume = document.env.config, document.paper, document.volume
    find_targets(document)
    place = Place(document, volume.front or "", paper.text_width)
    large = Place(document, place.page, paper.text_width, _TITLE_SIZE)
    front = front_section(document)
    title = (
        front[0]
        if front and isinstance(front[0], nodes.title)
        else nodes.title("", volume.menu.title if volume.menu else config.project)
    )
    shown = content(title, large)
    details = [content(node, place) for node in front or () if is_byline(node)]
    details += [words(line, title, place) for line in _imprint(document, clean_astext(title))]
    pages = [menu_entries(volume.menu.entries if volume.menu else (), place)]
    pages += [page(name, place) for name in (place.page, *volume.pages)]
    # The text that held these is not in a PDF. Typst refuses a link to nowhere.
    strays = [f"[#metadata(none)#{label(name)}]" for name in sorted(document.unplaced)]
    language = re.match(r"([a-z]{2,3})(?:[-_]([A-Z]{2})\b)?", config.language)
    return call(
        "book",
        join((*strays, *pages)),
        title=string(clean_astext(title)),
        cover=shown,
        details=array(details),
        author=array([string(config.author)] if config.author else []),
        paper=string(paper.name),
        size=f"{TEXT_SIZE}pt",
        fonts=document.typesetter.text_fonts,
        lang=string(language[1] if language else "en"),
        region=string(language[2]) if language and language[2] else "none",
    )


def _imprint(document: Document, title: str) -> list[str]:
    """Return what conf.py says of the project."""
    config = document.env.config
    name = config.project if is_set(config, "project") and config.project != title else ""
    rights = [config.copyright] if isinstance(config.copyright, str) else config.copyright
    lines = [f"{name} {config.release}".strip(), config.author, *(f"© {r}" for r in rights if r)]
    return [line for line in lines if line]
