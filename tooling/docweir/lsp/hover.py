"""Hover: what a name means in each variant."""

from collections import defaultdict
from collections.abc import Iterator

from lsprotocol import types as lsp

from docweir.index import Index
from docweir.index.search import files_of
from docweir.index.values import values_at
from docweir.lsp.session import Document, escaped
from docweir.model import Outline
from docweir.model.names import Name
from docweir.source import Span

_MOST_LINES = 12


def hover(document: Document, params: lsp.HoverParams) -> lsp.Hover | None:
    index, offset = document.index, document.offset(params.position)
    name = index.name_at(document.path, offset)
    place = Span(document.path, offset, offset)
    branches = index.survey.outlines.get(document.path, Outline()).branches
    branch = next((branch for branch in branches if branch.directive.contains(place)), None)
    if name and name.kind != "condition":
        span, lines = name.span, list(_DESCRIBERS[name.kind](index, name))
    elif branch:
        span, lines = branch.directive, list(_condition(index, branch.directive))
    else:
        return None
    text = "\n".join(lines[:_MOST_LINES] + ["- and more"] * (len(lines) > _MOST_LINES))
    content = lsp.MarkupContent(lsp.MarkupKind.Markdown, text)
    return lsp.Hover(content, document.session.range(span)) if lines else None


def variants_showing(index: Index, directive: Span) -> list[str]:
    shown = index.survey.shown.get(directive, set())
    return [name for name in index.project.settings.variants if name in shown]


def _condition(index: Index, directive: Span) -> Iterator[str]:
    shown = variants_showing(index, directive)
    hidden = [name for name in index.project.settings.variants if name not in shown]
    yield f"Shown in {', '.join(map(escaped, shown)) or 'no variant'}."
    if shown and hidden:
        yield f"\nHidden in {', '.join(map(escaped, hidden))}."


def _attribute(index: Index, name: Name) -> Iterator[str]:
    for variant, books in values_at(index, name.text, name.span).items():
        differs = len(set(books.values())) > 1
        for book, value in books.items() if differs else [next(iter(books.items()))]:
            shown = "*not set*" if value is None else escaped(value) or "*set, and empty*"
            yield f"- **{escaped(variant)}**{f', in {escaped(book)}' if differs else ''}: {shown}"


def _id(index: Index, name: Name) -> Iterator[str]:
    paths, variants = index.survey.paths, defaultdict(list)
    for meaning in index.meanings(name):
        if meaning.anchor:
            title, book = meaning.anchor.title or meaning.value, paths.get(meaning.anchor_page, "")
            described = f"**{escaped(title)}**, in {escaped(book)} (\\#{escaped(meaning.value)})"
        else:
            described = f"Nothing has the ID {escaped(meaning.value)}"
        variants[described].append(meaning.variant)
    for described, names in variants.items():
        yield f"- {described}: {', '.join(map(escaped, dict.fromkeys(names)))}"


def _file(index: Index, name: Name) -> Iterator[str]:
    project = index.project
    for path in files_of(index, name):
        page = index.survey.markup_files.get(path)
        variants = index.read_in(name)[0] or list(project.settings.variants)
        title = (
            page and project.read(page, project.settings.variants[variants[0]], alone=True).title
        )
        yield f"- {f'**{escaped(title)}**, in ' if title else ''}{escaped(path)}"


_DESCRIBERS = {"attribute": _attribute, "id": _id, "file": _file}
