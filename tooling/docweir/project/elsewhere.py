"""The pages and targets that Sphinx has, and that lint does not read."""

import json
import posixpath
import re
from collections.abc import Callable
from functools import cached_property

from docweir.formats.rst_myst.extensions import extensions_of, imports_text
from docweir.model import Reference
from docweir.project.discovery import files_under_root
from docweir.project.inventory import Inventory, sphinx_takes
from docweir.settings import Patterns, Variant

_DIRECTIVE = re.compile(r"\.\. ([\w:-]+)::|(?:```|:::) *\{([\w:-]+)\}")


class Elsewhere:
    """One variant's generated pages, notebooks and local inventories.

    Such a page is only searched: it can define no name that is not in its text.
    """

    def __init__(self, project: Inventory, variant: Variant) -> None:
        self._project, self._variant = project, variant
        self._run = project.conf_run(variant)
        self._extensions = extensions_of(self._run.conf)
        self._suffixes = (*self._run.conf.rst_suffixes, *self._run.conf.other_suffixes())

    @cached_property
    def pages(self) -> dict[str, str]:
        """The path of each page, by its name."""
        project, source = self._project, self._project.settings.source
        paths = list(self._run.generated)
        if self._extensions.may_write_pages or self._run.conf.other_suffixes() - {".md"}:
            found = files_under_root(project.sources.root / source)
            paths += (posixpath.normpath(f"{source}/{path}") for path in found)
        read = {page.path for page in project.all_pages}
        unread = (path for path in paths if path.endswith(self._suffixes) and path not in read)
        return {self._name(path): path for path in unread if self._is_taken(path)}

    def has_page(self, name: str) -> bool:
        """Tell whether there is such a page, or git ignores one that a build may write."""
        if name in self.pages:
            return True
        if not self._extensions.may_write_pages:
            return False
        stem = posixpath.normpath(posixpath.join(self._project.settings.source, name))
        folder = self._project.sources.locate(posixpath.dirname(stem) or ".")
        paths = (stem + suffix for suffix in self._suffixes)
        is_ignored = any(self._project.ignored.matches(p) and self._is_taken(p) for p in paths)
        return is_ignored and folder.state == "missing"

    def has_target(self, reference: Reference) -> bool:
        """Tell whether an inventory has a label or an object, or one of the pages names it."""
        name = " ".join(reference.target.lower().split())
        if f"{reference.kind} {name}" in self._extensions.targets:
            return True
        if self._run.conf.has_extension("sphinx.ext.autosectionlabel"):
            name = name.rpartition(":")[2]
        # A notebook may spell an accent as an escape.
        spellings = (own for own in {name, json.dumps(name)[1:-1]} if own in self._text)
        return any(re.search(_whole(own), self._text) for own in spellings)

    @cached_property
    def imports_text(self) -> bool:
        """Whether one of the pages brings in other text, which may define any name."""
        names = {rst or markdown for rst, markdown in _DIRECTIVE.findall(self._text)}
        return any(imports_text(self._run.conf, name) for name in names)

    @property
    def has_toctree(self) -> bool:
        return "toctree" in self._text

    @cached_property
    def _text(self) -> str:
        texts = (self._run.generated.get(p) or self._on_disk(p) for p in self.pages.values())
        return " ".join(" ".join(texts).lower().split())

    def _on_disk(self, path: str) -> str:
        state, real = self._project.sources.locate(path)
        file = self._project.sources.root / real
        return file.read_text("utf-8", "replace") if state == "file" and file.is_file() else ""

    def _name(self, path: str) -> str:
        suffix = max(filter(path.endswith, self._suffixes), key=len)
        return self._project.layout.from_source(path).removesuffix(suffix)

    @cached_property
    def _is_taken(self) -> Callable[[str], bool]:
        project, takes = self._project, sphinx_takes(self._run.conf)
        excluded, admission = Patterns(project.settings.exclude), project.admission(self._variant)

        def is_taken(path: str) -> bool:
            own = project.layout.from_source(path)
            return takes(own) and not (excluded.cover(own) or admission.excludes(path))

        return is_taken


def _whole(name: str) -> str:
    """Return a pattern for a name that is no part of a longer one. A label follows "_" in rST."""
    return rf"(?:(?<![^\W_])(?<![\w][_.-])|(?<=\\n)){re.escape(name)}(?!\w|[.-]\w)"
