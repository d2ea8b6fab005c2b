"""`forbid`, on the text that extensions publish and that lint cannot read."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from docweir.checks.leak import Leak, leaks
from docweir.formats import FORMATS
from docweir.model import Mark, Prose, Reading
from docweir.source import Span, StandIn
from docweir.sphinxext.context import current
from docweir.sphinxext.pages import BLANK_INDEX

_UNSEEN = (nodes.Invisible, nodes.system_message, nodes.docinfo)
_TAG_OR_COMMENT = re.compile(r"<!--.*?-->|<[^<>]*>", re.DOTALL)
_logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _check, priority=900)


def count(env: BuildEnvironment) -> int:
    """How many of the site's pages lint has not read."""
    project, _ = current(env)
    others = env.found_docs - {page.name for page in project.all_pages}
    paths = (env.doc2path(name) for name in others)
    return sum(1 for path in paths if path != BLANK_INDEX and not _is_book(str(path)))


def _is_book(path: str) -> bool:
    return any(format.has_books and path.endswith(format.suffixes) for format in FORMATS.values())


def _check(app: Sphinx, document: nodes.document) -> None:
    env = app.env
    project, variant = current(env)
    if not variant.forbid or project.settings.rules.get(Leak.name) == "off":
        return
    if _is_book(str(env.doc2path(env.docname))):
        return
    published = Reading()
    _gather(document, published)
    page = None
    for phrase in variant.forbid:
        if not (found := next(leaks(published, [phrase]), None)):
            continue
        page = page or next((page for page in project.all_pages if page.name == env.docname), None)
        # What is typed in a page has been judged by lint, with its suppression comments.
        if page and any(leaks(project.read(page, variant), [phrase])):
            continue
        message = (
            f"Readers would see '{phrase}', which their variant forbids. It is in text that an "
            "extension publishes: reword its source, or exclude the page from the variant."
        )
        location = (env.docname, found.span.start or None)
        _logger.warning(message, type="Variants", subtype="Leak", location=location)


def _gather(node: nodes.Element, reading: Reading) -> None:
    """A text's span holds its line, which is all that a node knows of its place."""
    place = Span("", node.line or 0, node.line or 0)
    if isinstance(node, _UNSEEN):
        return
    if isinstance(node, nodes.raw):
        reading.code.append(StandIn(_TAG_OR_COMMENT.sub("", node.astext()), place))
    elif isinstance(node, nodes.FixedTextElement):
        reading.code.append(StandIn(node.astext(), place))
    elif isinstance(node, nodes.TextElement | nodes.image):
        parts: list[str] = []
        marks, length = [], 0
        for text in node.findall(lambda inner: isinstance(inner, nodes.Text | nodes.image)):
            parts.append("" if isinstance(text.parent, nodes.raw) else text.astext())
            if isinstance(text.parent, nodes.literal) or "://" in parts[-1]:
                marks.append(Mark("code", length, length + len(parts[-1])))
            length += len(parts[-1])
        reading.prose.append(Prose(StandIn("".join(parts), place), "paragraph", marks))
    else:
        for child in node.children:
            if isinstance(child, nodes.Element):
                _gather(child, reading)
