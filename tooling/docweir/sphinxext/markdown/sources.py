"""Attributes in Markdown, and the files that it names.

MyST-Parser substitutes only in running text. Everywhere else the value is put into the source, at
the places that docweir's own parser has found.
"""

import os
from collections import defaultdict
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from docweir.formats.markdown.inline.attributes import as_substitution
from docweir.formats.markdown.reading import replacements
from docweir.formats.markdown.show import replaced
from docweir.formats.rst_myst.options import Options
from docweir.source import Span
from docweir.sphinxext.context import current
from docweir.sphinxext.rst import attributes, confinement
from docweir.sphinxext.rst.variant import variant_options

_REFUSED = "docweir_refused"
_REPLACEMENTS = "docweir-markdown-replacements"
_logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", _give_attributes)
    # Before other extensions change the text, which would move the places.
    app.connect("source-read", _on_source, priority=0)
    app.connect("include-read", _on_include, priority=0)
    for transform in (
        _SubstituteInsideMarkup,
        attributes.Substitute,
        attributes.SubstituteInCode,
        confinement.ConfineAssets,
    ):
        app.add_transform(_for_markdown(transform))


def _is_myst(env: BuildEnvironment) -> bool:
    """Tell whether MyST-Parser reads the current page, which may be a notebook."""
    path = str(env.doc2path(env.docname))
    kinds = [kind for suffix, kind in env.config.source_suffix.items() if path.endswith(suffix)]
    return not {"markdown", "md", "myst", "myst-nb"}.isdisjoint(kinds)


def _for_markdown(transform: type[SphinxTransform]) -> type[SphinxTransform]:
    class ForMarkdown(transform):  # type: ignore[valid-type,misc]
        def apply(self, **kwargs: Any) -> None:
            if _is_myst(self.env):
                super().apply(**kwargs)

    return ForMarkdown


class _SubstituteInsideMarkup(SphinxTransform):
    """Attributes in `eval-rst`, whose parser takes no addition. Only its nodes have a source."""

    default_priority = attributes.Substitute.default_priority

    def apply(self, **kwargs: Any) -> None:
        options = variant_options(self.env)
        for node in list(self.document.findall(_holds_bars)):
            assert isinstance(node, nodes.Element)
            if "reftarget" in node:
                node["reftarget"] = attributes.expand(node["reftarget"], options)
            for text in list(node.findall(nodes.Text)):
                text.parent.replace(text, nodes.Text(attributes.expand(text, options)))


def _holds_bars(node: nodes.Node) -> bool:
    kinds = nodes.strong | nodes.emphasis | nodes.reference | nodes.inline | addnodes.pending_xref
    return isinstance(node, kinds) and "|" in node.rawsource


def _give_attributes(app: Sphinx, env: BuildEnvironment, names: list[str]) -> None:
    options = variant_options(env)
    values = {name: options.attribute(name) for name in options.attributes}
    own = {name: as_substitution(value.string) for name, value in values.items() if value}
    myst: Any = getattr(env, "myst_config")  # noqa: B009
    myst.substitutions = {**env.config.myst_substitutions, **own}


def _on_source(app: Sphinx, name: str, source: list[str]) -> None:
    env = app.env
    project, _ = current(env)
    options = variant_options(env)
    state, path = options.sources.locate(str(env.doc2path(name)))
    if state != "file" or not _is_myst(env) or not path.endswith(options.conf.myst_suffixes):
        return
    by_file: dict[str, dict[Span, str]] = defaultdict(dict)
    page = os.path.normpath(f"{project.settings.source}/{env.doc2path(name, False)}")
    page = Path(page).as_posix()
    with options.sources.recording() as facts:
        for span, value in replacements(page, options).items():
            by_file[span.path][span] = value
    options.sources.require_readable(facts.texts)
    # MyST-Parser resolves symbolic links, and a variant may exclude one by its own name.
    env.current_document[_REFUSED] = {
        real
        for typed, real in facts.files().items()
        if options.layout.admission.refusal(typed, page)
    }
    env.current_document[_REPLACEMENTS] = by_file
    _replace(options, path, by_file.get(path), source)


def _on_include(app: Sphinx, relative: Path, page: str, source: list[str]) -> None:
    env, options = app.env, variant_options(app.env)
    if not _is_myst(env):
        return
    state, path = options.sources.locate(str(env.srcdir / relative))
    # For `page`, MyST-Parser gives only the stem of the including file.
    refusal = options.layout.admission.refusal(path, confinement.page_path(env))
    if state == "file" and not refusal and path not in (env.current_document.get(_REFUSED) or ()):
        by_file = env.current_document.get(_REPLACEMENTS) or {}
        _replace(options, path, by_file.get(path), source)
    elif not confinement.is_standard_include(env.srcdir / relative):
        # MyST-Parser has an include of its own, which no addition to the directive reaches.
        source[0] = ""
        _logger.error(confinement.refusal(relative.as_posix()), location=env.docname)


def _replace(
    options: Options, path: str, values: dict[Span, str] | None, source: list[str]
) -> None:
    if values and source[0].removeprefix("\ufeff") == (text := options.sources.read(path).text):
        source[0] = replaced(text, 0, values)
