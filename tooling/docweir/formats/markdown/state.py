"""One Markdown page in one variant, while it is being read."""

import re
from collections.abc import Iterator
from functools import cache

from docweir.formats.markdown import front_matter
from docweir.formats.markdown.tree import LinkDefinition
from docweir.formats.rst_myst.hooks import as_read
from docweir.formats.rst_myst.options import Options
from docweir.formats.rst_myst.state import PageState
from docweir.model.myst import USUAL_MYST
from docweir.source import Span, StandIn, Text


class MarkdownPage(PageState):
    def __init__(self, path: str, options: Options) -> None:
        super().__init__(path, options)
        self.file = options.sources.read(path)
        self.text = as_read(options, path)
        self.front = front_matter.read(self.text, options.conf.myst or USUAL_MYST)
        self.myst = self.front.conf
        self.definitions: dict[str, LinkDefinition] = {}
        # For each label, the definitions that give it another address than its first.
        self.rivals: dict[str, list[LinkDefinition]] = {}
        # The Markdown that takes the place of each attribute, and the places where MyST-Parser
        # would not put it there by itself.
        self.replacements: dict[Span, str] = {}
        self.beyond_myst: set[Span] = set()
        # For each included file: what its `relative-docs` is, and whether it has `relative-images`.
        self.relative: dict[str, tuple[str | None, bool]] = {}
        self.myst_substitutions = dict(self.myst.substitutions)

    @property
    def has_substitutions(self) -> bool:
        return "substitution" in self.myst.enable_extensions

    def myst_value(self, name: str, reference: Text) -> Text | None:
        """Return one of MyST's own substitutions. One from conf.py is placed at its use."""
        if name in self.myst_substitutions:
            self.substituted.append(reference)
        if name in self.front.substitutions or name not in self.myst_substitutions:
            return self.front.substitutions.get(name)
        return StandIn(self.myst_substitutions[name], reference.span())

    def references(self, string: str) -> Iterator[re.Match[str]]:
        """Yield each `{{ name }}` in a string, with the page's own delimiters."""
        return _pattern(*self.myst.sub_delimiters).finditer(string)


@cache
def _pattern(opener: str, closer: str) -> re.Pattern[str]:
    opener, closer = re.escape(opener), re.escape(closer)
    inner = rf"(?:(?!{opener}{{2}}|{closer}{{2}}).){{1,2000}}"
    return re.compile(rf"(?<!\\){opener}{{2}}({inner}){closer}{{2}}", re.DOTALL)
