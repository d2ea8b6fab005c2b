"""One page in one variant, while it is being read."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

from docweir import limits
from docweir.formats.rst_myst import ifconfig, tree
from docweir.formats.rst_myst.extensions import extensions_of, imports_text
from docweir.formats.rst_myst.options import Options
from docweir.formats.rst_myst.tags import decide
from docweir.model import (
    Anchor,
    Change,
    Compare,
    Detail,
    Label,
    Reading,
    Reference,
    RuleName,
    did_you_mean,
)
from docweir.model.targets import AnchorKind, ReferenceKind
from docweir.source import Span, Text

BROKEN = RuleName.BROKEN_XREF
_IN_A_PROJECT = re.compile(r"[\w.-]+:\S")
# Each suggestion compares names, and a page with this many faults needs no more.
_MOST_SUGGESTIONS = 200
_EMAIL = re.compile(r"[^@:/]+@[^@:/]+")


class PageState:
    def __init__(self, path: str, options: Options) -> None:
        self.path = path
        self.options = options
        self.reading = Reading(varies=False)
        self.labels: list[Label] = []
        self.reading.labels = self.labels.copy
        self.details: list[Detail] = []  # Those of the whole page.
        self.extensions = extensions_of(options.conf)
        self.domain = options.conf.primary_domain  # Its names need no prefix.
        self.has_missing_includes = False  # Whatever seems undefined may be in such a file.
        self.has_unread_markup = False  # Some of its links may be in an extension's directive.
        self.layout = options.layout
        self.name = self.name_of(path)
        self.substitutions: dict[str, tree.Directive] = {}
        self.substituted: list[Text] = []  # Each reference that has got a value.
        self._by_lower_name: dict[str, tree.Directive] = {}
        self._brought_in = Counter[str]()

    def for_hidden_text(self) -> Self:
        """Return a page for text that readers do not get, which counts towards the same limits."""
        page = type(self)(self.path, self.options)
        page._brought_in = self._brought_in
        return page

    def verdict(self, block: tree.Directive) -> bool | str:
        """Decide an `only` or `ifconfig`, or return the expression that Sphinx must decide."""
        if isinstance(block.condition, Compare):
            expression = block.condition.expression
            verdict = ifconfig.decide(expression, ifconfig.values_of(self.options.conf.values))
            return expression if verdict is None else verdict
        return decide(block.condition, self.options.tags) if block.condition else "unreadable"

    def define(self, definition: tree.Definition) -> None:
        name, directive = definition.name, definition.directive
        if name in self.substitutions:
            message = f"|{name}| is already defined for this page, and Sphinx rejects a second."
            self.report("RepeatedDefinition", directive.at, f"{message} Remove or rename one.")
        self.substitutions[name] = self._by_lower_name[name.lower()] = directive

    def substitution(self, name: str) -> tree.Directive | None:
        return self.substitutions.get(name) or self._by_lower_name.get(name.lower())

    def substituted_spans(self) -> list[Span]:
        """Return the references that have got a value, or would if it were defined."""
        undefined = [p.span for p in self.reading.problems if p.rule == RuleName.UNDEFINED]
        return [*filter(None, (reference.span() for reference in self.substituted)), *undefined]

    def values(self) -> Mapping[str, Text]:
        """Return the text that each "|name|" stands for."""
        own = {
            name: directive.body
            for name, directive in self.substitutions.items()
            if directive.body and directive.name == "replace"
        }
        return {**own, **self.options.attributes} if own else self.options.attributes

    def name_of(self, path: str) -> str:
        """Return the name by which Sphinx knows the page at `path`."""
        return self.without_suffix(self.layout.from_source(path))

    @property
    def suffixes(self) -> tuple[str, ...]:
        """Return the suffixes that the file of a page may have."""
        conf = self.options.conf
        return *conf.rst_suffixes, *conf.myst_suffixes, ".adoc", ".md", ".ipynb"

    def without_suffix(self, name: str) -> str:
        for suffix in self.suffixes:
            if name.endswith(suffix):
                return name.removesuffix(suffix)
        return name

    def other_page(self, target: str) -> str:
        """Return the name of the page that this one calls `target`."""
        return self.layout.doc(target, self.path)

    def may_be_written(self, name: str) -> bool:
        """Tell whether an extension that could not be asked may write the page of this name."""
        if self.extensions.write_unknown_pages or not self.extensions.add_markup:
            return self.extensions.write_unknown_pages
        folder = posixpath.join(self.layout.source, posixpath.dirname(name))
        return self.options.conf.has_setup and self.options.sources.locate(folder).state != "folder"

    @cached_property
    def role_sources(self) -> list[str]:
        """The text, in lower case, of each of the project's sources that may define a role."""
        texts = (self.options.sources.read(path).text for path in self.options.files())
        return [text.lower() for text in texts if "role::" in text or "{role}" in text]

    def note_title(self, is_orphan: bool) -> None:
        """Note that the page has no title, unless a toctree or an extension may add one."""
        reading = self.reading
        if reading.title is None and not (self.has_missing_includes or self.has_unread_markup):
            kinds = {block.kind for block in reading.tree.find("unread")}
            if kinds.union(r.kind for r in reading.references).isdisjoint(
                ("unread", "toctree", "glob")
            ):
                reading.untitled = "orphan" if is_orphan else "page"

    def note_import(self, block: tree.Directive) -> None:
        """Allow for the targets and links in whatever an extension's directive brings in."""
        if imports_text(self.options.conf, block.name):
            self.anchor("", "unread", block.at)
            self.has_unread_markup = True

    def anchor(self, name: str, kind: AnchorKind, at: Text, title: str | None = None) -> None:
        if span := at.span():
            self.reading.anchors.append(Anchor(name, kind, span, title))

    def refer(self, kind: ReferenceKind, at: Text, target: str, has_text: bool = True) -> None:
        if kind == "link" and _EMAIL.fullmatch(target):  # As docutils does.
            target = f"mailto:{target}"
        if span := at.span():
            unsure = self.may_be_elsewhere(kind, target)
            self.reading.references.append(Reference(kind, span, target, None, has_text, unsure))

    def may_be_elsewhere(self, kind: ReferenceKind, target: str) -> bool:
        """Tell whether an extension may know the target. An unknown one may load intersphinx."""
        names_a_project = kind in ("doc", "ref", "term") and _IN_A_PROJECT.match(target)
        return kind in self.extensions.kinds_elsewhere or bool(
            names_a_project and self.extensions.add_markup
        )

    def report(
        self, rule: str, at: Text, message: str, *fix: Change, is_certain: bool = True
    ) -> None:
        if found := tree.Fault(rule, at, message, fix, is_certain).problem():
            self.reading.problems.append(found)

    def suggest(self, name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
        if len(self.reading.problems) > _MOST_SUGGESTIONS:
            return ""
        return did_you_mean(name, known, cutoff)

    def count_characters(self, characters: int) -> None:
        """Count text that an include or a substitution brings in."""
        self._brought_in["characters"] += characters
        what = "characters from includes and substitutions in one page"
        self.check_limit(self._brought_in["characters"], what, limits.PAGE_CHARACTERS)

    def count_include(self) -> None:
        self._brought_in["includes"] += 1
        count = self._brought_in["includes"]
        self.check_limit(count, "includes in one page", limits.INCLUDES_PER_PAGE)

    def check_limit(self, count: int, what: str, limit: int) -> None:
        if count > limit:
            raise limits.exceeded(self.path, what, limit)
