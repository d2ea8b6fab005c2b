"""The checks that keep every file that a page names inside the root, and off the network."""

import os
from collections.abc import Sequence
from glob import glob
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.parsers.rst.directives import misc
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util.i18n import get_image_filename_for_language

from docweir.errors import DocweirError
from docweir.source.paths import relative
from docweir.sphinxext.context import current
from docweir.sphinxext.rst.variant import Addition, variant_options


def _is_forbidden(env: BuildEnvironment, path: str | Path) -> bool:
    """Tell whether a path is outside the root or the variant, or would hang, as a pipe does."""
    options = variant_options(env)
    state, _ = options.sources.locate(str(path))
    if state == "file":
        return options.layout.admission.refusal(str(path), page_path(env)) is not None
    return state == "outside" or (state == "missing" and os.path.exists(path))  # noqa: PTH110


def page_path(env: BuildEnvironment) -> str:
    """Return the file of the page in hand, from the root."""
    return relative(env.doc2path(env.docname), current(env)[0].sources.root)


def _target_is_forbidden(env: BuildEnvironment, target: str) -> bool:
    """Check a target as typed and as resolved: a variant may exclude a link by its own name."""
    typed = variant_options(env).layout.file(target, page_path(env))
    return any(_is_forbidden(env, path) for path in (typed, env.relfn2path(target)[1]))


def refuse_excluded_dependencies(app: Sphinx, document: nodes.document) -> None:
    """Stop at an excluded file that an extension's directive has read, as `graphviz` does."""
    env = app.env
    project, variant = current(env)
    page = page_path(env)
    if not variant.exclude or project.format_of(page) == "asciidoc":
        return
    # MyST-Parser records even an include that was refused, and carries it over to later pages.
    locate, recorded = project.sources.locate, document.settings.record_dependencies.list
    included = {locate(str(Path(file).absolute())) for file in recorded}
    files = {locate(str(env.srcdir / file)) for file in env.dependencies.get(env.docname, ())}
    for state, path in sorted(files - included):
        if state != "file" or path.endswith(".mo"):
            continue
        if cause := project.admission(variant).refusal(path, page):
            raise DocweirError(f"{page}: {cause}")


def refusal(target: str) -> str:
    return f"'{target}' is not a file of this variant inside the project root, so it is left out."


def is_standard_include(path: Path) -> bool:
    return path.resolve().is_relative_to(misc.Include.standard_include_path.resolve())


def _image_is_forbidden(env: BuildEnvironment, uri: str) -> bool:
    if uri[:5].lower() == "file:":
        return True
    if "://" in uri or uri.startswith("data:"):
        return False
    names = uri, get_image_filename_for_language(uri, env)
    if uri.endswith(".*"):
        paths = (path for name in names for path in glob(env.relfn2path(name)[1]))  # noqa: PTH207
        return any(_is_forbidden(env, path) for path in paths)
    return any(_target_is_forbidden(env, name) for name in names)


class _ReadsFiles(Addition):
    def admit(self, target: str, path: Path | None = None) -> None:
        env = self.env
        if _is_forbidden(env, path) if path else _target_is_forbidden(env, target):
            raise self.error(refusal(target))
        # A missing file too, so that the page is read again when it appears.
        env.note_dependency(path or env.relfn2path(target)[1])


class Include(_ReadsFiles):
    def run(self) -> Sequence[nodes.Node]:
        target = directives.path(self.arguments[0])
        if target.startswith("<") and target.endswith(">"):
            if not is_standard_include(misc.Include.standard_include_path / target[1:-1]):
                raise self.error(refusal(target))
        else:
            self.admit(target)
        self.arguments[0] = target
        return super().run()


class LiteralInclude(_ReadsFiles):
    def run(self) -> Sequence[nodes.Node]:
        for target in filter(None, (self.arguments[0], self.options.get("diff"))):
            self.admit(target)
        return super().run()


class Data(_ReadsFiles):
    """An addition to `csv-table` and `raw`, whose paths start from the file that holds them."""

    def run(self) -> Sequence[nodes.Node]:
        if "url" in self.options:
            raise self.error(f"'{self.options['url']}' is not fetched. Keep a copy in the project.")
        if target := self.options.get("file"):
            folder = Path(self.state.document.current_source or "").absolute().parent
            start = self.env.srcdir if target.startswith("/") else folder
            path = Path(start, target.lstrip("/"))
            self.admit(target, path)
            self.options["file"] = os.path.relpath(path.resolve(), folder)
        return super().run()


class Figure(Addition):
    def run(self) -> Sequence[nodes.Node]:
        # docutils opens the image at once to measure it, by a path that need not be Sphinx's.
        if self.options.get("figwidth") == "image":
            env, uri = self.env, directives.uri(self.arguments[0])
            if _image_is_forbidden(env, uri) or _is_forbidden(env, Path(uri).absolute()):
                del self.options["figwidth"]
        return super().run()


class ConfineAssets(SphinxTransform):
    # Before substitutions copy their images, and so before Sphinx collects files.
    default_priority = 206

    def apply(self, **kwargs: Any) -> None:
        env = self.env
        for node in list(self.document.findall(nodes.Element)):
            if isinstance(node, nodes.image) and _image_is_forbidden(env, node["uri"]):
                # Sphinx's writer takes a link outside a paragraph for one around an image.
                is_linked = isinstance(node.parent, nodes.reference) and len(node.parent) == 1
                self._refuse(node.parent if is_linked else node, node["uri"], nodes.inline())
            elif isinstance(node, addnodes.download_reference) and "://" not in node["reftarget"]:
                target = node["reftarget"]
                if _target_is_forbidden(env, target):
                    self._refuse(node, target, nodes.inline("", "", *node.children))

    def _refuse(self, node: nodes.Element, target: str, replacement: nodes.Element) -> None:
        self.document.reporter.error(refusal(target), base_node=node)
        node.replace_self(replacement)
