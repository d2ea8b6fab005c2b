"""One page in one variant, while it is being read."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Mapping

from docweir import limits
from docweir.model import Change, Reading, did_you_mean
from docweir.rst import tree
from docweir.rst.options import Options
from docweir.source import Span, Text

# They add no directive, role or option that could be taken for a slip.
_PLAIN_EXTENSIONS = ("docweir", "furo", "myst_parser", "sphinx.ext.", "sphinx_copybutton")
# Each suggestion compares names, and a page with this many faults needs no more.
_MOST_SUGGESTIONS = 200


class Page:
    def __init__(self, path: str, options: Options) -> None:
        self.path = path
        self.options = options
        self.reading = Reading(varies=False)
        self.folder = posixpath.dirname(path)
        self.name = self.name_of(path)
        self.substitutions: dict[str, tree.Directive] = {}
        self.expansions: dict[Span, str] | None = None  # Where attributes expand, if that is asked.
        self._by_lower_name: dict[str, tree.Directive] = {}
        self._brought_in = Counter[str]()

    def aside(self) -> "Page":
        """A page for text that readers do not get, which counts towards the same limits."""
        page = Page(self.path, self.options)
        page._brought_in = self._brought_in
        return page

    def define(self, definition: tree.Definition) -> None:
        name, directive = definition.name, definition.directive
        if name in self.substitutions:
            message = f"|{name}| is already defined for this page, and Sphinx rejects a second."
            self.report(tree.MARKUP, directive.at, f"{message} Remove or rename one.")
        self.substitutions[name] = self._by_lower_name[name.lower()] = directive

    def substitution_in_any_case(self, name: str) -> tree.Directive | None:
        return self._by_lower_name.get(name.lower())

    def values(self) -> Mapping[str, Text]:
        """The text that each "|name|" stands for."""
        own = {
            name: directive.body
            for name, directive in self.substitutions.items()
            if directive.body and directive.name == "replace"
        }
        return {**own, **self.options.attributes} if own else self.options.attributes

    def name_of(self, path: str) -> str:
        """The name by which Sphinx knows the page at `path`."""
        name = path.removeprefix(self.options.source_dir + "/")
        return self.without_suffix(name)

    def without_suffix(self, name: str) -> str:
        for suffix in (*self.options.conf.rst_suffixes, ".adoc"):
            if name.endswith(suffix):
                return name.removesuffix(suffix)
        return name

    def other_page(self, target: str) -> str:
        """The name of the page that this one calls `target`."""
        return posixpath.normpath(posixpath.join("/", self.name, "..", target)).lstrip("/")

    def has_other_extensions(self) -> bool:
        """Whether an extension may have added markup that docweir does not know."""
        return any(not name.startswith(_PLAIN_EXTENSIONS) for name in self.options.conf.extensions)

    def report(self, rule: str, at: Text, message: str, *fix: Change) -> None:
        if found := tree.problem(rule, at, message, *fix):
            self.reading.problems.append(found)

    def suggest(self, name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
        if len(self.reading.problems) > _MOST_SUGGESTIONS:
            return ""
        return did_you_mean(name, known, cutoff)

    def grow(self, characters: int) -> None:
        """Count text that an include or a substitution brings in."""
        self._brought_in["characters"] += characters
        if self._brought_in["characters"] > limits.PAGE_CHARACTERS:
            what = "characters from includes and substitutions in one page"
            raise limits.exceeded(self.path, what, limits.PAGE_CHARACTERS)

    def count_include(self) -> None:
        self._brought_in["includes"] += 1
        if self._brought_in["includes"] > limits.INCLUDES_PER_PAGE:
            raise limits.exceeded(self.path, "includes in one page", limits.INCLUDES_PER_PAGE)
