"""Which of a project's files git ignores."""

from docweir.layout.admission import spellings
from docweir.source import Sources
from docweir.source.ignore_rules import IgnoreRules


class Ignored(IgnoreRules):
    """The ignore rules, and the tracked files that they do not hold for."""

    def __init__(self, sources: Sources, source: str) -> None:
        super().__init__(sources.base, source)
        self._sources = sources

    def file(self, path: str) -> bool:
        """Tell whether git ignores the file. It ignores none that it tracks."""
        return self.matches(path) and not self.is_tracked(path)

    def folder(self, path: str) -> bool:
        """Tell whether git ignores the folder, and tracks nothing in it."""
        return self.matches(path, is_folder=True) and not self.is_tracked(path)

    def by_any_name(self, path: str) -> bool:
        """Tell whether git ignores the file, or one that its symbolic links lead to."""
        return any(map(self.file, spellings(self._sources, path)))

    def is_tracked(self, path: str) -> bool:
        tree = self._sources.tree
        return tree.is_tracked(path) or tree.is_tracked(self._sources.locate(path).path)
