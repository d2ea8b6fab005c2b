"""Toctrees that list pages which only some variants have."""

from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.directives.other import TocTree, glob_re
from sphinx.util import docname_join
from sphinx.util.matching import patfilter
from sphinx.util.nodes import explicit_title_re

from docweir.source.paths import relative
from docweir.sphinxext.chapters import Chapters
from docweir.sphinxext.context import current


class VariantTocTree(TocTree):
    """A toctree that passes over the pages that this variant excludes."""

    def parse_content(self, toctree: addnodes.toctree) -> None:
        entries = [self._published(e) for e in self.content if e and not self._is_excluded(e)]
        self.content = StringList(entries)
        super().parse_content(toctree)
        domain = Chapters.of(self.env)
        if chapters := set(domain.within(domain.books)):  # A pattern stands for files only.
            toctree["entries"] = [entry for entry in toctree["entries"] if entry[1] not in chapters]
            toctree["includefiles"] = [n for n in toctree["includefiles"] if n not in chapters]

    def _name(self, entry: str) -> str:
        titled = explicit_title_re.match(entry)
        target = titled[2] if titled else entry
        suffixes = self.config.source_suffix
        target = next((target.removesuffix(s) for s in suffixes if target.endswith(s)), target)
        return docname_join(self.env.docname, target)

    def _published(self, entry: str) -> str:
        """Return the entry, with the name that `[book-paths]` gives its page."""
        name = current(self.env)[0].layout.moved.get(self._name(entry))
        if name is None:
            return entry
        titled = explicit_title_re.match(entry)
        return f"{titled[1]} </{name}>" if titled else f"/{name}"

    def _is_excluded(self, entry: str) -> bool:
        project, variant = current(self.env)
        if not variant.exclude:
            return False
        titled, name = explicit_title_re.match(entry), self._name(entry)
        source, suffixes = self.env.srcdir, self.config.source_suffix
        if "glob" in self.options and not titled and glob_re.match(name):
            if patfilter(self.env.found_docs - {self.env.docname}, name):
                return False
            files = list(source.glob(name.replace("**", "*") + ".*"))
        else:
            files = [] if name in self.env.found_docs else [source / (name + s) for s in suffixes]
        paths = (relative(file, project.sources.root) for file in files if file.is_file())
        return any(map(project.admission(variant).excludes, paths))
