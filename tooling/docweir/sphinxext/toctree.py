"""Toctrees that list pages which only some variants have."""

from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.directives.other import TocTree, glob_re
from sphinx.util import docname_join
from sphinx.util.matching import patfilter
from sphinx.util.nodes import explicit_title_re

from docweir.settings import Patterns
from docweir.sphinxext.context import current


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
