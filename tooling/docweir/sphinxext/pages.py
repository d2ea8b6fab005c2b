"""Sphinx's documents are the variant's pages, and no others."""

from collections.abc import Iterable
from pathlib import Path

import sphinx.project
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.directives.other import TocTree, glob_re
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.util import docname_join
from sphinx.util._pathlib import _StrPath
from sphinx.util.matching import patfilter
from sphinx.util.nodes import explicit_title_re

from docweir.errors import DocweirError
from docweir.settings import Patterns
from docweir.sphinxext.context import current

# Sphinx reads a file for every document. For a generated index it reads this one.
BLANK_INDEX = Path(__file__).with_name("blank.docweir-index")
_OWN_FORMATS = ("asciidoc", "restructuredtext", "docweir-index")


class VariantPages(sphinx.project.Project):
    """Takes the place of Sphinx's search of the source folder."""

    def __init__(self, env: BuildEnvironment) -> None:
        super().__init__(env.srcdir, env.config.source_suffix)
        project, variant = current(env)
        source = project.settings.source
        self._pages = {p.name: Path(p.path).relative_to(source) for p in project.pages(variant)}
        self._root = env.config.root_doc
        self._excluded = Patterns((*project.settings.exclude, *variant.exclude))
        self._other_suffixes = [
            suffix for suffix, kind in env.config.source_suffix.items() if kind not in _OWN_FORMATS
        ]
        self.has_generated_root = False

    def discover(
        self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)
    ) -> set[str]:
        paths = self._other_formats(exclude_paths, include_paths) | self._pages
        self.has_generated_root = self._root not in paths
        paths.setdefault(self._root, Path(self._root + ".rst"))
        self.docnames = set(paths)
        self._docname_to_path = paths
        self._path_to_docname = {path: name for name, path in paths.items()}
        return self.docnames

    def doc2path(self, docname: str, absolute: bool) -> _StrPath:
        if absolute and self.has_generated_root and docname == self._root:
            return _StrPath(BLANK_INDEX)
        return super().doc2path(docname, absolute)

    def _other_formats(self, exclude: Iterable[str], include: Iterable[str]) -> dict[str, Path]:
        """The documents that other extensions parse, such as Markdown."""
        if not self._other_suffixes:
            return {}
        others = sphinx.project.Project(self.srcdir, self._other_suffixes)
        names = others.discover([*exclude, ".*", "**/.*"], include)
        paths = {name: Path(others.doc2path(name, absolute=False)) for name in names}
        return {n: path for n, path in paths.items() if not self._excluded.cover(path.as_posix())}


class VariantTocTree(TocTree):
    """A toctree that passes over the pages that this variant excludes."""

    def parse_content(self, toctree: addnodes.toctree) -> None:
        self.content = StringList([e for e in self.content if e and not self._is_excluded(e)])
        super().parse_content(toctree)

    def _is_excluded(self, entry: str) -> bool:
        variant = current(self.env)[1]
        if not variant.exclude:
            return False
        titled = explicit_title_re.match(entry)
        target = titled[2] if titled else entry
        suffixes = self.config.source_suffix
        target = next((target.removesuffix(s) for s in suffixes if target.endswith(s)), target)
        name = docname_join(self.env.docname, target)
        source = self.env.srcdir
        if "glob" in self.options and not titled and glob_re.match(name):
            if patfilter(self.env.found_docs - {self.env.docname}, name):
                return False
            files = list(source.glob(name.replace("**", "*") + ".*"))
        else:
            files = [] if name in self.env.found_docs else [source / (name + s) for s in suffixes]
        excluded = Patterns(variant.exclude)
        return any(f.is_file() and excluded.cover(f.relative_to(source).as_posix()) for f in files)


def setup(app: Sphinx) -> None:
    app.add_directive("toctree", VariantTocTree, override=True)
    app.connect("builder-inited", _on_builder_inited, priority=0)


def use_variant_pages(app: Sphinx) -> None:
    app.project = app.env.project = VariantPages(app.env)
    app.env.find_files(app.config, app.builder)


def _on_builder_inited(app: Sphinx) -> None:
    if not isinstance(app.project, VariantPages):
        try:
            use_variant_pages(app)
        except DocweirError as error:
            raise ConfigError(str(error)) from None
